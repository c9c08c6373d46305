"""Golf on screen."""

from bot.games.cards import card_name
from bot.games.display import SHOW_HAND, Cast, Choice, Hand, Rows, Scene, in_rows, listed, stacked
from bot.games.golf.rules import HAND_REASON, SLOTS, sips_for
from bot.games.golf.view import View
from bot.games.pictures import Picture, PictureRow

HOW_TO_PLAY = """\
Four cards face down. **Lowest total wins.** Ace is 1; J, Q and K are 10.
1. **Peek** at your cards as the house rules allow, before your first turn ends. Remember them.
2. On your turn, **Draw** from the stock or **Take** the top discard.
3. Swap it, blind, into a **Slot**, or **Discard** it.
4. Think you're lowest? Call **GOLF!** Everyone else gets one more turn.
5. Your total is your number. Take your sips while the winner counts up to it."""


def scene(view: View, cast: Cast) -> Scene:
    if view.turn is None:
        return _reveal(view, cast)
    backs = "".join(cast.back(slot) for slot in SLOTS)
    seats = "\n".join(
        f"{backs} {_seat_label(view, cast, seat)}" for seat in range(len(view.free_peeks))
    )
    top = cast.card(view.top) if view.top else "empty"
    piles = f"### Pile {top} · Stock {view.stock}"
    rows = (*_turn_rows(view), *_peek_rows(view))
    prompt = stacked(piles, _prompt(view, cast, view.turn), _peek_hint(view))
    blocks = (seats, cast.recent(3))
    if view.caller is None:
        return Scene(
            "-# Think you're lowest? Call it.", blocks, prompt, rows, Choice("GOLF!", "call")
        )
    # Someone caught holding a card finishes that turn, and has their last one later.
    turns = view.last_turns if view.turn in view.last_turns else (view.turn, *view.last_turns)
    to_play = listed([cast.name(seat) for seat in turns])
    called = f"**{cast.name(view.caller)} called GOLF!** Still to play: {to_play}."
    return Scene("", (*blocks, called), prompt, rows)


def hand(view: View, cast: Cast) -> Hand | None:
    if view.seat != view.turn or view.held is None:
        return None
    did = "took" if view.held_is_public else "drew"
    ask = "Swap it into a slot." if view.rules.must_swap else "Swap it into a slot, or discard it."
    text = f"## You {did} {card_name(view.held)}\n{ask}"
    return Hand(view.held, text, _placing_rows(view), secret=not view.held_is_public)


def picture(view: View, cast: Cast) -> Picture:
    rows = tuple(
        PictureRow(
            name=cast.name(seat),
            stand_in=f"Seat {seat + 1}",
            cells=(str(view.reveal[seat].total),),
            cards=view.reveal[seat].cards,
            note=_call_note(view, seat),
            winner=view.reveal[seat].won,
        )
        for seat in _ranking(view)
    )
    return Picture("hands", "The reveal", "Lowest total wins", ("Total",), rows)


def _seat_label(view: View, cast: Cast, seat: int) -> str:
    name = f"**{cast.name(seat)}** 👈" if seat == view.turn else cast.name(seat)
    return name + (" ⛳" if seat == view.caller else "") + cast.badge(seat)


def _prompt(view: View, cast: Cast, turn: int) -> str:
    name = cast.name(turn)
    if view.holding:
        holds = f"took {cast.card(view.held)}" if view.held else "drew a card"
        return f"**{name}'s turn:** {holds}, now choosing a slot."
    todo = "draw, or take from the pile" if view.may_take else "open with a draw"
    return f"**{name}'s turn:** {todo}."


def _peek_hint(view: View) -> str:
    hints = []
    if any(view.free_peeks):
        looks = "Two free peeks" if view.rules.opening_peeks == 2 else "One free peek"
        hints.append(f"{looks} each, until your first turn ends.")
    if view.rules.paid_peeks:
        hints.append("Other peeks cost 1." if hints else "A peek costs 1.")
    return f"-# {' '.join(hints)}" if hints else ""


def _turn_rows(view: View) -> Rows:
    if not view.holding:
        draw = Choice("Draw", "draw", main=True)
        if view.may_take and view.top:
            return ((draw, Choice(f"Take {card_name(view.top)}", "take", main=True)),)
        return ((draw,),)
    # A harmless button takes Draw's place, so that a slow double tap cannot swap a card.
    return ((Choice("Show my card", SHOW_HAND),), *_placing_rows(view))


def _placing_rows(view: View) -> Rows:
    slots = tuple(Choice(f"Slot {slot}", "swap", slot, main=True) for slot in SLOTS)
    return (slots,) if view.rules.must_swap else (slots, (Choice("Discard", "discard"),))


def _peek_rows(view: View) -> Rows:
    if not any(view.free_peeks) and not view.rules.paid_peeks:
        return ()
    return in_rows([Choice(f"Peek {slot}", "peek", slot) for slot in SLOTS], width=2)


def _ranking(view: View) -> list[int]:
    return sorted(range(len(view.reveal)), key=lambda seat: view.reveal[seat].total)


def _call_note(view: View, seat: int) -> str:
    if seat != view.caller:
        return ""
    return "called GOLF!, doubled" if view.reveal[seat].doubled else "called GOLF!"


def _reveal(view: View, cast: Cast) -> Scene:
    lines = []
    for seat in _ranking(view):
        shown = view.reveal[seat]
        number = shown.total * (2 if shown.doubled else 1)
        owes = cast.owes(seat, HAND_REASON, sips_for(number, view.rules))
        why = f", doubled to **{number}** for the call" if shown.doubled else ""
        marks = ("🏆 " if shown.won else "") + ("⛳ " if seat == view.caller else "")
        lines.append(f"{marks}**{cast.name(seat)}**{cast.badge(seat)} {owes}")
        lines.append(f"-# {cast.cards(shown.cards)} = **{shown.total}**{why}")
    winners = [cast.name(seat) for seat, shown in enumerate(view.reveal) if shown.won]
    lowest = min(shown.total for shown in view.reveal)
    verdict = f"**{listed(winners)} {'share the win' if winners[1:] else 'wins'} with {lowest}.**"
    caller = "" if view.caller is None else f"⛳ {cast.name(view.caller)} called. "
    return Scene(verdict, (stacked(*lines, f"-# {caller}Your total is your number."),))
