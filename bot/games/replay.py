"""Playing a record back through the same rules as a live table."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from bot.games.cards import Card, Cards, card_name
from bot.games.contract import JOIN
from bot.games.display import Cast, amount_text
from bot.games.events import WINS, Drink, Event, Feat, Look, Move, Refusal, Told
from bot.games.fairness import Proof
from bot.games.phrases import Phrases, drink_template, template
from bot.games.record import BadRecord, Record
from bot.games.registry import GAMES
from bot.languages import speaking
from bot.languages.catalogues import ENGLISH

_FIXED = (
    "Fair deal: if that is the commitment you noted, the cards were fixed at the deal and never"
    " changed."
)
_NO_WORD = (
    "No player added a word to this deal, so this does not show that the bot could not choose"
    " them. A word counts for one deal only, such as one hole."
)
_WORDS = (
    "If those are the words you saw, and a player gave the last, the bot could not choose them."
)
_UNFAIR = (
    "NOT a fair deal: the secret does not fit its commitment, or does not give these shuffles."
)


class RecordedShuffles:
    """Hands out a record's shuffles in order, checking that each holds the right cards."""

    def __init__(self, shuffles: Sequence[Cards]) -> None:
        self._shuffles = shuffles
        self._used = 0

    def __call__(self, cards: Sequence[Card]) -> Cards:
        self._used += 1
        if self._used > len(self._shuffles):
            raise BadRecord(f"Shuffle {self._used} is missing: {len(cards)} cards are due.")
        order = self._shuffles[self._used - 1]
        due, given = Counter(cards), Counter(order)
        if due != given:
            faults = [
                f"{label} {' '.join(list(wrong)[:8])}"
                for label, wrong in (("missing", due - given), ("extra", given - due))
                if wrong
            ]
            raise BadRecord(f"Shuffle {self._used} has the wrong cards: {'; '.join(faults)}.")
        return order


@dataclass(slots=True)
class Replay:
    record: Record
    state: Any
    names: list[str]
    events: list[list[Event]] = field(default_factory=list)
    """What the deal brought, then what each legal move did."""
    refusal: str | None = None
    """Why the first illegal move was refused. The replay stops there."""

    @property
    def finished(self) -> bool:
        return GAMES[self.record.game].waiting_on(self.state) is None

    @property
    def is_fair(self) -> bool | None:
        """None for a record without a proof."""
        proof = self.record.proof
        return proof.holds_for(self.record.shuffles) if proof else None

    def result(self) -> dict[str, Any]:
        return self._outcome() | ({"fair": self.is_fair} if self.record.proof else {})

    def _outcome(self) -> dict[str, Any]:
        if self.refusal is not None:
            return {"illegal_move": len(self.events)}
        sips, wins = [0] * len(self.names), [0] * len(self.names)
        for events in self.events:
            for event in events:
                if isinstance(event, Drink):
                    sips[event.seat] += event.sips
                elif isinstance(event, Feat) and event.name == WINS:
                    wins[event.seat] += event.value
        return {"finished": self.finished, "sips": sips, "wins": wins}


def replay(record: Record) -> Replay:
    game, shuffle = GAMES[record.game], RecordedShuffles(record.shuffles)
    state, events = game.start(record.rules, len(record.players), shuffle)
    played = Replay(record, state, list(record.players), [events])
    for move in record.moves:
        try:
            played.state, events = game.apply(played.state, move, shuffle)
        except Refusal as refusal:
            played.refusal = template(refusal.what, game.phrases)
            break
        if move.verb == JOIN:
            played.names.append(str(move.argument))
        played.events.append(events)
    return played


def narrate(played: Replay) -> list[str]:
    """The game move by move, in plain text."""
    with speaking(ENGLISH):
        return _narrate(played)


def _narrate(played: Replay) -> list[str]:
    record, game = played.record, GAMES[played.record.game]
    names = [_printable(name) for name in played.names]
    cast = Cast([f"{n} (seat {at})" if names.count(n) > 1 else n for at, n in enumerate(names, 1)])
    lines = [f"{game.title}. {'. '.join(game.describe_rules(record.rules))}."]
    if record.proof:
        lines += _about_the_deal(record.proof, is_fair=bool(played.is_fair))
    for number, events in enumerate(played.events):
        if number:
            lines.append(f"{number:>4}. {_move_text(record.moves[number - 1], cast, played)}")
        lines += [
            f"      {text}" for event in events if (text := _event_text(event, cast, game.phrases))
        ]
    if played.refusal is not None:
        number = len(played.events)
        move = _move_text(record.moves[number - 1], cast, played)
        why = cast.fill(played.refusal).replace("**", "")
        return [*lines, f"Move {number} ({move}) is illegal. {why}"]
    result = played.result()
    lines.append("Finished." if played.finished else "Not finished.")
    for seat, (sips, wins) in enumerate(zip(result["sips"], result["wins"], strict=True)):
        won = "1 win" if wins == 1 else f"{wins:,} wins"
        lines.append(f"  {cast.name(seat)}: {won}, {amount_text(sips, 0)}")
    return lines


def _about_the_deal(proof: Proof, *, is_fair: bool) -> list[str]:
    lines = [f"Commitment: {_printable(proof.commitment)}", f"Secret: {_printable(proof.secret)}"]
    if proof.words:
        lines.append(f"Words: {' '.join(f'+{_printable(word)}' for word in proof.words[:400])}")
    return [*lines, *([_FIXED, _WORDS if proof.words else _NO_WORD] if is_fair else [_UNFAIR])]


def _printable(text: str) -> str:
    # A record comes from someone else, and must not steer the terminal.
    return "".join(char if char.isprintable() else "?" for char in text[:64])


def _move_text(move: Move, cast: Cast, played: Replay) -> str:
    who = cast.name(move.seat) if 0 <= move.seat < len(played.names) else f"Seat {move.seat}"
    argument = "" if move.argument is None else f" {move.argument}"
    return f"{who}: {_printable(move.verb + argument)}"


def _event_text(event: Event, cast: Cast, phrases: Phrases) -> str | None:
    match event:
        case Told():
            return cast.fill(template(event.what, phrases))
        case Look(seat=seat, card=card):
            return f"{cast.name(seat)} saw {card_name(card)}"
        case Drink(sips=sips, what=what):
            return cast.fill(drink_template(what, template(what, phrases), sips, 0))
    return None
