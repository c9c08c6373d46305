"""Brain Damage's events and refusals in words."""

from functools import partial

from bot.games.brain_damage.deck import total_text
from bot.games.brain_damage.rules import LOST_BY
from bot.games.brain_damage.state import Ending
from bot.games.events import Fact, ref
from bot.games.phrases import OWES, Phrases
from bot.languages import N_, ngettext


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
    return f"{ref(lost.seats[0])} owes {OWES} ({why_lost(ending, *lost.numbers)})"


def _hands_shown(shown: Fact) -> str:
    """The number says how many of the cards are the first seat's."""
    hands = shown.cards[: shown.numbers[0]], shown.cards[shown.numbers[0] :]
    return ", ".join(
        f"{ref(seat)} had {' '.join(map(ref, cards))}"
        for seat, cards in zip(shown.seats, hands, strict=True)
    )


def _laid(laid: Fact) -> str:
    return ngettext(
        "{name} laid the last {count} card for a showdown",
        "{name} laid the last {count} cards for a showdown",
        laid.numbers[0],
        name=ref(laid.seats[0]),
    )


PHRASES: Phrases = {
    # The board shows these as cards and verdicts. Only a replay tells them, in English.
    "braindamage.cut": "{name} cut {cards}",
    "braindamage.hands_shown": _hands_shown,
    **{key: partial(_loss, ending) for ending, key in LOST_BY.items()},
    # News.
    "braindamage.deals_first": "{name} drew highest and deals first",
    "braindamage.joined": N_("{name} joined, and deals last."),
    "braindamage.you_joined": N_("You're in. You deal last."),
    "braindamage.left": N_("{name} left."),
    "braindamage.trap": N_(
        "The trap! With six cards or fewer, a dealer must end their deal with a showdown."
        " {name} dealt with only {number} left, so must deal a whole new deck, and scores nothing"
        " for wins from it."
    ),
    "braindamage.dealt": N_("{name} dealt to {other}"),
    "braindamage.laid": _laid,
    "braindamage.laid_early": N_("{name} laid too early: {amount}"),
    "braindamage.bet": N_("{name} bet {number}"),
    "braindamage.ran_out": N_("The deck ran out, and was reshuffled."),
    "braindamage.hit": N_("{name} hit and got {card}"),
    "braindamage.stood": N_("{name} stands; {other} turns up {card}"),
    "braindamage.dealer_stood": N_("{name} stands"),
    "braindamage.picked": N_("{name} picked card {number}"),
    "braindamage.all_dealt": N_("Everyone has dealt"),
    "braindamage.deck_passes": N_("That deal is over. {name} deals next, from a new deck."),
    # What a drink was for.
    **{f"braindamage.for.{ending}": N_("a lost hand") for ending in LOST_BY},
    "braindamage.for.early lay": N_("an early showdown"),
    # Refusals.
    "braindamage.over": N_("This game is over. Tap **Rematch** to play another."),
    "braindamage.no_such_seat": N_("That seat is not in the game."),
    "braindamage.no_such_move": N_("Brain Damage has no such move."),
    "braindamage.not_your_turn": N_("It's {name}'s move. The board will say when you're up."),
    "braindamage.awaits_deal": N_("There's no hand in play. Deal one first."),
    "braindamage.awaits_bet": N_("The bet comes first. Choose how much."),
    "braindamage.awaits_player": N_("Your bet is in. Now hit or stand."),
    "braindamage.awaits_dealer": N_("Finish this hand first: hit or stand."),
    "braindamage.awaits_pick": N_("It's the showdown. Take one of the cards on the table."),
    "braindamage.full": N_("Ten are playing already. Join when a seat comes free."),
    "braindamage.wrong_seat": N_("A latecomer takes the new last seat, number {number}."),
    "braindamage.not_dealt_yet": N_("In Brain Damage nobody leaves until their own deal is over."),
    "braindamage.in_own_hand": N_("In Brain Damage nobody leaves in the middle of their own hand."),
    "braindamage.must_lay": N_("Six cards or fewer are left. Tap **Showdown**."),
    "braindamage.must_deal": N_("More than six cards are left. Tap **Deal**."),
    "braindamage.bad_bet": N_("Bet from 1 to {number} at this table."),
    "braindamage.bad_pick": N_("Take a card from 1 to {number}."),
    "braindamage.card_taken": N_("{name} has card {number}. Take another."),
}
