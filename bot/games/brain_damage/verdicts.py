"""Hands on the table, and how a finished one is told."""

from bot.games.brain_damage.deck import WILDS, signed, total, total_text
from bot.games.brain_damage.state import FinishedHand
from bot.games.cards import Cards, card_name, rank_of
from bot.games.display import Cast, labelled, small, stacked
from bot.games.events import NOT_THEIR_WIN
from bot.languages import N_, _

_REASONS = {
    "bust": N_("{loser} went over 7½."),
    "dealer bust": N_("{loser} went over 7½."),
    "charlie": N_("{winner} has five cards without going over 7½, which wins at once."),
    "lower total": N_("{winner} is closer to 7½."),
    "tie": N_("It is a tie, and the dealer wins a tie."),
    "showdown": N_("Showdown: {winner}'s is higher."),
}


def verdict(last: FinishedHand, cast: Cast) -> str:
    """Who drinks, why, both hands, and what it did to the score."""
    losers, winners = last.totals
    reason = _REASONS["tie" if losers == winners and last.ending == "showdown" else last.ending]
    return stacked(
        f"### {penalty(last.loser, last.ending, last.bet, cast)}",
        _(reason, loser=cast.name(last.loser), winner=cast.name(last.winner)),
        side(cast, cast.name(last.player), last.player_cards),
        side(cast, as_dealer(cast.name(last.dealer)), last.dealer_cards),
        halves_explained(last.player_cards + last.dealer_cards),
        small(_scored(last, cast)),
    )


def penalty(seat: int, reason: str, owed: int, cast: Cast) -> str:
    sips, _points = cast.booked(seat, reason, owed) or (0, 0)
    words = cast.penalty(seat, reason, owed).removesuffix(".")
    # The heading often wraps, and the amount must stay whole.
    words = words.replace(f" {owed} ", f" {owed}\N{NO-BREAK SPACE}")
    return f"🍺 {words}" if sips else words


def as_dealer(name: str) -> str:
    return _("{name} (dealer)", name=name)


def side(cast: Cast, who: str, cards: Cards) -> str:
    art = "".join(map(cast.art, cards))
    return f"{art} {labelled(who, adding_up(cards))}".strip()


def adding_up(cards: Cards) -> str:
    """Such as "3♦ + K♣ = 3½"."""
    names = " + ".join(map(card_name, cards))
    if WILDS.isdisjoint(cards):
        return f"{names} = {total_text(total(cards))}"
    return _(
        "{cards}, and the wild 10 makes that {total}", cards=names, total=total_text(total(cards))
    )


def showing(face_up: Cards) -> str:
    """The player's cards in a hand under way. Only they know their total."""
    names = " + ".join(map(card_name, face_up))
    if WILDS.isdisjoint(face_up):
        return _("{cards}, plus a hidden card", cards=adding_up(face_up))
    return _("{cards}, plus a hidden card. The wild 10 fills a hand up to 7½.", cards=names)


def halves_explained(cards: Cards) -> str:
    return small(_("J, Q and K count ½.")) if any(rank_of(card) in "JQK" for card in cards) else ""


def _scored(last: FinishedHand, cast: Cast) -> str:
    winner, loser = cast.name(last.winner), cast.name(last.loser)
    lost = f"{loser} {signed(-last.bet)}"
    if not last.scores_for_its_winner:
        why = _("{name} scores nothing, since this deck is a penalty.", name=winner)
        return labelled(_("Score for this hand"), f"{lost}. {why}")
    if any(line.key == NOT_THEIR_WIN for line in cast.news()):
        return labelled(_("Score for this hand"), lost)
    return labelled(_("Score for this hand"), f"{winner} {signed(last.bet)}, {lost}")
