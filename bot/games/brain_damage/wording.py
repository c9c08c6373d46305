"""Brain Damage on screen. The board has to teach the game as it goes."""

from bot.games.brain_damage import summary, verdicts
from bot.games.brain_damage.deck import HALVES, TARGET, WILDS, least_total, total, total_text
from bot.games.brain_damage.rules import CHARLIE_CARDS, LOST_BY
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
    in_rows,
    small,
    stacked,
)
from bot.languages import N_, _, ngettext

HOW_TO_PLAY = N_("""\
**Get closest to 7½ without going over.** Ace is 1; J, Q and K are ½. No 8s, 9s or red 10s. \
A black 10 is wild: it brings a hand up to 7½.
1. Everyone deals once. **Most hands won wins the game.**
2. See your card and **bet**. Then **Hit** for more, or **Stand**.
3. The dealer does the same, and wins a tie. The loser owes the bet.
4. Five cards, not over 7½, is a **Charlie**. It wins at once.
5. With six cards or fewer the dealer must **Lay** them out, and you each pick one.
6. Nobody leaves before they deal.""")

# The hands on the table show these, so they are news only when nothing came after them.
_ROUTINE = {
    f"braindamage.{name}"
    for name in (
        "cut",
        "deals_first",
        "dealt",
        "bet",
        "hit",
        "stood",
        "dealer_stood",
        "picked",
        "hands_shown",
    )
}


def scene(view: View, cast: Cast) -> Scene:
    if view.turn is None:
        return summary.scene(view, cast)
    headline, verdict_is_news = _headline(view, cast)
    last, duel = view.last, view.duel
    if duel:
        blocks = [_duel(view, duel, cast)]
        if last:
            # It stays through the next hand, since a computer deals that within two seconds.
            headline = (
                f"> {verdicts.verdict(last, cast)}. {verdicts.penalty(last, cast)}\n{headline}"
            )
    elif last:
        told = "" if verdict_is_news else f"{verdicts.verdict(last, cast)}. "
        blocks = [told + verdicts.penalty(last, cast), verdicts.hands_laid_out(last, cast)]
    else:
        blocks = [_dealing_order(view, cast, with_cuts=True)]
    prompt, rows = _decision(view, cast, view.turn)
    return Scene(
        subtitle=headline,
        blocks=tuple(blocks),
        prompt=prompt,
        rows=rows,
        opener=_("Pick a card") if view.phase == "pick" else _("Bet"),
        progress=_progress(view, cast),
    )


def details(view: View, cast: Cast) -> str:
    return stacked(bold(_("Dealing order")), _dealing_order(view, cast, with_cuts=False))


def hand(view: View, cast: Cast) -> Hand | None:
    duel = view.duel
    if duel is None or duel.hidden is None:
        return None
    cards = (duel.hidden, *duel.face_up)
    worth = total(cards)
    is_first_look = view.phase == "bet"
    heading = f"## {cast.card(duel.hidden)} · " + _("your total: {total}", total=total_text(worth))
    if is_first_look:
        heading = bold(
            _(
                "Your card is {card}, worth {total}.",
                card=card_name(duel.hidden),
                total=total_text(worth),
            )
        )
    rows = _hit_or_stand()
    if view.phase == "bet":
        advice, rows = _("Aim for 7½. How much do you bet?"), _bets(view)
    elif view.phase != "player":
        advice, rows = _("Now the dealer plays."), ()
    elif len(cards) == CHARLIE_CARDS - 1:
        advice = _("One more card, not over 7½, wins at once.")
    else:
        advice = _("Hit takes a card. Over 7½ loses.")
    if view.phase == "player" and worth == TARGET:
        advice = _on_the_target(least_total(cards))
        rows = ((Choice(_("Stand"), "stand", main=True), Choice(_("Hit anyway"), "hit")),)
    wild = verdicts.wild_rule(() if WILDS.intersection(duel.face_up) else cards)
    return Hand(duel.hidden, stacked(heading, advice, wild), rows, large=is_first_look and not wild)


def _hit_or_stand() -> Rows:
    return ((Choice(_("Hit"), "hit", main=True), Choice(_("Stand"), "stand", main=True)),)


def _on_the_target(least: int) -> str:
    if least == TARGET:
        return _("⚠️ 7½ is the best. A hit will go over.")
    if least + max(HALVES.values()) > TARGET:
        return _("⚠️ 7½ is the best. A hit can go over.")
    return _("7½ is the best. One hit is safe.")


def _progress(view: View, cast: Cast) -> str:
    parts = [_("dealer {number} of {total}", number=view.deals_done + 1, total=len(view.order))]
    if view.rules.hands_per_dealer:
        parts.append(
            _(
                "hand {number} of {total}",
                number=view.hands_dealt + 1,
                total=view.rules.hands_per_dealer,
            )
        )
    if view.cards_left is None:
        parts.append(_("deck running low"))
    else:
        parts.append(ngettext("{count} card", "{count} cards", view.cards_left))
    is_last = (
        view.duel is None
        or view.duel.showdown
        or view.hands_dealt + 1 == view.rules.hands_per_dealer
    )
    if not is_last and view.next_player is not None:
        parts.append(_("next: {name}", name=cast.name(view.next_player)))
    return " · ".join(parts)


def _headline(view: View, cast: Cast) -> tuple[str, bool]:
    """The newest event, under whatever else was notable. And whether it is a hand's verdict."""
    if not (news := cast.news()):
        return "", False
    *earlier, newest = news
    is_verdict = newest.key in LOST_BY.values()
    words = verdicts.verdict(view.last, cast) if view.last and is_verdict else newest.words
    routine = (*_ROUTINE, *LOST_BY.values())
    notable = [f"**{line.words}**" for line in earlier if line.key not in routine]
    return stacked(f"### {words}", *notable), is_verdict


def _dealing_order(view: View, cast: Cast, *, with_cuts: bool) -> str:
    names = []
    for seat in [seat for seat in view.order if view.seats[seat].playing][:MAX_PLAYERS]:
        cut = view.seats[seat].cut if with_cuts else ()
        # Ten long tie-breaks would overflow the message, so only first cards get art.
        cards = [*map(cast.card, cut[:1]), *map(card_name, cut[1:6])]
        done = " ✓" if seat in view.order[: view.deals_done] else ""
        names.append(" ".join([*cards, cast.name(seat) + done + cast.badge(seat)]))
    return stacked(*names) if with_cuts else f"-# {' → '.join(names)}"


def _duel(view: View, duel: DuelView, cast: Cast) -> str:
    player, dealer = (
        f"{cast.name(seat)}{cast.badge(seat)} {cast.backers(seat)}".strip()
        for seat in (duel.player, view.dealer)
    )
    role, dealers = _("player"), f"{dealer} · " + _("dealer")
    if duel.showdown:
        laid = " ".join([cast.back()] * (view.cards_left or 0))
        rule = small(_("One card each. The higher one wins."))
        return stacked(laid, f"{player} · {role}", dealers, rule)

    players = f"{player} · " + (_("bet {number}", number=duel.bet) if duel.bet else role)
    if WILDS.intersection(duel.face_up):
        players += " · " + _("has **{total}**", total=total_text(TARGET))
    elif duel.face_up:
        # Translators: the face-up cards only. One more is hidden.
        players += " · " + _("shows **{total}**", total=total_text(total(duel.face_up)))
    if duel.dealer_cards:
        dealers += " · " + _("has **{total}**", total=total_text(total(duel.dealer_cards)))
    return stacked(
        verdicts.side(cast, players, duel.face_up, face_down=True),
        verdicts.side(cast, dealers, duel.dealer_cards, face_down=not duel.dealer_cards),
        verdicts.wild_rule(duel.face_up + duel.dealer_cards),
    )


def _decision(view: View, cast: Cast, turn: int) -> tuple[str, Rows]:
    duel, name = view.duel, cast.name(turn)
    if duel is None:
        return _dealing(view, name, cast)
    if duel.showdown and not duel.bet:
        return _("**{name}**, how much do you bet?", name=name), _bets(view)
    if duel.showdown:
        free = [at for at in range(1, (view.cards_left or 0) + 1) if at != duel.picked]
        picks = in_rows([Choice(str(at), "pick", at, main=True) for at in free], width=5)
        return _("**{name}**, pick a card. The bet is {number}.", name=name, number=duel.bet), picks
    if view.phase == "dealer":
        return _("**{name}**, hit or stand. You win a tie.", name=name), _hit_or_stand()
    prompt = N_("**{name}**, hit or stand.") if duel.bet else N_("**{name}**, look and bet.")
    return _(prompt, name=name), ((Choice(_("Look"), SHOW_HAND, main=True),),)


def _dealing(view: View, name: str, cast: Cast) -> tuple[str, Rows]:
    other = "" if view.next_player is None else cast.name(view.next_player)
    deal, lay = Choice(_("Deal"), "deal", main=True), Choice(_("Lay"), "lay", main=True)
    if view.may_deal and view.may_lay:
        trap = _(
            "Six cards or fewer left? Lay, or you must deal a whole new deck. Laying too early"
            " costs {amount}.",
            amount=cast.price(1),
        )
        prompt = _("**{name}**, deal to {other}, or lay.", name=name, other=other)
        return stacked(small(trap), prompt), ((deal, lay),)
    if view.may_lay:
        return _("**{name}**, lay them out for {other}.", name=name, other=other), ((lay,),)
    return _("**{name}**, deal to {other}.", name=name, other=other), ((deal,),)


def _bets(view: View) -> Rows:
    bets = range(1, view.rules.bet_limit + 1)
    return in_rows([Choice(str(sips), "bet", sips, main=True) for sips in bets], width=5)
