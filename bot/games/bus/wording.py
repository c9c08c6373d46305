"""Ride the Bus on the board. Choices that depend on hidden cards are in `panel.py`."""

from bot.games.bus import outcomes, summary
from bot.games.bus.guesses import HIGHER_OR_LOWER, QUESTIONS
from bot.games.bus.outcomes import ANSWERS, tickets
from bot.games.bus.phrases import PHRASES
from bot.games.bus.rules import TICKETS_ON_THE_BUS, streak
from bot.games.bus.state import WORTH
from bot.games.bus.view import SeenRide, View
from bot.games.cards import card_name, rank_of
from bot.games.display import (
    SHOW_HAND,
    Cast,
    Choice,
    Large,
    Scene,
    cards_text,
    dotted,
    labelled,
    small,
    some_of,
    stacked,
)
from bot.languages import N_, _

_ASKED = (
    N_("Is your first card red or black?"),
    N_("Second card: higher or lower?"),
    N_("Third card: inside or outside?"),
    N_("Last card: which suit?"),
)
# With more to tell than this, a phone has no room for a line for each seat, or for a large card.
_MOST_BESIDE_THE_SEATS = 1
_MOST_BESIDE_A_LARGE_CARD = 3
_SHOWN_ANOTHER_WAY = set(PHRASES)


def scene(view: View, cast: Cast) -> Scene:
    if view.phase == "over":
        return summary.scene(view, cast)
    if view.ride:
        return _ride(view, view.ride, cast)
    if view.phase == "question":
        return _question(view, cast)
    return _pyramid(view, cast) if view.phase == "pyramid" else _doubt(view, cast)


def answers(words: tuple[str, ...]) -> tuple[Choice, ...]:
    return tuple(Choice(_(ANSWERS[word]), word, main=True) for word in words)


def _question(view: View, cast: Cast) -> Scene:
    is_first = view.number == 0
    stakes = _("A wrong guess earns 1 ticket. The fewest tickets win.")
    return Scene(
        subtitle=stacked(f"### {_(_ASKED[view.number])}", small(stakes) if is_first else ""),
        blocks=(_seats(view, cast), _news(view, cast)),
        standing=_waiting(view, cast),
        rows=(answers(QUESTIONS[0]) if is_first else (_my_cards(),),),
        progress=_progress(view, cast, N_("Question {number} of {total}"), len(QUESTIONS)),
    )


def _pyramid(view: View, cast: Cast) -> Scene:
    card, told = view.pyramid[-1], outcomes.of_the_last_card(view, cast)
    asked = stacked(
        "### " + _("{card}: who has another {rank}?", card=card_name(card), rank=rank_of(card)),
        small(_("Whoever gets one takes {tickets}.", tickets=_worth(view))),
    )
    seats = _seats(view, cast) if len(told) <= _MOST_BESIDE_THE_SEATS else _in_brief(view, cast)
    return Scene(
        subtitle=small(_("Each has just guessed their own card's suit."))
        if view.number == 0
        else "",
        blocks=(
            seats,
            *told,
            _news(view, cast),
            Large(card, asked) if len(told) <= _MOST_BESIDE_A_LARGE_CARD else asked,
        ),
        standing=_waiting(view, cast),
        rows=((_my_cards(),),),
        progress=_way_up(view, cast),
    )


def _doubt(view: View, cast: Cast) -> Scene:
    card = view.pyramid[-1]
    given = [
        _("{name} to {other}", name=cast.name(gift.giver), other=cast.name(gift.receiver))
        for gift in view.gifts
        if gift.outcome == "open"
    ]
    asked = stacked(
        "### " + _("{card}: another {rank}, or a bluff?", card=card_name(card), rank=rank_of(card)),
        small(labelled(_("Given face down"), ", ".join(given))),
    )
    has_room = len(given) <= _MOST_BESIDE_A_LARGE_CARD
    return Scene(
        subtitle="",
        blocks=(
            _in_brief(view, cast),
            _news(view, cast),
            Large(card, asked) if has_room else asked,
        ),
        standing=_waiting(view, cast),
        rows=((Choice(_("Believe or doubt"), SHOW_HAND, main=True),),),
        progress=_way_up(view, cast),
    )


def _ride(view: View, ride: SeenRide, cast: Cast) -> Scene:
    name, card = cast.name(ride.rider), ride.cards[-1]
    told = [] if ride.guesses else outcomes.of_the_last_card(view, cast)
    prompt = stacked(
        _(
            "**{name}**, is the next card higher or lower than {card}?",
            name=name,
            card=card_name(card),
        ),
        small(
            _(
                "Wrong is {tickets}. Four right in a row end it early: {number} so far.",
                tickets=tickets(TICKETS_ON_THE_BUS),
                number=streak(ride.guesses),
            )
        ),
    )
    stop = _("Stop {number} of {total}", number=len(ride.guesses) + 1, total=view.stops)
    return Scene(
        subtitle="",
        blocks=(
            _seats(view, cast) if len(told) <= _MOST_BESIDE_THE_SEATS else _in_brief(view, cast),
            *told,
            "### " + _("{name} rides the bus, as a penalty", name=name),
            small(outcomes.why_they_ride(view, ride, cast)),
            Large(card, stacked(outcomes.last_stop(ride, cast), _news(view, cast))),
        ),
        prompt=prompt,
        rows=(answers(HIGHER_OR_LOWER),),
        progress=dotted(stop, outcomes.rate(view, cast)),
    )


def _my_cards() -> Choice:
    return Choice(_("My cards"), SHOW_HAND, main=True)


def _worth(view: View) -> str:
    return tickets(WORTH[view.number])


def _way_up(view: View, cast: Cast) -> str:
    return _progress(view, cast, N_("Card {number} of {total}"), len(WORTH))


def _progress(view: View, cast: Cast, words: str, total: int) -> str:
    return dotted(_(words, number=view.number + 1, total=total), outcomes.rate(view, cast))


def _news(view: View, cast: Cast) -> str:
    return stacked(outcomes.who_drinks(view, cast), cast.notable(_SHOWN_ANOTHER_WAY))


def _waiting(view: View, cast: Cast) -> str:
    awaited = [seat for seat, has_chosen in view.choosing.items() if not has_chosen]
    if len(awaited) == len(view.seats):
        return _("All to choose")
    return _("Waiting for {names}", names=some_of([cast.name(seat) for seat in awaited], most=3))


def _seats(view: View, cast: Cast) -> str:
    lines = (
        dotted(cast.name(seat) + cast.status(seat), tickets(own.tickets), _of_seat(view, seat))
        for seat, own in enumerate(view.seats)
    )
    return stacked(*map(small, lines))


def _of_seat(view: View, seat: int) -> str:
    """Its latest guess, or else the cards that it has left."""
    own = view.seats[seat]
    if view.ride:
        return " ".join(map(card_name, own.shown)) or cards_text(0)
    if view.phase == "pyramid" and view.number > 0:
        return cards_text(own.cards_held)
    if not own.guesses:
        return ""
    guess = own.guesses[-1]
    words = N_("{guess} was right") if guess.is_right else N_("{guess} was wrong")
    return _(words, guess=_(ANSWERS[guess.word]))


def _in_brief(view: View, cast: Cast) -> str:
    counts = (
        f"{cast.name(seat)}{cast.status(seat)}\N{NO-BREAK SPACE}{own.tickets}"
        for seat, own in enumerate(view.seats)
    )
    return small(labelled(_("Tickets"), ", ".join(counts)))
