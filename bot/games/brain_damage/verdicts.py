"""How a finished hand of Brain Damage is told."""

from bot.games.brain_damage.deck import WILDS, total, total_text
from bot.games.brain_damage.state import FinishedHand
from bot.games.cards import Cards, card_name
from bot.games.display import Cast, small, stacked
from bot.languages import N_, _

_BUST = N_("{winner} wins: {loser} went over 7½")
_HIGHER = N_("{winner} beats {loser}, {high} to {low}")
_VERDICTS = {
    "bust": _BUST,
    "dealer bust": _BUST,
    "charlie": N_("{winner} wins with a Charlie: five cards, not over 7½"),
    "tie": N_("{winner} wins: the dealer takes a tie"),
}


def verdict(last: FinishedHand, cast: Cast) -> str:
    low, high = last.totals
    sentence = _VERDICTS.get(last.ending, _VERDICTS["tie"] if low == high else _HIGHER)
    winner, loser = cast.name(last.winner), cast.name(last.loser)
    return _(sentence, winner=winner, loser=loser, high=total_text(high), low=total_text(low))


def penalty(last: FinishedHand, cast: Cast) -> str:
    return f"{cast.penalty(last.loser, last.ending, last.bet)} {cast.called_it()}".strip()


def hands_laid_out(last: FinishedHand, cast: Cast) -> str:
    sides = [
        side(
            cast,
            _("{name} had **{total}**", name=cast.name(seat), total=total_text(total(cards))),
            cards,
        )
        for seat, cards in _sides(last)
    ]
    return stacked(*sides, wild_rule(last.player_cards + last.dealer_cards))


def with_cards(last: FinishedHand, cast: Cast) -> str:
    """The whole result as a paragraph, with the winner's cards first."""
    sides = sorted(_sides(last), key=lambda each: each[0] == last.loser)
    winners, losers = (" ".join(map(card_name, cards)) for _seat, cards in sides)
    both = _("{cards} against {other_cards}", cards=winners, other_cards=losers)
    return f"{verdict(last, cast)} ({both}). {penalty(last, cast)}"


def side(cast: Cast, caption: str, cards: Cards, *, face_down: bool = False) -> str:
    shown = " ".join([cast.back()] * face_down + [cast.card(card) for card in cards])
    if not cards:
        return f"{shown} {caption}"
    # A long hand is drawn smaller, to stay on one line.
    return f"{caption}\n{'## ' if len(cards) <= 3 else ''}{shown}"


def wild_rule(cards: Cards) -> str:
    return "" if WILDS.isdisjoint(cards) else small(_("A black 10 is wild: it fills a hand to 7½."))


def _sides(last: FinishedHand) -> tuple[tuple[int, Cards], ...]:
    return (last.player, last.player_cards), (last.dealer, last.dealer_cards)
