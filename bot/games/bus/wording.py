"""Ride the Bus on the board."""

from bot.games.bus import outcomes, summary
from bot.games.bus.guesses import HIGHER_OR_LOWER, QUESTIONS
from bot.games.bus.outcomes import tickets
from bot.games.bus.phrases import PHRASES
from bot.games.bus.rules import LONGEST_RIDE, RIGHT_IN_A_ROW, TICKETS_ON_THE_BUS, streak
from bot.games.bus.state import WORTH
from bot.games.bus.view import SeenRide, View
from bot.games.display import (
    SHOW_HAND,
    Cast,
    Choice,
    Scene,
    bold,
    dotted,
    small,
    stacked,
)
from bot.languages import N_, _, ngettext

HOW_TO_PLAY = N_("""Mistakes earn tickets 🎟️. **Fewest wins.** Everyone chooses at once.
1. **Guess** your four cards. Aces are high. Wrong is 🎟️ 1.
2. Ten cards turn up, worth 🎟️ 1 to 4. **Hold**, or give someone a card that matches in rank. You may bluff.
3. Given a card? **Believe** and take its worth, or **Doubt**: whoever is wrong takes double.
4. Whoever has most cards left rides the bus: higher or lower, until four in a row are right.""")  # noqa: E501

_STRENGTHS = {
    4: N_("Light: 1 sip for 4 tickets"),
    2: N_("Medium: 1 sip for 2 tickets"),
    1: N_("Traditional: 1 sip for every ticket"),
}
_ASKED = (
    N_("First card: red or black?"),
    N_("Higher or lower?"),
    N_("Inside or outside?"),
    N_("Which suit?"),
)
_ANSWERS = {
    "red": N_("Red"),
    "black": N_("Black"),
    "higher": N_("Higher"),
    "lower": N_("Lower"),
    # Translators: between the ranks of two cards, or not.
    "inside": N_("Inside"),
    "outside": N_("Outside"),
    "spades": "♠",
    "hearts": "♥",
    "diamonds": "♦",
    "clubs": "♣",
}
# More could push it off a phone, so the question then stands by the buttons.
_SEATS_BELOW_A_HEADLINE = 6
_SHOWN_ANOTHER_WAY = {*PHRASES, "table.timed_out"}
_GAP = "\N{NO-BREAK SPACE}"


def strength(per_sip: int) -> str:
    if per_sip in _STRENGTHS:
        return _(_STRENGTHS[per_sip])
    return ngettext("1 sip for {count} ticket", "1 sip for {count} tickets", per_sip)


def scene(view: View, cast: Cast) -> Scene:
    if view.phase == "over":
        return summary.scene(view, cast)
    if view.ride:
        asked, progress, prompt, choices = _ride(view.ride, cast)
    else:
        asked, progress, prompt, choices = _ROUNDS[view.phase](view, cast)
    headline = outcomes.caught(view, cast)
    if not headline and (view.ride or len(view.seats) <= _SEATS_BELOW_A_HEADLINE):
        headline = asked
    elif not view.ride:
        prompt = bold(asked) if headline else stacked(f"### {asked}", prompt)
    seats = stacked(*(_seat(view, cast, seat) for seat in range(len(view.seats))))
    return Scene(
        subtitle=stacked(headline and f"### {headline}", cast.notable(_SHOWN_ANOTHER_WAY)),
        blocks=(outcomes.who_drinks(view, cast), seats, outcomes.legend(view)),
        prompt=prompt,
        rows=(choices,),
        progress=dotted(progress, f"{tickets(view.tickets_per_sip)} = {cast.price(1)}"),
    )


_Round = tuple[str, str, str, tuple[Choice, ...]]
"""Its question, how far the game has got, a prompt and its buttons."""


def _question(view: View, cast: Cast) -> _Round:
    answers = _answers(QUESTIONS[view.number])
    has_room = view.number > 0 and len(answers) == 2
    hint = _("Wrong earns a ticket 🎟️. Fewest wins.") if view.number == 0 else ""
    progress = f"{view.number + 1}/{len(QUESTIONS)}"
    return _(_ASKED[view.number]), progress, small(hint), answers + (_my_cards(),) * has_room


def _pyramid(view: View, cast: Cast) -> _Round:
    asked = _("Who can match {card}?", card=cast.card(view.pyramid[-1]))
    hint = _("Give a card of that rank, or bluff.") if view.number == 0 else ""
    # Translators: to keep one's cards in this round.
    hold = Choice(_("Hold"), "hold", main=True)
    worth = tickets(WORTH[view.number])
    return f"{asked} {worth}", _way_up(view), small(hint), (hold, _my_cards())


def _doubt(view: View, cast: Cast) -> _Round:
    asked = _("A match for {card}?", card=cast.card(view.pyramid[-1]))
    answer = Choice(_("Believe or doubt"), SHOW_HAND)
    return f"{asked} {tickets(WORTH[view.number])}", _way_up(view), "", (answer,)


def _ride(ride: SeenRide, cast: Cast) -> _Round:
    name = cast.name(ride.rider)
    rule = _(
        "{number} of {total} in a row. Wrong is {tickets}.",
        number=streak(ride.guesses),
        total=RIGHT_IN_A_ROW,
        tickets=tickets(TICKETS_ON_THE_BUS),
    )
    prompt = stacked(
        f"### {outcomes.route(ride, cast)}",
        "🚌 " + _("**{name}**, higher or lower?", name=name),
        small(rule),
    )
    progress = f"{len(ride.guesses) + 1}/{LONGEST_RIDE}"
    return _("{name} rides the bus", name=name), progress, prompt, _answers(HIGHER_OR_LOWER)


_ROUNDS = {"question": _question, "pyramid": _pyramid, "doubt": _doubt}


def _answers(words: tuple[str, ...]) -> tuple[Choice, ...]:
    return tuple(Choice(_(_ANSWERS[word]), word, main=True) for word in words)


def _my_cards() -> Choice:
    return Choice(_("Cards"), SHOW_HAND)


def _way_up(view: View) -> str:
    return f"{view.number + 1}/{len(WORTH)}"


def _seat(view: View, cast: Cast, seat: int) -> str:
    """Its cards and tickets, its name, whether it has chosen, and what it last did."""
    own, has_chosen = view.seats[seat], view.choosing.get(seat)
    name = bold(cast.name(seat)) if has_chosen is False else cast.name(seat)
    gift = outcomes.gifts(view).get(seat)
    cards, did = "", outcomes.to_whom(gift, cast) if gift else ""
    if view.phase == "question" or (view.phase, view.number) == ("pyramid", 0):
        for guess in own.guesses[-1:]:
            did = f"· {_(_ANSWERS[guess.word])}{_GAP}{outcomes.mark(guess)}"
    elif view.ride is None:
        cards = f"{cast.back()}{own.cards_held}"
    elif not view.ride.guesses:
        cards = "".join(cast.art(card) or f"{cast.card(card)} " for card in own.shown)
    parts = cards, tickets(own.tickets), "✓" * bool(has_chosen), name + cast.status(seat), did
    return " ".join(filter(None, parts))
