"""Golf on screen."""

from bot.games.cards import card_name
from bot.games.display import (
    SHOW_HAND,
    Cast,
    Choice,
    Hand,
    Question,
    Rows,
    Scene,
    amount_text,
    bold,
    boldly_labelled,
    in_rows,
    small,
    stacked,
)
from bot.games.events import Fact, Refusal
from bot.games.golf.rules import HAND_REASON, SLOTS, sips_for
from bot.games.golf.view import ShownHand, View
from bot.games.pictures import Picture, PictureRow, seat_stand_in
from bot.languages import N_, _, listed, ngettext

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
_TURNS_BEFORE_A_CALL = 2
_LISTED_IN_FULL = 6
_MOST_LINES = 5


def strength(counts: int) -> str:
    if counts in _STRENGTHS:
        return _(_STRENGTHS[counts])
    return ngettext("1 sip for {count} count", "1 sip for {count} counts", counts)


def scene(view: View, cast: Cast) -> Scene:
    if view.turn is None:
        return _reveal(view, cast)
    backs = "".join(cast.back(slot) for slot in SLOTS)
    seats = "\n".join(
        f"{backs} {_seat_label(view, cast, seat)}" for seat in range(len(view.free_peeks))
    )
    pile = _("Pile {card}", card=cast.card(view.top)) if view.top else _("Pile empty")
    return Scene(
        subtitle=_headline(view, cast, view.turn),
        blocks=(stacked(seats, f"### {pile}"),),
        prompt="" if view.holding else _prompt(view, cast, view.turn),
        rows=((*_turn_choices(view, cast, view.turn), *_peek_choice(view, cast)),),
        aside=Choice(_("GOLF!"), "call", asks=True) if view.caller is None else None,
        progress="" if view.caller is None else _("last turns"),
    )


def details(view: View, cast: Cast) -> str:
    return stacked(small(_("Cards left to draw: {number}", number=view.stock)), cast.recent(4))


def hand(view: View, cast: Cast) -> Hand | None:
    if view.seat is None or view.seat != view.turn or view.held is None:
        return None
    heading = N_("You took {card}.") if view.held_is_public else N_("You drew {card}.")
    ask = _("Swap it with card:")
    if view.free_peeks[view.seat]:
        ask = _("1–4 swaps it in. Last chance to **Peek** first!")
    choices = [Choice(str(slot), "swap", slot, main=True) for slot in SLOTS]
    if not view.rules.must_swap:
        choices.append(Choice(_("Discard"), "discard"))
    return Hand(view.held, f"**{_(heading, card=card_name(view.held))}** {ask}", (tuple(choices),))


def question(view: View, cast: Cast, verb: str) -> Question | None:
    if view.seat is None or view.turn is None:
        return None
    if verb == "peek":
        return _which_slot(view, cast, view.free_peeks[view.seat])
    may_call = view.caller is None and not (view.holding and view.turn == view.seat)
    if not may_call or view.turns[view.seat] >= _TURNS_BEFORE_A_CALL:
        return None
    warning = _("**Call GOLF! already?** You get no more turns, and the others get one each.")
    return Question(warning, ((Choice(_("Yes, call it"), "call", main=True),),))


def picture(view: View, cast: Cast) -> Picture:
    rows = tuple(
        PictureRow(
            name=cast.name(seat),
            stand_in=seat_stand_in(seat),
            cells=(str(_number(view.reveal[seat])),),
            cards=view.reveal[seat].cards,
            note=_call_note(view, seat),
            winner=view.reveal[seat].won,
        )
        for seat in _ranking(view)
    )
    return Picture(
        "hands", _("The reveal"), _("Lowest total wins"), (_("Number"),), rows, titled=False
    )


def _seat_label(view: View, cast: Cast, seat: int) -> str:
    name = f"**{cast.name(seat)}** 👈" if seat == view.turn else cast.name(seat)
    is_done = view.caller is not None and seat not in (view.turn, *view.last_turns)
    return name + (" ⛳" if seat == view.caller else " ✓" if is_done else "") + cast.badge(seat)


def _headline(view: View, cast: Cast, turn: int) -> str:
    if view.held:
        return bold(_("{name} took {card}", name=cast.name(turn), card=cast.card(view.held)))
    if view.holding:
        return bold(_("{name} drew a card", name=cast.name(turn)))
    news = cast.news()
    # The table's own news, such as a missed turn, explains the move that follows it.
    lines = [line for line in news[:-1] if not str(line.key).startswith("golf.")] + news[-1:]
    return stacked(*(f"**{line.words}**" for line in lines))


def _prompt(view: View, cast: Cast, turn: int) -> str:
    name = cast.name(turn)
    if view.caller is not None:
        return _("**{name}**, your last turn.", name=name)
    if view.may_take:
        return _("**{name}**, draw or take.", name=name)
    return _("**{name}**, draw a card.", name=name)


def _turn_choices(view: View, cast: Cast, turn: int) -> tuple[Choice, ...]:
    if view.holding:
        return (Choice(_("{name}'s card", name=cast.label(turn)), SHOW_HAND),)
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


def _number(shown: ShownHand) -> int:
    return shown.total * (2 if shown.doubled else 1)


def _ranking(view: View) -> list[int]:
    return sorted(range(len(view.reveal)), key=lambda seat: _number(view.reveal[seat]))


def _call_note(view: View, seat: int) -> str:
    if seat != view.caller:
        return ""
    shown = view.reveal[seat]
    # Translators: a note under the name of whoever called GOLF!
    called = _("called")
    return f"{called}, {shown.total} × 2" if shown.doubled else called


def _who_owes_what(view: View, cast: Cast) -> str:
    by_amount: dict[str, list[str]] = {}
    dry = []
    for seat in _ranking(view):
        sips = sips_for(_number(view.reveal[seat]), view.rules)
        amount = cast.amount(seat, HAND_REASON, sips)
        by_amount.setdefault(amount, []).append(cast.name(seat) + cast.badge(seat))
        dry += [cast.name(seat)] * (amount != amount_text(sips, 0))
    lines = [boldly_labelled(amount, ", ".join(names)) for amount, names in by_amount.items()]
    if len(view.reveal) <= _LISTED_IN_FULL:
        return ("\n" if len(lines) <= _MOST_LINES else " · ").join(lines)
    # Beside a big table's picture there is room for the rate, but not for every name.
    counts = view.rules.counts_per_sip
    if len(dry) == len(view.reveal):
        if counts == 1:
            return _("Everyone owes their number.")
        # Translators: sips or penalty points, without saying which.
        return _("Everyone owes their number divided by {number}, rounded up.", number=counts)
    rate = _("**1 sip for every count**, up to your number.")
    if counts > 1:
        rate = ngettext(
            "**1 sip for {count} count**, up to your number.",
            "**1 sip for {count} counts**, up to your number.",
            counts,
        )
    others = small(_("Penalty points instead: {names}", names=", ".join(dry)))
    return stacked(rate, others if dry else "")


def _reveal(view: View, cast: Cast) -> Scene:
    hands: list[str] = []
    for seat in _ranking(view):
        shown, name = view.reveal[seat], cast.name(seat)
        cards, note = " ".join(map(card_name, shown.cards)), _call_note(view, seat)
        hands.append(f"**{_number(shown)}** {name} {cards}" + (f" ({note})" if note else ""))
    winners = [cast.owner(seat) for seat, shown in enumerate(view.reveal) if shown.won]
    lowest = min(shown.total for shown in view.reveal)
    verdict = _("{name} wins with {total}", name=winners[0], total=lowest)
    if winners[1:]:
        verdict = _("{names} share the win with {total}", names=listed(winners), total=lowest)
    owed = _who_owes_what(view, cast)
    return Scene(f"### {verdict}", (owed,), pictured=stacked(*hands))
