"""A game of Brain Damage at one moment, and the questions that can be asked of it."""

from dataclasses import dataclass
from typing import Literal

from bot.games.brain_damage.deck import total
from bot.games.cards import Cards

SHORT_DECK = 6
RUNNING_LOW = 12

Phase = Literal["deal", "bet", "player", "dealer", "pick", "over"]
Ending = Literal["bust", "charlie", "dealer bust", "lower total", "tie", "showdown"]


@dataclass(frozen=True, slots=True)
class HouseRules:
    bet_limit: int
    short_deck_trap: bool
    hands_per_dealer: int


@dataclass(frozen=True, slots=True)
class Seat:
    cut: Cards = ()
    playing: bool = True
    wins: int = 0
    sips: int = 0


@dataclass(frozen=True, slots=True)
class Duel:
    """The hand in play. Each side's first card is the one dealt face down."""

    player: int
    player_cards: Cards = ()
    dealer_cards: Cards = ()
    bet: int = 0
    showdown: bool = False
    picked: int = 0
    """In a showdown, the position of the player's card."""


@dataclass(frozen=True, slots=True)
class FinishedHand:
    dealer: int
    player: int
    dealer_cards: Cards
    player_cards: Cards
    bet: int
    loser: int
    ending: Ending
    is_from_the_trap: bool = False
    """It was dealt from the extra deck that the trap brought."""

    @property
    def scores_for_its_winner(self) -> bool:
        """The trap's deck earns its dealer nothing."""
        return not (self.is_from_the_trap and self.winner == self.dealer)

    @property
    def winner(self) -> int:
        return self.dealer if self.loser == self.player else self.player

    @property
    def totals(self) -> tuple[int, int]:
        """The loser's and the winner's, in halves."""
        players, dealers = total(self.player_cards), total(self.dealer_cards)
        return (players, dealers) if self.loser == self.player else (dealers, players)


@dataclass(frozen=True, slots=True)
class Deal:
    """One dealer's time with the deck."""

    deck: Cards
    faced: int
    """The last seat played against; at first the dealer's own."""
    spent: Cards = ()
    hands: int = 0
    trap_sprung: bool = False
    laid_early: bool = False
    ran_out: bool = False


@dataclass(frozen=True, slots=True)
class State:
    rules: HouseRules
    seats: tuple[Seat, ...]
    order: tuple[int, ...]
    """The seats from first dealer to last."""
    deal: Deal
    deals_done: int = 0
    phase: Phase = "deal"
    duel: Duel | None = None
    last: FinishedHand | None = None

    @property
    def dealer(self) -> int:
        return self.order[self.deals_done]

    @property
    def trap_armed(self) -> bool:
        return self.rules.short_deck_trap and not self.deal.trap_sprung

    @property
    def count_hidden(self) -> bool:
        return self.trap_armed and len(self.deal.deck) <= RUNNING_LOW

    def next_player(self) -> int | None:
        """Whom the dealer faces in the next hand to be dealt."""
        count = len(self.seats)
        seats = ((self.deal.faced + offset) % count for offset in range(1, count + 1))
        return next((at for at in seats if at != self.dealer and self.seats[at].playing), None)


def hand_score(state: State) -> dict[int, int]:
    """The bet goes from loser to winner."""
    last = state.last
    assert last, "a hand has just been won"
    if not last.scores_for_its_winner:
        return {last.loser: -last.bet}
    return {last.winner: last.bet, last.loser: -last.bet}


def waiting_on(state: State) -> int | None:
    if state.phase == "over":
        return None
    duel = state.duel
    if duel is None or state.phase == "dealer" or duel.picked:
        return state.dealer
    return duel.player
