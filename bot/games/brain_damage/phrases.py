"""Brain Damage's events and refusals in words."""

from functools import partial

from bot.games.brain_damage.deck import total_text
from bot.games.brain_damage.rules import LOST_BY
from bot.games.brain_damage.state import Ending
from bot.games.events import Fact, ref
from bot.games.phrases import Phrases

__all__: list[str] = []


def why_lost(ending: Ending, losers: int, winners: int) -> str:
    """The two totals are in halves."""
    if ending == "charlie":
        return "a five card Charlie beats everything"
    if ending in ("bust", "dealer bust"):
        return f"bust with {total_text(losers)}"
    lower = "the lower card loses" if ending == "showdown" else "the lower total loses"
    rule = "ties go to the dealer" if losers == winners else lower
    return f"{total_text(losers)} against {total_text(winners)}: {rule}"


def _loss(ending: Ending, lost: Fact) -> str:
    return f"{ref(lost.seats[0])} {{owes}} ({why_lost(ending, *lost.numbers)})"


def _hands_shown(shown: Fact) -> str:
    """The number says how many of the cards are the first seat's."""
    hands = shown.cards[: shown.numbers[0]], shown.cards[shown.numbers[0] :]
    return ", ".join(
        f"{ref(seat)} had {' '.join(map(ref, cards))}"
        for seat, cards in zip(shown.seats, hands, strict=True)
    )


PHRASES: Phrases = {
    "braindamage.cut": "{name} cut {cards}",
    "braindamage.deals_first": "{name} drew highest and deals first",
    "braindamage.joined": "{name} joined and deals last",
    "braindamage.left": "{name} left",
    "braindamage.trap": "The trap! {name} dealt with only {number} left,"
    " and deals a whole new deck",
    "braindamage.dealt": "{name} dealt to {other}",
    "braindamage.laid": "{name} laid the last {number} cards for a showdown",
    "braindamage.laid_early": "{name} laid too early and {owes}",
    "braindamage.bet": "{name} bet {number}",
    "braindamage.ran_out": "The deck ran out, so the played cards were shuffled for this hand",
    "braindamage.hit": "{name} hit and got {card}",
    "braindamage.stood": "{name} stands; {other} turns up {card}",
    "braindamage.dealer_stood": "{name} stands",
    "braindamage.picked": "{name} picked card {number}",
    "braindamage.hands_shown": _hands_shown,
    **{key: partial(_loss, ending) for ending, key in LOST_BY.items()},
    "braindamage.all_dealt": "Everyone has dealt",
    "braindamage.deck_passes": "The deck passes to {name}",
    "braindamage.over": "This game is over. Tap **Rematch** to play another.",
    "braindamage.no_such_seat": "That seat is not in the game.",
    "braindamage.no_such_move": "Brain Damage has no such move.",
    "braindamage.not_your_turn": "It's {name}'s move. The board will say when you're up.",
    "braindamage.awaits_deal": "There's no hand in play. Deal one first.",
    "braindamage.awaits_bet": "The bet comes first. Choose how much.",
    "braindamage.awaits_player": "Your bet is in. Now hit or stand.",
    "braindamage.awaits_dealer": "Finish this hand first: hit or stand.",
    "braindamage.awaits_pick": "It's the showdown. Pick one of the cards on the table.",
    "braindamage.full": "Ten are playing already. Join when a seat comes free.",
    "braindamage.wrong_seat": "A latecomer takes the new last seat, number {number}.",
    "braindamage.not_dealt_yet": "In Brain Damage nobody leaves until their own deal is over.",
    "braindamage.in_own_hand": "In Brain Damage nobody leaves in the middle of their own hand.",
    "braindamage.must_lay": "Six cards or fewer are left. Tap **Lay** for the showdown.",
    "braindamage.must_deal": "More than six cards are left. Tap **Deal**.",
    "braindamage.bad_bet": "Bet from 1 to {number} at this table.",
    "braindamage.bad_pick": "Pick a card from 1 to {number}.",
    "braindamage.card_taken": "{name} has card {number}. Pick another.",
}
