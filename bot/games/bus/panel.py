"""Ride the Bus in private: one's cards, and every choice that depends on them."""

from bot.games.bus.guesses import QUESTIONS
from bot.games.bus.outcomes import ANSWERS, tickets
from bot.games.bus.rules import still_to_choose
from bot.games.bus.state import WORTH
from bot.games.bus.view import View, unanswered
from bot.games.bus.wording import answers
from bot.games.cards import Cards, card_name, rank_of
from bot.games.display import Cast, Choice, Hand, Question, Rows, in_rows, small, stacked
from bot.games.events import Refusal, fact
from bot.languages import N_, _, listed

_ASKED = (
    "",
    N_("Is the next one higher or lower than {cards}?"),
    N_("Is the next one between {cards}, or outside?"),
    N_("You have {cards}. What is the last card's suit?"),
)
_NAMES_IN_A_ROW = 3


def hand(view: View, cast: Cast) -> Hand | None:
    """It is the same whether or not a card matches, so no call to Discord can give that away."""
    if view.seat is None or view.phase in ("ride", "over"):
        return None
    held = tuple(view.cards[slot - 1] for slot in view.slots if slot <= len(view.cards))
    if view.pending is None or view.pending.is_final:
        chosen = _what_they_chose(view, cast)
        return Hand(held, stacked(chosen + " " + _("Waiting for the others."), _own(held)))
    if view.phase == "question":
        return _to_guess(view, held)
    if view.phase == "doubt":
        words, rows = _to_answer(view, cast, unanswered(view))
        return Hand(held, stacked(words, _own(held)), rows)
    words = _(
        "Give away any {rank}, or bluff with another card. Or keep them all.",
        rank=rank_of(view.pyramid[-1]),
    )
    cards = zip(view.slots, map(card_name, held), strict=True)
    choices = [Choice(name, "play", slot, only_asks=True) for slot, name in cards]
    # Translators: to keep one's cards in this round.
    return Hand(held, words, ((*choices, Choice(_("Hold"), "hold", main=True)),))


def question(view: View, cast: Cast, move: str) -> Question | None:
    """The card is played only with the tap that gives it, so another can be picked until then."""
    slot = int(move.removeprefix("play "))
    still_to_choose(view.pending if view.phase == "pyramid" else None)
    if slot not in view.slots:
        raise Refusal(fact("bus.empty_slot"))
    card, wanted = view.cards[slot - 1], view.pyramid[-1]
    words = N_("**{card} matches {wanted}.** Who gets it?")
    stakes = N_("They take {tickets}, or {double} if they doubt you.")
    if rank_of(card) != rank_of(wanted):
        words = N_("**{card} for {wanted} is a bluff.** Who gets it?")
        stakes = N_("They take {tickets}, but if they catch you, you take {double}.")
    others = (seat for seat in range(len(view.seats)) if seat != view.seat)
    choices = [
        Choice(cast.label(seat), "give", seat, True, first=("play", slot)) for seat in others
    ]
    worth = WORTH[view.number]
    asked = stacked(
        _(words, card=card_name(card), wanted=card_name(wanted)),
        small(_(stakes, tickets=tickets(worth), double=tickets(2 * worth))),
    )
    return Question(asked, in_rows(choices, _NAMES_IN_A_ROW))


def _own(held: Cards) -> str:
    return small(_("Your cards: {cards}", cards=" ".join(map(card_name, held)))) if held else ""


def _to_guess(view: View, held: Cards) -> Hand:
    rows = (answers(QUESTIONS[view.number]),)
    if view.number == 0:
        return Hand((), _("Is your first card red or black?"), rows, secret=False)
    assert view.seat is not None
    was_right = view.seats[view.seat].guesses[-1].is_right
    turned = N_("**You got {card}: right!**") if was_right else N_("**You got {card}: wrong.**")
    asked = _(_ASKED[view.number], cards=listed([card_name(card) for card in held]))
    return Hand(held[-1], f"{_(turned, card=card_name(held[-1]))} {asked}", rows)


def _what_they_chose(view: View, cast: Cast) -> str:
    pending = view.pending
    if pending is None:  # They have nothing to choose in this round.
        for gift in view.gifts:
            if gift.giver == view.seat and gift.outcome == "open":
                return _("You gave a card to {name}.", name=cast.name(gift.receiver))
        return _("You keep your cards.") if view.slots else _("You have no cards left.")
    if view.phase == "question":
        return _("Your guess: **{guess}**.", guess=_(ANSWERS[pending.guess]))
    if pending.doubts:
        return _("You doubt {names}.", names=listed([cast.name(seat) for seat in pending.doubts]))
    if view.phase == "doubt":
        return _("You believe it.")
    if pending.receiver is None:
        return _("You keep your cards.")
    card, words = view.cards[pending.slot - 1], N_("You give {card} to {name}.")
    if rank_of(card) != rank_of(view.pyramid[-1]):
        words = N_("You give {card} to {name}, as a bluff.")
    return _(words, card=card_name(card), name=cast.name(pending.receiver))


def _to_answer(view: View, cast: Cast, givers: list[int]) -> tuple[str, Rows]:
    worth, names = WORTH[view.number], listed([cast.name(giver) for giver in givers])
    given = _(
        "**From {names}: is it really another {rank}?**",
        rank=rank_of(view.pyramid[-1]),
        names=names,
    )
    stakes = _("For each doubt, whoever is wrong takes {tickets}.", tickets=tickets(2 * worth))
    believe = N_("Believe all: {tickets}") if givers[1:] else N_("Believe: {tickets}")
    if len(givers) == 2:
        believe = N_("Believe both: {tickets}")
    choices = [Choice(_(believe, tickets=tickets(worth * len(givers))), "believe", main=True)]
    choices += [Choice(_("Doubt {name}", name=cast.label(at)), "doubt", at) for at in givers]
    return stacked(given, small(stakes)), in_rows(choices, _NAMES_IN_A_ROW)
