"""Brain Damage on screen. The board has to teach the game as it goes."""

from bot.games.brain_damage import summary, verdicts
from bot.games.brain_damage.deck import (
    HALVES,
    TARGET,
    WILDS,
    least_total,
    signed,
    total,
    total_text,
)
from bot.games.brain_damage.rules import CHARLIE_CARDS, EARLY_LAY, LOST_BY
from bot.games.brain_damage.view import DuelView, View
from bot.games.cards import card_name
from bot.games.contract import MAX_PLAYERS
from bot.games.display import (
    SHOW_HAND,
    Cast,
    Choice,
    Hand,
    Large,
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

# The table itself shows these.
_ROUTINE = {
    *(f"braindamage.{name}" for name in ("cut", "dealt", "bet", "hit", "stood", "dealer_stood")),
    *(f"braindamage.{name}" for name in ("picked", "hands_shown", "laid", "deals_first")),
    *LOST_BY.values(),
}


def scene(view: View, cast: Cast) -> Scene:
    if view.turn is None:
        return summary.scene(view, cast)
    prompt, rows = _decision(view, cast, view.turn)
    openers = {"pick": _("Take a card"), "bet": _("Bet")}
    return Scene(
        subtitle="",
        blocks=_what_happened(view, cast),
        prompt=prompt,
        rows=rows,
        opener=openers.get(view.phase, ""),
        progress=_progress(view),
        standing="" if view.duel else _leader(cast),
    )


def _what_happened(view: View, cast: Cast) -> tuple[str | Large, ...]:
    news, keys = cast.notable(_ROUTINE), [line.key for line in cast.news()]
    if view.duel:
        return news, *_duel(view, view.duel, cast)
    if "braindamage.laid_early" in keys:
        why = _(
            "{name} tried to end the deal with a showdown. That needs six cards or fewer in the"
            " deck, and it has more.",
            name=cast.name(view.dealer),
        )
        return f"### {verdicts.penalty(view.dealer, EARLY_LAY, 1, cast)}", why
    if "braindamage.trap" in keys:
        return tuple(line.words for line in cast.news(_ROUTINE))  # Too long for bold print.
    if view.last:
        return verdicts.verdict(view.last, cast), news
    return _the_cut(view, cast), news


def details(view: View, cast: Cast) -> str:
    order = [
        cast.name(seat) + cast.status(seat) for seat in view.order[view.deals_done :][:MAX_PLAYERS]
    ]
    scores = [
        f"{cast.name(finish.seat)} {signed(finish.score)}"
        for finish in cast.result().finishes[:MAX_PLAYERS]
        if finish.seat is not None
    ]
    return stacked(
        small(labelled(_("Still to deal"), ", ".join(order))),
        small(labelled(_("Scores"), ", ".join(scores))),
    )


def hand(view: View, cast: Cast) -> Hand | None:
    duel = view.duel
    if duel is None or duel.hidden is None:
        return None
    cards, hidden = (duel.hidden, *duel.face_up), card_name(duel.hidden)
    worth = total(cards)
    if view.phase == "bet":
        words = N_(
            "**Your hidden card is {card}, worth {total}.** Bet, then take cards to get close to"
            " 7½."
        )
        if duel.hidden in WILDS:
            words = N_("**Your hidden card is {card}.** It is wild, so you have 7½, the best.")
        words = _(words, card=hidden, total=total_text(worth))
        return Hand(duel.hidden, words, _bets(view, cast))
    heading = _(
        "**You have {total}**, with your hidden {card}.", total=total_text(worth), card=hidden
    )
    advice, rows = _("Hit takes another card. Over 7½ loses."), _hit_or_stand()
    if view.phase != "player":
        advice, rows = _("You stood. Now the dealer plays."), ()
    elif worth == TARGET:
        advice = _on_the_target(least_total(cards))
        rows = ((Choice(_("Stand"), "stand", main=True), Choice(_("Hit anyway"), "hit")),)
    elif len(cards) == CHARLIE_CARDS - 1:
        advice = _("A fifth card wins at once, unless it takes you over 7½.")
    return Hand(duel.hidden, stacked(heading, small(advice)), rows, large=False)


def _hit_or_stand() -> Rows:
    return ((Choice(_("Hit"), "hit", main=True), Choice(_("Stand"), "stand", main=True)),)


def _on_the_target(least: int) -> str:
    if least == TARGET:
        return _("⚠️ 7½ is the best. A hit will go over.")
    if least + max(HALVES.values()) > TARGET:
        return _("⚠️ 7½ is the best. A hit can go over.")
    return _("7½ is the best. One hit is safe.")


def _progress(view: View) -> str:
    dealer = _("Dealer {number} of {total}", number=view.deals_done + 1, total=len(view.order))
    if view.cards_left is None:
        return dotted(dealer, _("the deck is low"))
    left = ngettext("{count} card in the deck", "{count} cards in the deck", view.cards_left)
    return dotted(dealer, left)


def _leader(cast: Cast) -> str:
    best = cast.result().winners
    names = [cast.name(finish.seat) for finish in best if finish.seat is not None]
    return leaders(names, summary.score_text(best[0].score)) if best else ""


def _the_cut(view: View, cast: Cast) -> str:
    seats = [seat for seat in view.order if view.seats[seat].playing][:MAX_PLAYERS]
    lines = [bold(_("Everyone drew a card. They deal in this order, highest first."))]
    for place, seat in enumerate(seats, 1):
        cut, name = view.seats[seat].cut, cast.name(seat) + cast.status(seat)
        # A tie can go on for so long that its cards would overflow the message.
        cards = ", ".join(map(card_name, cut[:6])) or _("came late")
        art = "".join(map(cast.art, cut[:1]))
        lines.append(f"{place}\\. {art} {dotted(name, cards)}")
    lines.append(small(_("A black 10 is wild, and highest. An ace is 1, and J, Q and K are ½.")))
    if any(view.seats[seat].cut[1:] for seat in seats):
        lines.append(small(_("Those with equal values drew a second card to break the tie.")))
    return stacked(*lines)


def _duel(view: View, duel: DuelView, cast: Cast) -> tuple[str | Large, ...]:
    role = _("bets {amount}", amount=cast.price(duel.bet)) if duel.bet else _("player")
    player = dotted(cast.name(duel.player) + cast.status(duel.player), role)
    dealer = verdicts.as_dealer(cast.name(view.dealer) + cast.status(view.dealer))
    if duel.showdown:
        return _showdown(view, duel, cast), player, dealer
    shown = verdicts.showing(duel.face_up) if duel.face_up else _("One hidden card")
    players_side = stacked(
        f"{cast.back()}{''.join(map(cast.art, duel.face_up))} {player}", small(shown)
    )
    if view.phase == "dealer":
        dealers_side = verdicts.side(cast, dealer, duel.dealer_cards)
    else:
        dealers_side = f"{cast.back()} {dealer}"
    return players_side, dealers_side, _latest_card(view, duel, cast)


def _latest_card(view: View, duel: DuelView, cast: Cast) -> str | Large:
    player, dealer = cast.name(duel.player), cast.name(view.dealer)
    if view.phase == "dealer":
        card = duel.dealer_cards[-1]
        words = N_("{other} stood. {name} turned up {card}.")
        if duel.dealer_cards[1:]:
            words = N_("{name} hit, and got {card}.")
        return Large(card, _(words, name=dealer, other=player, card=card_name(card)))
    if duel.face_up:
        card = duel.face_up[-1]
        return Large(card, _("{name} hit, and got {card}.", name=player, card=card_name(card)))
    return ""


def _showdown(view: View, duel: DuelView, cast: Cast) -> str:
    laid = " ".join(cast.back(position) for position in _free_cards(view, duel))
    words = _("**Showdown** with the deck's last cards. Each takes one, and the higher wins.")
    taken = _("{name} took card {number}.", name=cast.name(duel.player), number=duel.picked)
    return stacked(words, laid, taken if duel.picked else "")


def _free_cards(view: View, duel: DuelView) -> list[int]:
    return [at for at in range(1, (view.cards_left or 0) + 1) if at != duel.picked]


def _decision(view: View, cast: Cast, turn: int) -> tuple[str, Rows]:
    duel, name = view.duel, cast.name(turn)
    if duel is None:
        return _dealing(view, name, cast)
    if duel.showdown and not duel.bet:
        return _("**{name}**, bet first. The loser owes the bet.", name=name), _bets(view, cast)
    if duel.showdown:
        cards = [
            Choice(_("Card {number}", number=at), "pick", at, main=True)
            for at in _free_cards(view, duel)
        ]
        return _("**{name}**, take a card.", name=name), in_rows(cards, width=3)
    if view.phase == "dealer":
        prompt = _("**{name}**, hit or stand.", name=name)
        return stacked(
            prompt,
            small(
                _(
                    "Hit takes a card, and Stand ends the hand. Closest to 7½ wins, and over 7½"
                    " loses."
                )
            ),
        ), _hit_or_stand()
    prompt = N_("**{name}**, hit or stand.") if duel.bet else N_("**{name}**, look and bet.")
    return _(prompt, name=name), ((Choice(_("My card"), SHOW_HAND, main=True),),)


def _dealing(view: View, name: str, cast: Cast) -> tuple[str, Rows]:
    other = "" if view.next_player is None else cast.name(view.next_player)
    deal, lay = Choice(_("Deal"), "deal", main=True), Choice(_("Showdown"), "lay", main=True)
    if view.may_deal and view.may_lay:
        asked = _(
            "**{name}**, the deck's count is now hidden. Think six or fewer are left? End your"
            " deal with a **Showdown**. If not, **Deal**.",
            name=name,
        )
        cost = _("Too early costs {amount}; too late, dealing a new deck.", amount=cast.price(1))
        return stacked(asked, small(cost)), ((deal, lay),)
    if view.may_lay:
        words = N_("**{name}**, six or fewer are left. Start the showdown with {other}.")
        return _(words, name=name, other=other), ((lay,),)
    return _("**{name}**, deal to {other}.", name=name, other=other), ((deal,),)


def _bets(view: View, cast: Cast) -> Rows:
    bets = [
        Choice(_("Bet {amount}", amount=cast.price(sips)), "bet", sips, main=True)
        for sips in range(1, view.rules.bet_limit + 1)
    ]
    return in_rows(bets, width=5)
