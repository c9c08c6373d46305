"""Golf on screen."""

from bot.games.cards import card_name
from bot.games.display import (
    ROOM_FOR_A_LARGE_CARD,
    Cast,
    Choice,
    Hand,
    Question,
    Rows,
    Scene,
    bold,
    dotted,
    in_rows,
    small,
    stacked,
)
from bot.games.events import Fact, Refusal
from bot.games.golf import reveal
from bot.games.golf.rules import SLOTS
from bot.games.golf.view import View
from bot.languages import N_, _, ngettext

HOW_TO_PLAY = N_("""Four cards face down. **Lowest total wins.** Ace is 1; J, Q and K are 10.
1. **Peek** at a card before your first turn ends. Remember it.
2. On your turn, **Draw** a new card or **Take** the top of the pile.
3. Swap it with one of your four, without looking, or **Discard** it.
4. Think you're lowest? Call **GOLF!** The others get one more turn.
5. Your total is your number. Take your sips while the winner counts up to it.""")

_STRENGTHS = {
    10: N_("Light: 1 sip for 10 counts"),
    5: N_("Medium: 1 sip for 5 counts"),
    1: N_("Traditional: 1 sip for every count"),
}
_SWAPS = tuple(Choice(str(slot), "swap", slot, main=True) for slot in SLOTS)
_TURNS_BEFORE_A_CALL = 2
_LOW_STOCK = 6
# After a longer name the card would wrap, and seem to belong to the next seat.
_LONGEST_BESIDE_A_VERB = 12
_BESIDE_A_NAME = {f"golf.{name}" for name in ("dealt", "took", "swapped", "put_back", "discarded")}


def strength(counts: int) -> str:
    if counts in _STRENGTHS:
        return _(_STRENGTHS[counts])
    return ngettext("1 sip for {count} count", "1 sip for {count} counts", counts)


def scene(view: View, cast: Cast) -> Scene:
    if view.turn is None:
        return reveal.scene(view, cast)
    seats = stacked(*(_seat(view, cast, seat) for seat in range(len(view.turns))))
    if view.held:
        prompt = _(
            "**{name}**, swap {card} in.", name=cast.name(view.turn), card=cast.card(view.held)
        )
        rows: Rows = _placings(view), _peek_choice(view, cast)
    else:
        pile = _("Pile {card}", card=cast.card(view.top)) if view.top else ""
        prompt = dotted(pile, _("**{name}**, your turn.", name=cast.name(view.turn)))
        rows = ((*_turn_choices(view), *_peek_choice(view, cast)),)
    return Scene(
        subtitle=cast.notable(_BESIDE_A_NAME),
        blocks=(seats,),
        prompt=prompt,
        rows=rows,
        aside=None if view.is_ending else Choice(_("GOLF!"), "call", asks=True),
        progress=_progress(view),
    )


def details(view: View, cast: Cast) -> str:
    return small(_("Cards left to draw: {number}", number=view.stock))


def hand(view: View, cast: Cast) -> Hand | None:
    if view.seat is None or view.seat != view.turn or view.held is None:
        return None
    drew = N_("You took {card}.") if view.held_is_public else N_("You drew {card}.")
    is_large = len(view.turns) <= ROOM_FOR_A_LARGE_CARD
    heading = "## " + _(drew, card=card_name(view.held) if is_large else cast.card(view.held))
    hint = "" if view.turns[view.seat] else _("1–4 swaps it in.")
    if view.free_peeks[view.seat]:
        hint += " " + _("**Peek** first!")
    text = stacked(heading, small(hint))
    return Hand(view.held, text, (_placings(view),), not view.held_is_public, is_large)


def question(view: View, cast: Cast, verb: str) -> Question | None:
    if view.seat is None or view.turn is None:
        return None
    if verb == "peek":
        return _which_slot(view, cast, view.free_peeks[view.seat])
    may_call = not (view.is_ending or (view.holding and view.turn == view.seat))
    if not may_call or view.turns[view.seat] >= _TURNS_BEFORE_A_CALL:
        return None
    warning = _("**Call GOLF! already?** You get no more turns, and the others get one each.")
    return Question(warning, ((Choice(_("Yes, call it"), "call", main=True),),))


def _seat(view: View, cast: Cast, seat: int) -> str:
    slots, did, status = list(map(cast.back, SLOTS)), "", cast.status(seat)
    if latest := view.last_moves[seat]:
        move, was_taken = latest
        # Translators: these follow a name and a space, on a line that must not wrap.
        words = N_("took {card}") if was_taken else N_("threw {card}")
        did = _(words, card=card_name(move.card))
        label = cast.label(seat)
        if len(label + status) > _LONGEST_BESIDE_A_VERB or "…" in label:
            did = f"{'←' if was_taken else '→'}\N{NO-BREAK SPACE}{card_name(move.card)}"
        if move.slot:
            slots[move.slot - 1] = (was_taken and cast.art(move.card)) or cast.back()
    name = f"**{cast.name(seat)}** 👈" if seat == view.turn else cast.name(seat)
    if seat == view.caller:
        name += "\N{NO-BREAK SPACE}⛳"
    elif view.is_ending and seat not in (view.turn, *view.last_turns):
        name += "\N{NO-BREAK SPACE}✓"
    return f"{''.join(slots)} {name}{status} {did}".strip()


def _progress(view: View) -> str:
    if view.is_ending:
        return _("last turns")
    is_low = view.rules.stock_ends_hole and view.stock <= _LOW_STOCK
    return ngettext("{count} card left", "{count} cards left", view.stock) if is_low else ""


def _placings(view: View) -> tuple[Choice, ...]:
    return _SWAPS if view.rules.must_swap else (*_SWAPS, Choice(_("Discard"), "discard"))


def _turn_choices(view: View) -> tuple[Choice, ...]:
    """They stay while a drawn card is held. Draw then shows its holder the card again."""
    draw = Choice(_("Draw"), "draw", main=True)
    if view.may_take and view.top:
        return draw, Choice(_("Take {card}", card=card_name(view.top)), "take", main=True)
    return (draw,)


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
        slot: str(slot) if slot in free else _("Slot {number}", number=slot) + f" · {cast.price(1)}"
        for slot in slots
    }
    choices = [Choice(label, "peek", slot, main=slot in free) for slot, label in labels.items()]
    rows: Rows = in_rows(choices, width=2 if len(free) < len(slots) else 4)
    ask = bold(_("Peek at which card?"))
    # Translators: free peeks.
    left = ngettext("You have {count} free.", "You have {count} free.", free_left)
    lesson = _("Lowest total wins. Ace is 1; J, Q and K are 10.")
    return Question(f"{ask} {left}\n-# {lesson}" if free else ask, rows)
