"""Brain Damage's badges and awards, and the hands that others can back."""

from bot.games.brain_damage.deck import TARGET, WILDS
from bot.games.brain_damage.rules import CHARLIES
from bot.games.brain_damage.state import State
from bot.games.contract import Contest
from bot.games.events import Feat
from bot.games.honours import Award, Badge
from bot.languages import N_

_BLUFF = 4  # In halves.
BADGES = (
    Badge("charlie", N_("Charlie"), N_("five cards, not over 7½")),
    Badge("bullseye", N_("Bullseye"), N_("won on 7½ with no wild")),
    Badge("poker_face", N_("Poker Face"), N_("stood on 2 or less, and won")),
    Badge("last_card", N_("Last Card"), N_("won a showdown")),
)
AWARDS = (Award(CHARLIES, N_("Five-card wins"), "sum", "{names}, {number}"),)


def honours(state: State) -> list[Feat]:
    last = state.last
    assert last, "a hand has just been won"
    as_player, worth = last.winner == last.player, last.totals[1]
    cards = last.player_cards if as_player else last.dealer_cards
    earned = {
        "charlie": last.ending == "charlie",
        "bullseye": worth == TARGET and WILDS.isdisjoint(cards),
        "poker_face": as_player and worth <= _BLUFF and last.ending != "showdown",
        "last_card": last.ending == "showdown",
    }
    return [Feat(last.winner, badge) for badge, is_earned in earned.items() if is_earned]


def contest(state: State) -> Contest | None:
    duel = state.duel
    if duel is None:
        return None
    has_acted = state.phase == "dealer" or duel.picked > 0
    hands_played = sum(seat.wins for seat in state.seats)
    return Contest(hands_played, {"player": duel.player, "dealer": state.dealer}, not has_acted)
