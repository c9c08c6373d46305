"""Pass the Parcel: a game that exists only in tests, to keep the contract honest.

It is written by the manual's recipe, with plain strings.
Unlike the real games, it shows cards to seats that did not move, and never shuffles twice.
"""

from dataclasses import dataclass, replace

import discord
from discord import app_commands

from bot.games.cards import FULL_DECK, RANKS, Cards, rank_of
from bot.games.contract import Game, HouseRule
from bot.games.display import Choice, Scene
from bot.games.events import WINS, Drink, Feat, Look, Move, Refusal, Told, ref
from bot.games.pictures import Picture, PictureRow
from bot.games.tuples import with_item
from cogs.ui.game_cog import GameCog


@dataclass(frozen=True)
class State:
    cards: Cards
    """One for each seat."""
    deck: Cards
    seen: tuple[Cards, ...]
    turns_left: int
    turn: int = 0


@dataclass(frozen=True)
class View:
    turn: int | None
    may_replace: bool
    shown: Cards


def waiting_on(state):
    return state.turn if state.turns_left else None


def _looks(state, *seats):
    seen = state.seen
    for seat in seats:
        seen = with_item(seen, seat, (*seen[seat], state.cards[seat]))
    return replace(state, seen=seen), [Look(at, state.cards[at], "Your parcel") for at in seats]


def start(rules, players, shuffle):
    deck = shuffle(FULL_DECK)
    state = State(deck[:players], deck[players:], ((),) * players, players * rules["rounds"])
    return _looks(state, *range(players))


def apply(state, move, shuffle):
    seat, cards = move.seat, state.cards
    if waiting_on(state) is None:
        raise Refusal("The parcels are open.")
    if seat != state.turn:
        raise Refusal(f"It's {ref(state.turn)}'s turn. Watch the board.")
    after = (seat + 1) % len(cards)
    match move.verb, move.argument:
        case "replace", None if state.deck[1:]:
            # The old card goes under the deck, so the turn can go on for as long as they like.
            deck = (*state.deck[1:], cards[seat])
            state = replace(state, cards=with_item(cards, seat, state.deck[0]), deck=deck)
            return _looks(state, seat)
        case "trade", None:
            traded = with_item(with_item(cards, seat, cards[after]), after, cards[seat])
            state, events = _looks(replace(state, cards=traded), seat, after)
            events.append(Told(f"{ref(seat)} traded with {ref(after)}"))
        case "keep", None:
            events = [Told(f"{ref(seat)} kept their parcel")]
        case _:
            raise Refusal("Keep, trade or replace.")
    state = replace(state, turn=after, turns_left=state.turns_left - 1)
    return state, events if state.turns_left else events + _open(state.cards)


def _open(cards):
    order = sorted(range(len(cards)), key=lambda seat: RANKS.index(rank_of(cards[seat])))
    return [
        *(Told(f"{ref(seat)} had {ref(card)}") for seat, card in enumerate(cards)),
        Drink(order[0], 2, "lowest", f"{ref(order[0])} is lowest and {{owes}}"),
        Feat(order[-1], WINS),
    ]


def view(state, seat):
    return View(waiting_on(state), bool(state.deck[1:]), () if state.turns_left else state.cards)


def scene(view, cast):
    if view.turn is None:
        return Scene("**The parcels are open.**", (cast.cards(view.shown), cast.recent(1)))
    verbs = ("keep", "trade", "replace")[: 2 + view.may_replace]
    choices = tuple(Choice(verb.title(), verb, main=True) for verb in verbs)
    return Scene("", (cast.recent(2),), f"**{cast.name(view.turn)}'s turn.**", (choices,))


def picture(view, cast):
    rows = tuple(
        PictureRow(cast.name(seat), f"Seat {seat + 1}", (rank_of(card),), (card,))
        for seat, card in enumerate(view.shown)
    )
    return Picture("hands", "Parcels", "Lowest drinks", ("Rank",), rows)


def keep(state, seat):
    return Move(seat, "keep") if waiting_on(state) == seat else None


PARCEL = Game(
    key="parcel",
    title="Pass the Parcel",
    icon="🎁",
    pitch="Don't be left with the lowest card.",
    how_to_play="Keep your card, trade it, or replace it.",
    house_rules=(HouseRule("rounds", "Turns for each seat", 3, "{} rounds".format, 1, 6),),
    state_type=State,
    start=start,
    apply=apply,
    waiting_on=waiting_on,
    open_verbs=frozenset(),
    view=view,
    scene=scene,
    hand=lambda view, cast: None,
    picture=picture,
    best_move=keep,
    cautious_move=keep,
)


class ParcelCog(GameCog, group_name=PARCEL.key, group_description=PARCEL.pitch):
    game = PARCEL

    @app_commands.command(description="Keep your card")
    async def keep(self, interaction: discord.Interaction) -> None:
        await self.move(interaction, "keep")

    @app_commands.command(description="Trade cards with the next seat")
    async def trade(self, interaction: discord.Interaction) -> None:
        await self.move(interaction, "trade")

    @app_commands.command(description="Take the top card of the deck instead")
    async def replace(self, interaction: discord.Interaction) -> None:
        await self.move(interaction, "replace")
