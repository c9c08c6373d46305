"""Ride the Bus's events and refusals in words."""

from bot.games.phrases import Phrases
from bot.languages import N_

PHRASES: Phrases = {
    # The board is drawn from the view, so only a replay tells these, and that is in English.
    "bus.right": "{name} was right",
    "bus.wrong": "{name} was wrong",
    "bus.turned_up": "The pyramid shows {card}, worth {number}",
    "bus.gave": "{name} gave a card to {other}",
    "bus.believed": "{name} believed {other}",
    "bus.true": "{name} doubted {other}, who had {card}: true",
    "bus.lie": "{name} doubted {other}, who had {card}: a bluff",
    "bus.left_with": "{name} is left with {cards}",
    "bus.rides": "{name} rides the bus, from {card}",
    "bus.next_stop": "The next card is {card}",
    "bus.sips": "{name} has reached ticket {number}, and owes {amount}",
    "bus.for.tickets": N_("tickets"),
    "bus.over": N_("This game is over. Tap **Rematch** to play another."),
    "bus.no_such_seat": N_("There is no such seat."),
    "bus.no_such_move": N_("Ride the Bus has no such move."),
    "bus.not_due": N_("You have nothing to choose in this round. The next is a moment away."),
    "bus.has_chosen": N_("You've chosen, and that is final. The round closes when everyone has."),
    "bus.other_question": N_(
        "That is no answer to this question. Tap **My cards** for the answers."
    ),
    "bus.give_or_hold": N_("Give one of your cards to someone, or tap **Hold**."),
    "bus.empty_slot": N_("You don't hold that card. `/bus cards` shows yours."),
    "bus.no_such_receiver": N_("Choose another player's seat from the list."),
    "bus.believe_or_doubt": N_("You were given a card. Believe it or doubt it first."),
    "bus.no_such_giver": N_("Choose the seat of someone whose card you have yet to answer."),
    "bus.not_riding": N_("{name} is riding the bus. Sit back and watch."),
}
