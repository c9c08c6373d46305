"""What the latest round brought, in words. It stays on the board through the next."""

from bot.games.bus.rules import REASON
from bot.games.bus.state import Guess
from bot.games.bus.view import SeenGift, SeenRide, View
from bot.games.cards import card_name
from bot.games.display import Cast, bold, boldly_labelled, dotted, sips_text, small
from bot.languages import _

_MARKS = {"lie": "❌", "true": "✅"}
_GAP = "\N{NO-BREAK SPACE}"


def tickets(count: int) -> str:
    return f"🎟️{_GAP}{count}"


def mark(guess: Guess) -> str:
    return "👍" if guess.is_right else "👎"


def gifts(view: View) -> dict[int, SeenGift]:
    """By giver: those under question, or else those that the latest round settled."""
    if view.ride and view.ride.guesses:
        return {}
    is_open = view.phase == "doubt" or (view.phase == "over" and not view.ride)
    return {gift.giver: gift for gift in view.gifts if gift.number == view.number - (not is_open)}


def to_whom(gift: SeenGift, cast: Cast) -> str:
    """Follows its giver's name."""
    shown = f" {_MARKS[gift.outcome]}{_GAP}{card_name(gift.card)}" if gift.card else ""
    return f"→{_GAP}{cast.name(gift.receiver)}{shown}"


def caught(view: View, cast: Cast) -> str:
    for gift in gifts(view).values():
        if gift.outcome == "lie":
            names = {"name": cast.name(gift.receiver), "other": cast.name(gift.giver)}
            return "🤥 " + _("{name} caught {other}", **names)
    return ""


def legend(view: View) -> str:
    is_needed = any(gift.outcome == "true" for gift in gifts(view).values())
    return small(f"{_MARKS['true']} = " + _("doubted, but true")) if is_needed else ""


def who_drinks(view: View, cast: Cast) -> str:
    by_amount: dict[str, list[str]] = {}
    for seat, each in enumerate(view.seats):
        if each.poured:
            amount = cast.amount(seat, REASON, each.poured)
            glass = "🍺 " * (amount == sips_text(each.poured))
            by_amount.setdefault(glass + amount, []).append(cast.name(seat))
    return dotted(*(boldly_labelled(amount, ", ".join(who)) for amount, who in by_amount.items()))


def route(ride: SeenRide, cast: Cast) -> str:
    """The bus's cards so far, and how the latest guess went."""
    earlier = "".join(cast.art(card) or f"{card_name(card)} " for card in ride.cards[:-1])
    return " ".join((earlier + bold(cast.card(ride.cards[-1])), *map(mark, ride.guesses[-1:])))
