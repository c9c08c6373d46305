"""Hands on the table, and how a finished one is told."""

from bot.games.brain_damage.deck import TARGET, WILDS, signed, total, total_text
from bot.games.brain_damage.state import FinishedHand
from bot.games.cards import Cards, card_name
from bot.games.display import Cast, bold, dotted, labelled, small, stacked
from bot.games.events import NOT_THEIR_WIN
from bot.languages import N_, _

# Translators: beside the winner's name.
_REASONS = {
    "charlie": N_("five card Charlie"),
    "tie": N_("takes the tie"),
    "lower total": N_("higher total"),
    "showdown": N_("higher card"),
}


def penalty(last: FinishedHand, cast: Cast) -> str:
    sips, _points = cast.booked(last.loser, last.ending, last.bet) or (0, 0)
    words = cast.penalty(last.loser, last.ending, last.bet).removesuffix(".")
    # The heading often wraps, and the amount must stay whole.
    return "🍺 " * bool(sips) + words.replace(f" {last.bet} ", f" {last.bet}\N{NO-BREAK SPACE}")


def hands_laid_out(last: FinishedHand, cast: Cast) -> str:
    low, high = last.totals
    reason = _REASONS.get("tie" if low == high and last.ending == "showdown" else last.ending)
    winner = dotted(bold(cast.name(last.winner)), _(reason) if reason else "")
    loser = dotted(cast.name(last.loser), _("over 7½") if low > TARGET else "")
    return stacked(
        *(
            side(cast, winner if seat == last.winner else loser, cards, worth(cards))
            for seat, cards in _sides(last)
        ),
        small(_scored(last, cast)),
        small(cast.called_it()),
    )


def in_brief(last: FinishedHand, cast: Cast) -> str:
    """For the last hand of a game, with the winner's cards first."""
    sides = sorted(_sides(last), key=lambda each: each[0] == last.loser)
    winners, losers = (" ".join(map(card_name, cards)) for _seat, cards in sides)
    both = _("{cards} against {other_cards}", cards=winners, other_cards=losers)
    return stacked(f"## {penalty(last, cast)}", small(both))


def side(cast: Cast, who: str, cards: Cards, note: str, *, face_down: bool = False) -> str:
    if not cards:
        return f"{cast.back()} {who}"
    names, art = " ".join(map(card_name, cards)), "".join(map(cast.art, cards))
    caption = small(dotted(names if art else "", note))
    return stacked(who, f"### {cast.back() * face_down}{art or names}", caption)


def worth(cards: Cards) -> str:
    # Translators: a black 10 has filled the hand up.
    return dotted(total_text(total(cards)), "" if WILDS.isdisjoint(cards) else _("wild"))


def _scored(last: FinishedHand, cast: Cast) -> str:
    winner, loser = cast.name(last.winner), cast.name(last.loser)
    lost = f"{loser} {signed(-last.bet)}"
    if last.is_from_the_trap and last.winner == last.dealer:
        why = _("{name} scores nothing from the trap's deck.", name=winner)
        return labelled(_("Score"), f"{lost}. {why}")
    if any(line.key == NOT_THEIR_WIN for line in cast.news()):
        return labelled(_("Score"), lost)
    return labelled(_("Score"), f"{winner} {signed(last.bet)}, {lost}")


def _sides(last: FinishedHand) -> tuple[tuple[int, Cards], ...]:
    return (last.player, last.player_cards), (last.dealer, last.dealer_cards)
