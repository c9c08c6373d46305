"""Golf's badges and awards."""

from bot.games.cards import suit_of
from bot.games.events import Feat
from bot.games.golf.rules import BEST_HAND, State, totals
from bot.games.honours import Award, Badge

__all__: list[str] = []

_EAGLE = 6
BADGES = (
    Badge("eagle", "Eagle", f"a hand of {_EAGLE} or less"),
    Badge("called_it", "Called It", "won a hole that you called"),
    Badge("photo_finish", "Photo Finish", "won a hole by 1"),
    Badge("blind_luck", "Blind Luck", "won with 3 cards unseen"),
    Badge("flush", "Flush", "ended on four of a suit"),
)
AWARDS = (
    Award(BEST_HAND, "Best hand", "lowest", "just {}"),
    Award("winning_call", "Boldest call", "highest", "won on {}", least=12),
    Award("losing_call", "Worst call", "highest", "lost by {}", least=3),
)


def honours(state: State) -> list[Feat]:
    scores = totals(state)
    lowest, second = sorted(scores)[:2]
    feats = []
    for seat, (player, total) in enumerate(zip(state.seats, scores, strict=True)):
        won = total == lowest
        earned = {
            "eagle": total <= _EAGLE,
            "called_it": won and seat == state.caller,
            "photo_finish": won and second - lowest == 1,
            "blind_luck": won and player.origins.count("dealt") >= 3,
            "flush": len(set(map(suit_of, player.cards))) == 1,
        }
        feats += [Feat(seat, badge) for badge, is_earned in earned.items() if is_earned]
        if seat == state.caller:
            call = ("winning_call", total) if won else ("losing_call", total - lowest)
            feats.append(Feat(seat, *call))
    return feats
