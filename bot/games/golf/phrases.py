"""Golf's events and refusals in words."""

from bot.games.phrases import Phrases
from bot.languages import N_

PHRASES: Phrases = {
    "golf.dealt": "{name} dealt and turned up {card}",
    "golf.slot": N_("Card {number}"),
    "golf.paid_peek": N_("{name} peeked at card {number}: {amount}"),
    "golf.called": N_("{name} called GOLF!"),
    "golf.reshuffled": N_("The pile was shuffled into a new deck"),
    "golf.ran_out": N_("The deck ran out: one last turn each."),
    "golf.too_late_to_call": N_("The deck has run out, so these are the last turns already."),
    "golf.took": N_("{name} swapped {card} in as card {number}, and threw {last_card}."),
    "golf.swapped": N_("{name} drew, swapped card {number} and threw {card}."),
    "golf.put_back": N_("{name} put {card} back on the pile."),
    "golf.discarded": N_("{name} drew {card} and threw it on the pile."),
    # Only a replay tells these three, and that is in English.
    "golf.shows": "{name} shows {cards} for {number}, and owes {amount}",
    "golf.shows_lowest": "{name} shows {cards} for {number}, wins, and owes {amount}",
    "golf.shows_doubled": "{name} shows {cards} for {number}, doubled for the call,"
    " and owes {amount}",
    "golf.for.hand": N_("a hole"),
    "golf.for.peek": N_("a peek"),
    "golf.over": N_("This hole is over. `/table next` plays on."),
    "golf.no_such_seat": N_("There is no such seat."),
    "golf.no_such_slot": N_("Choose one of your cards, from 1 to 4."),
    "golf.not_your_turn": N_("It's {name}'s turn. The board will say when you're up."),
    "golf.already_holding": N_("You're already holding a card. Swap it in first."),
    "golf.no_such_move": N_("Golf has no such move."),
    "golf.slot_seen": N_("You've seen card {number}. Spend your other peek on a different one."),
    "golf.peek_spent": N_("You've had your peek. From here on, play from memory."),
    "golf.peek_lapsed": N_("Your free peek ended with your first turn. Swap a card in to know it."),
    "golf.already_called": N_("{name} has already called. Play out the last turns."),
    "golf.call_while_holding": N_("Place the card you're holding first, then call."),
    "golf.opening_take": N_("Whoever starts must draw from the deck. Tap **Draw**."),
    "golf.not_holding": N_("You're not holding a card yet. Get one first: tap **Draw**."),
    "golf.must_swap": N_("House rule: the card must be swapped in. Choose one of your four."),
}
