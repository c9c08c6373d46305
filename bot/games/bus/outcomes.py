"""What the latest round brought, in words. It stays on the board through the next."""

from bot.games.bus.guesses import precedence
from bot.games.bus.rules import REASON, RIGHT_IN_A_ROW, TICKETS_ON_THE_BUS, streak
from bot.games.bus.state import WORTH
from bot.games.bus.view import SeenGift, SeenRide, View
from bot.games.cards import card_name, rank_of
from bot.games.display import Cast, boldly_labelled, dotted, sips_text, small
from bot.languages import N_, _, ngettext

ANSWERS = {
    "red": N_("Red"),
    "black": N_("Black"),
    "higher": N_("Higher"),
    "lower": N_("Lower"),
    # Translators: between the ranks of two cards, or not.
    "inside": N_("Inside"),
    "outside": N_("Outside"),
    "spades": "♠",
    "hearts": "♥",
    "diamonds": "♦",
    "clubs": "♣",
}


def tickets(count: int) -> str:
    return ngettext("{count} ticket", "{count} tickets", count)


def of_the_last_card(view: View, cast: Cast) -> list[str]:
    """One line for each doubt, and one for all who believed."""
    # A game that ends for want of cards does not move on to the next one.
    number = view.number if view.phase == "over" and not view.ride else view.number - 1
    if number < 0:
        return []
    gifts = [gift for gift in view.gifts if gift.number == number]
    if not gifts:
        return [small(_("Nobody gave a card for {card}.", card=card_name(view.pyramid[number])))]
    lines = [small(_doubted(gift, cast)) for gift in gifts if gift.card]
    believed = [
        _("{name} believed {other}", name=cast.name(gift.receiver), other=cast.name(gift.giver))
        for gift in gifts
        if gift.outcome == "believed"
    ]
    if believed:
        words = (
            N_("{list}: {tickets} for each card.")
            if believed[1:]
            else N_("{list}, and takes {tickets}.")
        )
        lines.append(small(_(words, list=", ".join(believed), tickets=tickets(WORTH[number]))))
    return lines


def _doubted(gift: SeenGift, cast: Cast) -> str:
    assert gift.card
    words = N_("{name} doubted {other}, but it was {card}: {name} takes {tickets}.")
    if gift.outcome == "lie":
        words = N_("{name} caught {other} bluffing with {card}: {other} takes {tickets}.")
    return _(
        words,
        name=cast.name(gift.receiver),
        other=cast.name(gift.giver),
        card=card_name(gift.card),
        tickets=tickets(2 * WORTH[gift.number]),
    )


def rate(view: View, cast: Cast) -> str:
    return _("{amount} per {tickets}", amount=cast.price(1), tickets=tickets(view.tickets_per_sip))


def who_drinks(view: View, cast: Cast) -> str:
    by_amount: dict[str, list[str]] = {}
    for seat, each in enumerate(view.seats):
        if each.poured:
            amount = cast.amount(seat, REASON, each.poured)
            if amount == sips_text(each.poured):
                amount = f"🍺 {amount}"
            by_amount.setdefault(amount, []).append(cast.name(seat))
    return dotted(*(boldly_labelled(amount, ", ".join(who)) for amount, who in by_amount.items()))


def why_they_ride(view: View, ride: SeenRide, cast: Cast) -> str:
    name, left = cast.name(ride.rider), view.seats[ride.rider].shown
    if sum(len(seat.shown) == len(left) for seat in view.seats) == 1:
        return _("{name} has most cards left.", name=name)
    highest = card_name(max(left, key=precedence))
    return _(
        "{name} ties for most cards left, and has the highest, {card}.", name=name, card=highest
    )


def last_stop(ride: SeenRide, cast: Cast) -> str:
    if not ride.guesses:
        return _("The first card is {card}.", card=card_name(ride.cards[0]))
    guess, (before, card) = ride.guesses[-1], ride.cards[-2:]
    said = N_("{name} guessed lower than {other_card}, and got {card}.")
    if guess.word == "higher":
        said = N_("{name} guessed higher than {other_card}, and got {card}.")
    how = _("Right!")
    if not guess.is_right:
        how = _("Wrong: {tickets}.", tickets=tickets(TICKETS_ON_THE_BUS))
    if rank_of(card) == rank_of(before):
        how = _("An equal rank is wrong: {tickets}.", tickets=tickets(TICKETS_ON_THE_BUS))
    names = {
        "name": cast.name(ride.rider),
        "card": card_name(card),
        "other_card": card_name(before),
    }
    return f"{_(said, **names)} {how}"


def why_it_ended(ride: SeenRide) -> str:
    if streak(ride.guesses) == RIGHT_IN_A_ROW:
        return _("Four right in a row ended the ride.")
    return _("That was the ride's last stop.")
