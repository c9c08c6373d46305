"""Ten people choosing at once, under Discord's rate limits."""

import asyncio

from cogs.screens.buttons import ASK, MOVE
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
        seen, steps = len(world.history), []
        for member in players.members:
            on = world.private(member)[0] if rounds else players.board
            steps.append(players.tap(member, on, players.button(MOVE, on=on)))
            await asyncio.sleep(0.09)
        await asyncio.sleep(3)
        rounds += 1
        play = world.bot.room.tables.at(world.channel.id).play
        assert all(step.accepted for step in steps) and len(play.moves) == 10 * rounds
        assert 1 <= sum(map(is_board, world.history[seen:])) <= 2
    assert rounds == 14 and world.calls.by_status[429] == 0


@in_virtual_time
async def test_picking_a_card_does_not_hurry_the_board(world):
    await world.start()
    players = await Players.sit_down(world.channel, "bus", people=10)
    await asyncio.sleep(3)
    for question in range(4):
        for member in players.members:
            on = world.private(member)[0] if question else players.board
            await players.press(member, MOVE, on=on).interaction
        await asyncio.sleep(3)
    seen = len(world.history)
    for holder, picker in zip(players.members[:5], players.members[5:], strict=True):
        await players.press(holder, MOVE, "hold", on=world.private(holder)[0]).interaction
        await players.press(picker, ASK, on=world.private(picker)[0]).interaction
        await asyncio.sleep(0.1)
    await asyncio.sleep(3)
    [board] = filter(is_board, world.history[seen:])
    assert "Waiting for Fay, Gus and 3 others" in board.text


@in_virtual_time
async def test_a_change_of_mind_is_refused_aloud_even_as_the_round_closes(world):
    await world.start()
    players = await Players.sit_down(world.channel, "bus", people=2)
    ann, bob = players.members
    board = players.board.snapshot()
    red, black = (players.button(MOVE, colour) for colour in ("red", "black"))
    await asyncio.sleep(2)
    # Her first answer is slow, so the second waits behind it while Bob closes the round.
    world.faults.slow(1.5, method="POST", path="/interactions/*")
    steps = []
    for member, button in ((ann, red), (ann, black), (bob, red)):
        steps.append(players.tap(member, board, button))
        await asyncio.sleep(0.8 if button is red else 0.1)
    await asyncio.sleep(3)
    play = world.bot.room.tables.at(world.channel.id).play
    assert [move.verb for move in play.moves] == ["red", "red"]
    assert [step.accepted for step in steps] == [True, False, True]
    [panel] = (each for each in world.channel.messages.values() if each.viewer is ann)
    assert "The game has moved on" in panel.text and "higher or lower" in panel.text
