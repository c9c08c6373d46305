"""Ten people choosing at once, under Discord's rate limits."""

import asyncio

from cogs.screens.buttons import MOVE
from tests.faults.players import Players, is_a_round, is_board
from tests.faults.world import in_virtual_time


@in_virtual_time
async def test_ten_taps_in_a_second_all_count_and_cause_two_board_edits_at_most(world):
    await world.start()
    players = await Players.sit_down(world.channel, "bus", people=10)
    world.limits.strict = True
    rounds = 0
    while is_a_round(players.board):
        await asyncio.sleep(5)
        board, seen, steps = players.board.snapshot(), len(world.history), []
        for member in players.members:
            steps.append(players.tap(member, board, players.button(MOVE, on=board)))
            await asyncio.sleep(0.09)
        await asyncio.sleep(3)
        rounds += 1
        play = world.bot.room.tables.at(world.channel.id).play
        assert all(step.accepted for step in steps) and len(play.moves) == 10 * rounds
        assert 1 <= sum(map(is_board, world.history[seen:])) <= 2
    assert rounds == 14 and world.calls.by_status[429] == 0
