"""Brain Damage on screen. The board has to teach the game as it goes."""

from functools import cache

from bot.games.brain_damage import summary, verdicts
from bot.games.brain_damage.deck import HALVES, TARGET, WILDS, least_total, total, total_text
from bot.games.brain_damage.rules import CHARLIE_CARDS, EARLY_LAY, LOST_BY
from bot.games.brain_damage.view import DuelView, View
from bot.games.cards import card_name
from bot.games.contract import MAX_PLAYERS
from bot.games.display import (
    SHOW_HAND,
    Cast,
    Choice,
    Hand,
    Rows,
    Scene,
    bold,
    dotted,
    in_rows,
    labelled,
    leaders,
    small,
    stacked,
)
from bot.languages import N_, _, ngettext

HOW_TO_PLAY = N_("""\
**Get closest to 7½ without going over.** Ace is 1; J, Q and K are ½. A black 10 is wild: it fills \
a hand to 7½.
1. **Bet** on your first card, which the dealer never sees. Then **Hit** or **Stand**.
2. The dealer does the same, and wins a tie. The loser owes the bet.
3. Five cards, not over 7½, win at once.
4. With six cards or fewer the dealer must **Lay** them, and you each pick one.
5. Everyone deals once before they leave. A win scores the bet and a loss costs it. **The highest \
score wins.**""")

# The table itself shows these.
_ROUTINE = {
    *(f"braindamage.{name}" for name in ("cut", "dealt", "bet", "hit", "stood", "dealer_stood")),
    *(f"braindamage.{name}" for name in ("picked", "hands_shown", "laid", "deck_passes")),
    *LOST_BY.values(),
}


def scene(view: View, cast: Cast) -> Scene:
    if view.turn is None:
        return summary.scene(view, cast)
    blocks = [cast.notable(_ROUTINE)]
    if not view.duel and any(line.key == "braindamage.laid_early" for line in cast.news(_ROUTINE)):
        blocks = [
            f"## {cast.penalty(view.dealer, EARLY_LAY, 1).removesuffix('.')}",
            _("Too early!"),
        ]
    elif view.duel:
        blocks.append(_duel(view, view.duel, cast))
    elif last := view.last:
        blocks[:0] = f"## {verdicts.penalty(last, cast)}", verdicts.hands_laid_out(last, cast)
    else:
        blocks.insert(0, _dealing_order(view, cast, with_cuts=True))
    prompt, rows = _decision(view, cast, view.turn)
    return Scene(
        subtitle="",
        blocks=tuple(blocks),
        prompt=prompt,
        rows=rows,
        opener=_("Pick a card") if view.phase == "pick" else _("Bet") * (view.phase == "bet"),
        progress=_progress(view),
        standing=_leader(cast),
    )


def details(view: View, cast: Cast) -> str:
    up_next = (
        "" if view.next_player is None else _("next: {name}", name=cast.name(view.next_player))
    )
    return stacked(_dealing_order(view, cast, with_cuts=False), small(up_next))


def hand(view: View, cast: Cast) -> Hand | None:
    duel = view.duel
    if duel is None or duel.hidden is None:
        return None
    cards = (duel.hidden, *duel.face_up)
    worth = total(cards)
    if view.phase == "bet":
        first_look = N_("Your card is {card}, worth {total}.")
        heading = bold(_(first_look, card=card_name(duel.hidden), total=total_text(worth)))
        is_wild = duel.hidden in WILDS
        advice = (
            _("It's wild. How much do you bet?")
            if is_wild
            else _("Aim for 7½. How much do you bet?")
        )
        return Hand(duel.hidden, stacked(heading, advice), _bets(view.rules.bet_limit))
    heading = f"### {cast.card(duel.hidden)} · " + _("your total: {total}", total=total_text(worth))
    advice, rows = _("Hit takes a card. Over 7½ loses."), _hit_or_stand()
    if view.phase != "player":
        advice, rows = _("Now the dealer plays."), ()
    elif worth == TARGET:
        advice = _on_the_target(least_total(cards))
        rows = ((Choice(_("Stand"), "stand", main=True), Choice(_("Hit anyway"), "hit")),)
    elif len(cards) == CHARLIE_CARDS - 1:
        advice = _("One more card, not over 7½, wins at once.")
    return Hand(duel.hidden, stacked(heading, advice), rows, large=False)


def _hit_or_stand() -> Rows:
    return ((Choice(_("Hit"), "hit", main=True), Choice(_("Stand"), "stand", main=True)),)


def _on_the_target(least: int) -> str:
    if least == TARGET:
        return _("⚠️ 7½ is the best. A hit will go over.")
    if least + max(HALVES.values()) > TARGET:
        return _("⚠️ 7½ is the best. A hit can go over.")
    return _("7½ is the best. One hit is safe.")


def _progress(view: View) -> str:
    dealer = _("Dealer {number}/{total}", number=view.deals_done + 1, total=len(view.order))
    if view.cards_left is None:
        return dotted(dealer, _("running low"))
    return dotted(dealer, ngettext("{count} card", "{count} cards", view.cards_left))


def _leader(cast: Cast) -> str:
    best = cast.result().winners
    names = [cast.name(finish.seat) for finish in best if finish.seat is not None]
    return leaders(names, summary.score_text(best[0].score)) if best else ""


def _dealing_order(view: View, cast: Cast, *, with_cuts: bool) -> str:
    names = []
    for seat in [seat for seat in view.order if view.seats[seat].playing][:MAX_PLAYERS]:
        cut = view.seats[seat].cut if with_cuts else ()
        # Ten long tie-breaks would overflow the message, so only first cards get art.
        cards = [*map(cast.card, cut[:1]), *map(card_name, cut[1:6])]
        done = " ✓" if seat in view.order[: view.deals_done] else ""
        names.append(" ".join([*cards, cast.name(seat) + done + cast.status(seat)]))
    return stacked(*names) if with_cuts else small(labelled(_("Dealing order"), " → ".join(names)))


def _duel(view: View, duel: DuelView, cast: Cast) -> str:
    bet = _("bets {number}", number=duel.bet) if duel.bet else _("player")
    player, dealer = (
        stacked(dotted(cast.name(seat) + cast.status(seat), role), small(cast.backers(seat)))
        for seat, role in ((duel.player, bet), (view.dealer, _("dealer")))
    )
    if duel.showdown:
        positions = range(1, (view.cards_left or 0) + 1)
        laid = " ".join("👉" * (at == duel.picked) + cast.back(at) for at in positions)
        taken = _("{name} picked card {number}", name=cast.name(duel.player), number=duel.picked)
        caption = taken if duel.picked else _("One card each. The higher one wins.")
        return stacked(player, dealer, f"### {laid}", small(caption))
    showing = verdicts.worth(duel.face_up)
    if WILDS.isdisjoint(duel.face_up):
        # Translators: the face-up cards only. One more is hidden.
        showing = _("{total} showing", total=showing)
    return stacked(
        verdicts.side(cast, player, duel.face_up, showing, face_down=True),
        verdicts.side(cast, dealer, duel.dealer_cards, verdicts.worth(duel.dealer_cards)),
    )


def _decision(view: View, cast: Cast, turn: int) -> tuple[str, Rows]:
    duel, name = view.duel, cast.name(turn)
    if duel is None:
        return _dealing(view, name, cast)
    if duel.showdown and not duel.bet:
        return _("**{name}**, how much do you bet?", name=name), _bets(view.rules.bet_limit)
    if duel.showdown:
        free = [at for at in range(1, (view.cards_left or 0) + 1) if at != duel.picked]
        picks = in_rows([Choice(str(at), "pick", at, main=True) for at in free], width=5)
        return _("**{name}**, pick a card.", name=name), picks
    prompt = N_("**{name}**, hit or stand.") if duel.bet else N_("**{name}**, look and bet.")
    if view.phase == "dealer":
        theirs = Choice(_("{name}'s card", name=cast.label(duel.player)), SHOW_HAND)
        return _(prompt, name=name), ((*_hit_or_stand()[0], theirs),)
    return _(prompt, name=name), ((Choice(_("Look"), SHOW_HAND, main=True),),)


def _dealing(view: View, name: str, cast: Cast) -> tuple[str, Rows]:
    other = "" if view.next_player is None else cast.name(view.next_player)
    deal, lay = Choice(_("Deal"), "deal", main=True), Choice(_("Lay"), "lay", main=True)
    if view.may_deal and view.may_lay:
        cost = small(_("Too early costs {amount}.", amount=cast.price(1)))
        return stacked(_("**{name}**, six or fewer left? Lay.", name=name), cost), ((deal, lay),)
    if view.may_lay:
        return _("**{name}**, lay them out for {other}.", name=name, other=other), ((lay,),)
    return _("**{name}**, deal to {other}.", name=name, other=other), ((deal,),)


@cache
def _bets(limit: int) -> Rows:
    bets = range(1, limit + 1)
    return in_rows([Choice(str(sips), "bet", sips, main=True) for sips in bets], width=5)
