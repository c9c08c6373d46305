"""Ride the Bus in private: one's cards, whom to give one to, and believing or doubting."""

from bot.games.bus.outcomes import tickets
from bot.games.bus.rules import still_to_choose
from bot.games.bus.state import WORTH
from bot.games.bus.view import View, unanswered
from bot.games.cards import card_name, rank_of
from bot.games.display import Cast, Choice, Hand, Question, Rows, in_rows, small, stacked
from bot.games.events import Refusal, fact
from bot.languages import N_, _, listed

_ASKED = (
    N_("Your cards will show here, to you alone."),
    N_("Is your next card higher or lower than {cards}?"),
    N_("Is your next card between {cards}, or outside?"),
    N_("You have {cards}. What is the last card's suit?"),
)
_NAMES_IN_A_ROW = 3


def hand(view: View, cast: Cast) -> Hand | None:
    """It is the same from one pyramid card to the next, whatever matches, so it needs no edit."""
    if view.seat is None or view.phase in ("ride", "over"):
        return None
    held = tuple(view.cards[slot - 1] for slot in view.slots if slot <= len(view.cards))
    rows: Rows = ()
    if view.phase == "question":
        words = _(_ASKED[view.number], cards=listed([cast.card(card) for card in held]))
    elif givers := unanswered(view):
        words, rows = _to_answer(view, cast, givers)
    elif held:
        words = ("".join(map(cast.art, held)) + " " + _("Yours, to give or bluff with:")).strip()
        cards = zip(view.slots, map(card_name, held), strict=True)
        rows = (tuple(Choice(name, "play", slot, only_asks=True) for slot, name in cards),)
    else:
        words = _("You have no cards left, but you can still be given one.")
    return Hand(held, words, rows)


def question(view: View, cast: Cast, move: str) -> Question | None:
    """The card is played only with the tap that gives it, so another can be picked until then."""
    slot = int(move.removeprefix("play "))
    still_to_choose(view.pending if view.phase == "pyramid" else None)
    if slot not in view.slots:
        raise Refusal(fact("bus.empty_slot"))
    card, wanted = view.cards[slot - 1], view.pyramid[-1]
    words = N_("**{card} matches {wanted}.** Who gets it?")
    if rank_of(card) != rank_of(wanted):
        words = N_("**{card} for {wanted} is a bluff.** Who gets it?")
    others = (seat for seat in range(len(view.seats)) if seat != view.seat)
    choices = [
        Choice(cast.label(seat), "give", seat, True, first=("play", slot)) for seat in others
    ]
    asked = _(words, card=card_name(card), wanted=card_name(wanted))
    return Question(asked, in_rows(choices, _NAMES_IN_A_ROW))


def _to_answer(view: View, cast: Cast, givers: list[int]) -> tuple[str, Rows]:
    worth = WORTH[view.number]
    given = _(
        "**A match for {card}, from {names}?**",
        card=card_name(view.pyramid[-1]),
        names=listed([cast.name(giver) for giver in givers]),
    )
    stakes = _(
        "Believe: {tickets}. Doubt: {double} to whoever is wrong.",
        tickets=tickets(worth),
        double=tickets(2 * worth),
    )
    # One's own cards are the evidence.
    own = " ".join(card_name(view.cards[slot - 1]) for slot in view.slots)
    evidence = _("You have {cards}.", cards=own) if own else ""
    doubts = [
        Choice(_("Doubt {name}", name=cast.label(at)) if givers[1:] else _("Doubt"), "doubt", at)
        for at in givers
    ]
    choices = [Choice(_("Believe"), "believe", main=True), *doubts]
    words = stacked(given, small(f"{stakes} {evidence}".strip()))
    return words, in_rows(choices, _NAMES_IN_A_ROW)
