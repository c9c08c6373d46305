"""Golf's events and refusals in words."""

from bot.games.phrases import Phrases

__all__: list[str] = []

PHRASES: Phrases = {
    "golf.dealt": "{name} dealt and turned up {card}",
    "golf.slot": "Slot {number}",
    "golf.paid_peek": "{name} peeked at slot {number} and {owes}",
    "golf.called": "{name} called GOLF!",
    "golf.reshuffled": "The pile was shuffled into a new stock",
    "golf.took": "{name} took {card} for slot {number} and threw {last_card}",
    "golf.swapped": "{name} threw {card} from slot {number}",
    "golf.put_back": "{name} put {card} back",
    "golf.discarded": "{name} drew {card} and threw it",
    "golf.shows": "{name} shows {cards} for {number}, and {owes}",
    "golf.shows_lowest": "{name} shows {cards} for {number}, wins, and {owes}",
    "golf.shows_doubled": "{name} shows {cards} for {number}, doubled for the call, and {owes}",
    "golf.over": "This hole is over. `/table next` plays on.",
    "golf.no_such_seat": "There is no such seat.",
    "golf.no_such_slot": "Choose a slot from 1 to 4.",
    "golf.not_your_turn": "It's {name}'s turn. The board will say when you're up.",
    "golf.already_holding": "You're already holding a card. Swap it in first.",
    "golf.no_such_move": "Golf has no such move.",
    "golf.slot_seen": "You've seen slot {number}. Spend your other peek on a different slot.",
    "golf.peek_spent": "You've had your peek. From here on, play from memory.",
    "golf.peek_lapsed": "Your free peek ended with your first turn. Swap a card in to know it.",
    "golf.already_called": "{name} has already called. Play out the last turns.",
    "golf.call_while_holding": "Place the card you're holding first, then call.",
    "golf.opening_take": "The dealer opens from the stock. Tap **Draw**.",
    "golf.not_holding": "You're not holding a card yet. Get one first: tap **Draw**.",
    "golf.must_swap": "House rule: the card must be swapped in. Choose a slot.",
}
