"""Brain Damage on screen. The board has to teach the game as it goes."""

from typing import NamedTuple

from bot.games.brain_damage.deck import TARGET, WILDS, least_total, total, total_text
from bot.games.brain_damage.phrases import why_lost
from bot.games.brain_damage.rules import CHARLIE_CARDS, LOST_BY
from bot.games.brain_damage.state import FinishedHand
from bot.games.brain_damage.view import DuelView, View
from bot.games.cards import Cards, card_name
from bot.games.contract import MAX_PLAYERS
from bot.games.display import (
    SHOW_HAND,
    Cast,
    Choice,
    Hand,
    Rows,
    Scene,
    counted,
    in_rows,
    listed,
    stacked,
)
from bot.games.pictures import Picture, PictureRow

HOW_TO_PLAY = """\
**Closest to 7½ without going over wins.** J, Q and K are ½, ace is 1, black 10s are wild.
1. Everyone deals once, against the others in turn.
2. You get a hidden card. **Bet**, then **Hit** or **Stand**. Five cards without a bust win.
3. The dealer hits or stands without seeing your hidden card.
4. The loser owes the bet. **Ties go to the dealer.**
5. With six cards or fewer, the dealer must **Lay** them out and you each pick one.
6. Nobody leaves before they have dealt, but you can always play for points."""

_VALUES = "-# Aim for 7½. J Q K are ½, 10s wild."
_SUMMARY_ROWS = 15
_BRIEF_NAMES = 30  # What Discord's 4,000 characters leave room for.
_HIT_OR_STAND = ((Choice("Hit", "hit", main=True), Choice("Stand", "stand", main=True)),)


class _Tally(NamedTuple):
    seat: int
    wins: int
    tab: str
    has_left: bool


def scene(view: View, cast: Cast) -> Scene:
    if view.turn is None:
        return _summary(view, cast)
    last = _last_hand(view.last, cast, in_full=view.duel is None) if view.last else ""
    if view.duel:
        hands = stacked(last, _duel(view, view.duel, cast), cast.recent(1))
    else:
        hands = stacked(last, _news(view, cast))
    prompt, rows = _decision(view, cast, cast.name(view.turn))
    return Scene(_VALUES, (_dealing_order(view, cast), hands), prompt, rows)


def hand(view: View, cast: Cast) -> Hand | None:
    duel = view.duel
    if duel is None or duel.hidden is None:
        return None
    cards = (duel.hidden, *duel.face_up)
    wild = " (wild)" if duel.hidden in WILDS else ""
    lines = [f"## Your card: {card_name(duel.hidden)}{wild}"]
    if duel.face_up:
        lines.append(f"Face up: {cast.cards(duel.face_up)}")
    lines.append(f"**Your total: {total_text(total(cards))}**")
    rows: Rows = ()
    if view.phase == "bet":
        lines.append("How much do you bet? The loser owes it.")
        rows = _bets(view)
    elif view.phase == "player":
        one_short = len(cards) == CHARLIE_CARDS - 1
        tip = "One more without a bust is a Charlie." if one_short else "Over 7½ is a bust."
        lines.append(f"Bet: {duel.bet}. {tip}")
        rows = _HIT_OR_STAND
    else:
        lines.append(f"Bet: {duel.bet}. You stood; over to the dealer.")
    return Hand(duel.hidden, "\n".join(lines), rows)


def picture(view: View, cast: Cast) -> Picture:
    tallies = _tallies(view, cast)
    most = tallies[0].wins
    rows = tuple(
        PictureRow(
            name=cast.name(tally.seat),
            stand_in=f"Seat {tally.seat + 1}",
            cells=(str(tally.wins), tally.tab),
            bar=tally.wins,
            note="left" if tally.has_left else "",
            winner=tally.wins == most > 0,
        )
        for tally in _in_full(tallies)
    )
    return Picture("bars", "Brain Damage", "The final damage", ("Hands won", "Tab"), rows)


def _dealing_order(view: View, cast: Cast) -> str:
    order = [seat for seat in view.order if view.seats[seat].playing][:MAX_PLAYERS]
    progress = f"**Dealer {view.deals_done + 1} of {len(view.order)}**"
    if view.last is None and view.duel is None:
        lines = [f"{progress} · highest cut deals first"]
        for place, seat in enumerate(order, 1):
            cut = view.seats[seat].cut
            # Ten long tie-breaks would overflow the message, so only first cards get art.
            cards = " ".join([*map(cast.card, cut[:1]), *map(card_name, cut[1:6])])
            lines.append(f"{place}. {cast.name(seat)} {cards or '(joined late)'}{cast.badge(seat)}")
        return "\n".join(lines)
    done = view.order[: view.deals_done]
    names = [
        (f"**{cast.name(seat)}**" if seat == view.dealer else cast.name(seat))
        + (" ✓" if seat in done else "")
        + cast.badge(seat)
        for seat in order
    ]
    return f"{progress}\n-# {' → '.join(names)}"


def _totalled(cast: Cast, cards: Cards) -> str:
    return f"{cast.cards(cards)} = **{total_text(total(cards))}**"


def _sides(cast: Cast, player: int, players: str, dealer: int, dealers: str) -> str:
    return f"{cast.name(player)} · player\n{players}\n{cast.name(dealer)} · dealer\n{dealers}"


def _last_hand(last: FinishedHand, cast: Cast, *, in_full: bool) -> str:
    why = why_lost(last.ending, *last.totals)
    owes = cast.owes(last.loser, last.ending, last.bet)
    verdict = f"{cast.name(last.winner)} wins. {cast.name(last.loser)} {owes}"
    if not in_full:
        return f"-# Last hand: {verdict} ({why})"
    players, dealers = _totalled(cast, last.player_cards), _totalled(cast, last.dealer_cards)
    sides = _sides(cast, last.player, players, last.dealer, dealers)
    return f"{sides}\n### {verdict}\n{why[0].upper()}{why[1:]}."


def _news(view: View, cast: Cast) -> str:
    """What happened since the last hand. That hand has its own block."""
    return "" if cast.latest_key() in LOST_BY.values() else cast.recent(1)


def _duel(view: View, duel: DuelView, cast: Cast) -> str:
    bet = f"Bet: {duel.bet}" if duel.bet else "No bet yet"
    if duel.showdown:
        laid = " ".join([cast.back()] * (view.cards_left or 0))
        facing = f"{cast.name(duel.player)} against {cast.name(view.dealer)}"
        return f"### Showdown · {bet}\n{facing}\n{laid}"
    players = cast.back()
    if duel.face_up:
        wild = "" if WILDS.isdisjoint(duel.face_up) else " or more (wild)"
        showing = total_text(least_total(duel.face_up))
        players += f" {cast.cards(duel.face_up)} · showing **{showing}**{wild}"
    dealers = _totalled(cast, duel.dealer_cards) if duel.dealer_cards else cast.back()
    return f"### {bet}\n{_sides(cast, duel.player, players, view.dealer, dealers)}"


def _decision(view: View, cast: Cast, name: str) -> tuple[str, Rows]:
    duel = view.duel
    up_next = "" if view.next_player is None else cast.name(view.next_player)
    deck = "running low" if view.cards_left is None else counted(view.cards_left, "card")
    status = f"-# Deck: {deck}"
    if view.rules.hands_per_dealer:
        status += f" · hand {view.hands_dealt + 1} of {view.rules.hands_per_dealer}"
    if duel is None:
        todo, choices = _dealing(view, up_next)
        return f"{status}\n**{name}'s move:** {todo}", (choices,)
    if not duel.showdown and view.hands_dealt + 1 != view.rules.hands_per_dealer:
        status += f" · next up: {up_next}"
    look = Choice("Look at my card", SHOW_HAND, main=view.phase != "dealer")
    rows: Rows = ((look,),)
    if duel.showdown and not duel.bet:
        todo, rows = "bet, then you each pick a card.", _bets(view)
    elif duel.showdown:
        free = [at for at in range(1, (view.cards_left or 0) + 1) if at != duel.picked]
        todo = "pick a card. The lower one loses."
        rows = in_rows([Choice(f"Card {at}", "pick", at, main=True) for at in free], width=3)
    elif view.phase == "dealer":
        todo = f"hit or stand. Match {cast.name(duel.player)} without passing {total_text(TARGET)}."
        rows = (*_HIT_OR_STAND, *rows)
    else:
        todo = f"look at your card, then {'hit or stand' if duel.bet else 'bet'}."
    return f"{status}\n**{name}'s move:** {todo}", rows


def _dealing(view: View, player: str) -> tuple[str, tuple[Choice, ...]]:
    deal, lay = Choice("Deal", "deal", main=True), Choice("Lay", "lay", main=True)
    if view.may_deal and view.may_lay:
        advice = "-# Deal from a short deck and you deal all over again. Lay too early and owe 1."
        return f"deal to {player}, or lay if six or fewer are left.\n{advice}", (deal, lay)
    if view.may_lay:
        return f"lay the last cards for a showdown with {player}.", (lay,)
    return f"deal to {player}.", (deal,)


def _bets(view: View) -> Rows:
    limit = view.rules.bet_limit
    bets = [Choice(f"Bet {sips}", "bet", sips, main=True) for sips in range(1, limit + 1)]
    return in_rows(bets, width=3 if limit <= 6 else 4 if limit <= 16 else 5)


def _tallies(view: View, cast: Cast) -> list[_Tally]:
    """Most wins first. Someone who left and joined again has had two seats, and gets one line."""
    by_name: dict[str, list[int]] = {}
    for seat in range(len(view.seats)):
        by_name.setdefault(cast.name(seat), []).append(seat)
    tallies = [
        _Tally(
            seat=seats[-1],
            wins=cast.wins(seats, sum(view.seats[seat].wins for seat in seats)),
            tab=cast.tab(seats, sum(view.seats[seat].sips for seat in seats)),
            has_left=cast.has_left(seats[-1]) or not view.seats[seats[-1]].playing,
        )
        for seats in by_name.values()
    ]
    return sorted(tallies, key=lambda tally: -tally.wins)


def _in_full(tallies: list[_Tally]) -> list[_Tally]:
    """Everyone who stayed has a row. Those who left fill what room there is, best first."""
    gone = [tally for tally in tallies if tally.has_left]
    brief = gone[max(1, _SUMMARY_ROWS - len(tallies) + len(gone)) :]
    return [tally for tally in tallies if tally not in brief]


def _summary(view: View, cast: Cast) -> Scene:
    tallies = _tallies(view, cast)
    most, in_full = tallies[0].wins, _in_full(tallies)
    lines = [
        f"{'🏆 ' if wins == most > 0 else ''}**{cast.name(seat)}**{cast.badge(seat)}\n"
        f"-# {counted(wins, 'hand')} won · {tab}"
        for seat, wins, tab, _ in in_full
    ]
    if brief := [f"{cast.name(t.seat)} {t.wins}" for t in tallies if t not in in_full]:
        lines.append(f"-# Also left, with hands won: {', '.join(brief[:_BRIEF_NAMES])}")
    leaders = listed([cast.name(tally.seat) for tally in tallies if tally.wins == most])
    verdict = f"**Game over. {leaders} won the most hands.**" if most else "**Game over.**"
    last = _last_hand(view.last, cast, in_full=True) if view.last else ""
    return Scene(verdict, (last, stacked(*lines)))
