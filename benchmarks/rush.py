"""Tables of ten at Ride the Bus, all choosing within three seconds of each round's start."""

import asyncio
import random

from cogs.screens.buttons import MOVE, moves_in
from tests.faults.players import Players, is_a_round
from tests.loopback import Member, until

PEOPLE = 10
ROUND_SECONDS = 3


async def play_a_game(table: Players, chance: random.Random) -> tuple[int, int]:
    """The moves made and the taps that failed. Giving a card is two taps, and two moves."""
    moves = failed = 0

    async def choose(member: Member) -> None:
        nonlocal moves, failed
        await asyncio.sleep(chance.uniform(0, ROUND_SECONDS - 1))
        while choice := table.in_round(member) if is_a_round(table.board) else table.choose():
            step = table.take(*choice)
            await step.interaction.outcome()
            moves += len(moves_in(step.button.argument)) * (step.is_move and step.accepted)
            failed += not step.accepted
            # With a second card to answer, Believe is still there.
            if step.is_move and not table.button(MOVE, "believe", on=step.interaction.original):
                return
            await asyncio.sleep(1)

    while not table.button("again"):
        due = table.members if is_a_round(table.board) else [await until(table.whose_turn)]
        await asyncio.gather(*map(choose, due))
        await asyncio.sleep(1.5)  # Reading the outcome.
    return moves, failed
