"""Golf on screen."""

from bot.games.cards import card_name
from bot.games.display import (
    Cast,
    Choice,
    Hand,
    Large,
    Question,
    Rows,
    Scene,
    bold,
    in_rows,
    small,
    stacked,
)
from bot.games.events import Fact, Refusal
from bot.games.golf import reveal
from bot.games.golf.rules import SLOTS, VALUES
from bot.games.golf.teaching import TURNS_BEFORE_A_CALL
from bot.games.golf.view import View
from bot.languages import N_, _, ngettext

_LOW_STOCK = 6
_MOVES = {f"golf.{name}" for name in ("took", "swapped", "put_back", "discarded")}
_ENDINGS = {"golf.called", "golf.ran_out"}


def scene(view: View, cast: Cast) -> Scene:
    if view.turn is None:
        return reveal.scene(view, cast)
    name, pile = cast.name(view.turn), _pile(view, cast)
    if view.held:
        prompt = _("**{name}**, which of your four cards does it replace?", name=name)
        rows: Rows = _placings(view), _peek_choice(view, cast)
    elif view.holding:
        prompt = _("**{name}**, place the card you drew.", name=name)
        # It has Draw's id, so that the second half of a double tap shows the card too.
        rows = ((Choice(_("My card"), "draw"), *_peek_choice(view, cast)),)
    else:
        prompt, choices = _draw_or_take(view, name)
        rows = ((*choices, *_peek_choice(view, cast)),)
    seats = stacked(*(_seat(view, cast, seat) for seat in range(len(view.turns))))
    return Scene(
        subtitle=_headline(view, cast),
        blocks=(seats, pile),
        prompt=prompt,
        rows=rows,
        aside=None if view.is_ending else Choice(_("GOLF!"), "call", asks=True),
        progress=_progress(view),
    )


def details(view: View, cast: Cast) -> str:
    return small(_("Cards left in the deck: {number}", number=view.stock))


def hand(view: View, cast: Cast) -> Hand | None:
    if view.seat is None or view.seat != view.turn or view.held is None:
        return None
    drew = N_("You drew {card}, worth {number}.")
    if view.held_is_public:
        drew = N_("You took {card}, worth {number}.")
    words = bold(_(drew, card=card_name(view.held), number=VALUES[view.held]))
    words += " " + _("Low is good. Swap it for which of yours?")
    return Hand(view.held, words, (_placings(view),), secret=not view.held_is_public)


def question(view: View, cast: Cast, verb: str) -> Question | None:
    if view.seat is None or view.turn is None:
        return None
    if verb == "peek":
        return _which_slot(view, cast, view.free_peeks[view.seat])
    may_call = not (view.is_ending or (view.holding and view.turn == view.seat))
    if not may_call or view.turns[view.seat] >= TURNS_BEFORE_A_CALL:
        return None
    warning = _(
        "**Call GOLF! already?** That ends the hole: you get no more turns, and the others get one"
        " each."
    )
    return Question(warning, ((Choice(_("Yes, call it"), "call", main=True),),))


def _headline(view: View, cast: Cast) -> str:
    if view.caller is not None:
        ending = _("{name} called GOLF! The others get one last turn.", name=cast.name(view.caller))
    elif view.is_ending:
        ending = _("The deck ran out: one last turn each.")
    else:
        return cast.notable({*_MOVES, "golf.dealt"})
    return stacked(
        bold(ending), cast.notable({*_MOVES, *_ENDINGS, "golf.dealt", "golf.reshuffled"})
    )


def _seat(view: View, cast: Cast, seat: int) -> str:
    """Its four cards, with the one that it last changed looking changed."""
    slots, did = list(map(cast.back, SLOTS)), ""
    if latest := view.last_moves[seat]:
        move, was_taken = latest
        # Translators: these three follow a name, on a line that should not wrap.
        did = _("kept all")
        if was_taken:
            did = _("took {card}", card=card_name(move.card))
            slots[move.slot - 1] = cast.art(move.card) or cast.back()
        elif move.slot:
            did = _("swapped #{number}", number=move.slot)
            slots[move.slot - 1] = cast.back()
    name = bold(cast.name(seat)) if seat == view.turn else cast.name(seat)
    return f"{''.join(slots)} {name}{cast.status(seat)} {did}".strip()


def _pile(view: View, cast: Cast) -> str | Large:
    """What has just happened, and the card that it leaves to decide about."""
    assert view.turn is not None
    name = cast.name(view.turn)
    if view.held:
        return Large(
            view.held,
            _(
                "{name} took {card}, worth {number}. Low is good.",
                number=VALUES[view.held],
                name=name,
                card=card_name(view.held),
            ),
        )
    if view.holding:
        return ""
    moves = [line.words for line in cast.news() if line.key in _MOVES]
    if view.top is None:
        return stacked(*moves)
    return Large(
        view.top,
        stacked(*moves) or _("Lowest total wins. The pile: {card}", card=card_name(view.top)),
    )


def _progress(view: View) -> str:
    if view.rules.stock_ends_hole and view.stock <= _LOW_STOCK and not view.is_ending:
        return ngettext("{count} card left to draw", "{count} cards left to draw", view.stock)
    return ""


def _placings(view: View) -> tuple[Choice, ...]:
    swaps = tuple(Choice(str(slot), "swap", slot, main=True) for slot in SLOTS)
    return swaps if view.rules.must_swap else (*swaps, Choice(_("Discard"), "discard"))


def _draw_or_take(view: View, name: str) -> tuple[str, tuple[Choice, ...]]:
    draw = Choice(_("Draw"), "draw", main=True)
    if not (view.may_take and view.top):
        return _("**{name}**, draw a card to start.", name=name), (draw,)
    top = card_name(view.top)
    take = Choice(_("Take {card}", card=top), "take", main=True)
    return _("**{name}**, draw, or take {card}.", name=name, card=top), (draw, take)


def _peek_choice(view: View, cast: Cast) -> tuple[Choice, ...]:
    if any(view.free_peeks):
        return (Choice(_("Peek"), "peek", asks=True),)
    paid = Choice(_("Peek") + f" · {cast.price(1)}", "peek", asks=True)
    return (paid,) if view.rules.paid_peeks else ()


def _which_slot(view: View, cast: Cast, free_left: int) -> Question:
    free = [slot for slot in SLOTS if free_left and slot not in view.peeked]
    if not free and not view.rules.paid_peeks:
        raise Refusal(Fact("golf.peek_spent" if view.peeked else "golf.peek_lapsed"))
    slots = SLOTS if view.rules.paid_peeks else free
    labels = {
        slot: str(slot) if slot in free else _("Card {number}", number=slot) + f" · {cast.price(1)}"
        for slot in slots
    }
    choices = [Choice(label, "peek", slot, main=slot in free) for slot, label in labels.items()]
    rows: Rows = in_rows(choices, width=2 if len(free) < len(slots) else 4)
    ask = bold(_("Peek at which of your cards?"))
    left = ngettext("You have {count} free peek.", "You have {count} free peeks.", free_left)
    return Question(stacked(ask, small(left) if free else ""), rows)
