"""Golf's badges and awards, and the pick that guests can make."""

from bot.games.cards import suit_of
from bot.games.contract import Contest, between_everyone
from bot.games.events import Feat
from bot.games.golf.rules import BEST_HAND, State, numbers, totals
from bot.games.honours import Award, Badge
from bot.languages import N_

_EAGLE = 6
BADGES = (
    Badge("eagle", N_("Eagle"), N_("a hand of 6 or less")),
    Badge("called_it", N_("Called It"), N_("won a hole that you called")),
    Badge("photo_finish", N_("Photo Finish"), N_("won a hole by 1")),
    Badge("blind_luck", N_("Blind Luck"), N_("won with 3 cards unseen")),
    Badge("flush", N_("Flush"), N_("ended on four of a suit")),
)
AWARDS = (
    Award(BEST_HAND, N_("Best hand"), "lowest", N_("{names}, with a total of {number}"), most=20),
    Award(
        "winning_call",
        N_("Boldest call"),
        "highest",
        N_("{names}, called and won on {number}"),
        least=12,
    ),
    Award(
        "losing_call",
        N_("Worst call"),
        "highest",
        N_("{names}, called and lost by {number}"),
        least=3,
    ),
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
            call = (
                ("winning_call", total) if won else ("losing_call", numbers(state)[seat] - lowest)
            )
            feats.append(Feat(seat, *call))
    return feats


def contest(state: State) -> Contest:
    return between_everyone(len(state.seats), is_open=not state.is_ending)
