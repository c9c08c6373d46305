"""Golf's computer player. It remembers what its seat saw and values the rest by the odds."""

from statistics import NormalDist, fmean

from bot.games.events import Move
from bot.games.golf.rules import SLOTS, VALUES
from bot.games.golf.view import Memory, RememberedSeat

# A rival is assumed to be competent: these are the mean and variance of a card they chose to keep.
KEPT_CARD = (3.8, 4.5)
UNKNOWN_VARIANCE = 9.9
# Knowing a slot is worth a little, because it makes later swaps safe.
WORTH_OF_KNOWING = 0.6
# The odds it wants against each rival before calling. Waiting lowers its own hand but lets the
# others catch up, so they ease with each round, and faster at a big table where rounds are long.
CONFIDENCE = 0.95
CONFIDENCE_LOST_PER_TURN = 0.02


def best_move(memory: Memory, seat: int) -> Move | None:
    view = memory.view
    if view.turn is None:
        return None
    if view.turn != seat:
        return Move(seat, "call") if not view.is_ending and _should_call(memory, seat) else None
    known = memory.seats[seat].cards
    if view.free_peeks[seat] and None in known:
        return Move(seat, "peek", known.index(None) + 1)
    return turn_move(memory, seat)


def turn_move(memory: Memory, seat: int) -> Move:
    """The draw, take, swap or discard with the lowest expected total. Never a peek or a call."""
    view = memory.view
    unseen = [VALUES[card] for card in memory.unseen]
    unknown = fmean(unseen) + (0 if view.is_ending else WORTH_OF_KNOWING)
    worth = [VALUES[card] if card else unknown for card in memory.seats[seat].cards]
    worst = max(worth)
    if view.held:
        if VALUES[view.held] < worst or view.rules.must_swap:
            return Move(seat, "swap", SLOTS[worth.index(worst)])
        return Move(seat, "discard")
    after_drawing = fmean(unseen if view.rules.must_swap else [min(v, worst) for v in unseen])
    if view.may_take and view.top and VALUES[view.top] < after_drawing:
        return Move(seat, "take")
    return Move(seat, "draw")


def _should_call(memory: Memory, seat: int) -> bool:
    unseen = [VALUES[card] for card in memory.unseen]
    own = memory.seats[seat]
    average = fmean(unseen)
    total = sum(VALUES[card] if card else average for card in own.cards)
    variance = own.cards.count(None) * UNKNOWN_VARIANCE
    chance = 1.0
    for rival in memory.seats:
        if rival is not own:
            rival_total, rival_variance = _after_last_turn(rival, unseen)
            # The half point counts a shared win as a win; the extra variance is the last draw's.
            lead = NormalDist(rival_total - total + 0.5, (variance + rival_variance + 2) ** 0.5)
            chance *= 1 - lead.cdf(0)
    rivals = len(memory.seats) - 1
    wanted = max(0, CONFIDENCE - CONFIDENCE_LOST_PER_TURN * own.turns * rivals**0.5)
    return bool(chance >= wanted**rivals)


def _after_last_turn(rival: RememberedSeat, unseen: list[int]) -> tuple[float, float]:
    """The mean and variance of a rival's total once they have had the turn a call gives them."""
    slots: list[tuple[float, float]] = []
    for card, origin in zip(rival.cards, rival.origins, strict=True):
        if card:
            slots.append((VALUES[card], 0))
        elif origin == "drawn" or (origin == "peeked" and rival.turns > 1):
            slots.append(KEPT_CARD)
        else:
            slots.append((fmean(unseen), UNKNOWN_VARIANCE))
    worst = max(mean for mean, _ in slots)
    gain = fmean(max(worst - value, 0) for value in unseen)
    return sum(mean for mean, _ in slots) - gain, sum(variance for _, variance in slots)
