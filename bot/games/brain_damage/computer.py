"""Brain Damage's computer player. It works out its chances from the cards it has not seen.

Draws within one hand are treated as independent, which keeps a decision to a few hundred steps.
"""

from collections import Counter
from collections.abc import Callable
from functools import cache

from bot.games.brain_damage.deck import HALVES, TARGET, WILDS, least_total, total
from bot.games.brain_damage.rules import CHARLIE_CARDS
from bot.games.brain_damage.state import SHORT_DECK
from bot.games.brain_damage.view import DuelView, Memory
from bot.games.cards import Cards
from bot.games.events import Move

# People are assumed to stand from 5 up, and to do otherwise now and then.
USUAL_STAND = 10
UNUSUAL = 0.08

Odds = list[tuple[int, bool, float]]
"""For each kind of unseen card: its least worth, whether it is wild, and its probability."""


def best_move(memory: Memory, seat: int) -> Move | None:
    view, duel = memory.view, memory.view.duel
    if view.turn != seat:
        return None
    if view.phase == "bet" and duel and duel.hidden:
        # A hand scores its bet either way, so all that matters is whether it is likelier won.
        is_favourite = max(_player_chances(memory, (duel.hidden,))) > 0.5
        return Move(seat, "bet", view.rules.bet_limit if is_favourite else 1)
    return cautious_move(memory, seat)


def cautious_move(memory: Memory, seat: int) -> Move:
    duel = memory.view.duel
    if duel is None:
        # Between hands the unseen cards are exactly the deck, so the trap never catches it.
        return Move(seat, "lay" if len(memory.unseen) <= SHORT_DECK else "deal")
    if not duel.bet:
        return Move(seat, "bet", 1)
    if duel.showdown:
        return Move(seat, "pick", 2 if duel.picked == 1 else 1)
    if duel.hidden:
        standing, hitting = _player_chances(memory, (duel.hidden, *duel.face_up))
    else:
        standing, hitting = _dealer_chances(memory, duel)
    return Move(seat, "hit" if hitting > standing else "stand")


def _odds(unseen: Cards) -> Odds:
    kinds = Counter((HALVES[card], card in WILDS) for card in unseen)
    return [(halves, wild, count / len(unseen)) for (halves, wild), count in kinds.items()]


def _chances(
    cards: Cards, odds: Odds, standing_on: Callable[[int], float], *, charlie: bool
) -> tuple[float, float]:
    """The chance of winning by standing now, and by hitting and then playing on well."""

    def hitting(least: int, wild: bool, count: int) -> float:
        count += charlie
        return sum(p * best(least + more, wild or is_wild, count) for more, is_wild, p in odds)

    @cache
    def best(least: int, wild: bool, count: int) -> float:
        if least > TARGET:
            return 0
        if charlie and count == CHARLIE_CARDS:
            return 1
        return max(standing_on(TARGET if wild else least), hitting(least, wild, count))

    has_wild = not WILDS.isdisjoint(cards)
    return standing_on(total(cards)), hitting(least_total(cards), has_wild, len(cards))


def _player_chances(memory: Memory, cards: Cards) -> tuple[float, float]:
    odds = _odds(memory.unseen)
    # The chance of the dealer passing through, or ending on, each total. The last is a bust.
    reached = [1.0] + [0.0] * (TARGET + 1)
    for least in range(USUAL_STAND):
        for more, wild, p in odds:
            reached[TARGET if wild else min(least + more, TARGET + 1)] += reached[least] * p
    return _chances(
        cards, odds, lambda own: reached[-1] + sum(reached[USUAL_STAND:own]), charlie=True
    )


def _dealer_chances(memory: Memory, duel: DuelView) -> tuple[float, float]:
    # Weigh each card the player might be hiding by how well it explains the way they played.
    likelihood = [0.0] * (TARGET + 1)
    for card in memory.unseen:
        cards = (card, *duel.face_up)
        if total(cards) <= TARGET:
            stood_low = total(cards) < USUAL_STAND
            hit_high = bool(duel.face_up) and total(cards[:-1]) >= USUAL_STAND
            likelihood[total(cards)] += UNUSUAL ** (stood_low + hit_high)
    return _chances(
        duel.dealer_cards,
        _odds(memory.unseen),
        lambda own: sum(likelihood[: own + 1]) / sum(likelihood),
        charlie=False,
    )
