"""The machine's clock jumps, the bot restarts, and other apps meddle with the board."""

from dataclasses import replace

import pytest

from bot.games.events import Move
from bot.games.golf import GOLF
from bot.games.registry import GAMES
from tests.cogs.club import play_to_reveal

HOUR = 3600


def jump(club, seconds):
    """The wall clock moves and the timers do not, as when the machine sleeps or is reset."""
    now = club.room.tables.now
    club.room.tables.now = lambda: now() + seconds


@pytest.mark.parametrize("seconds", [10 * 60, 13 * HOUR])
@pytest.mark.parametrize("tapped_first", [False, True])
async def test_a_machine_that_slept_costs_nobody_a_turn(golf, seconds, tapped_first):
    await golf.wait(10)
    jump(golf, seconds)
    if tapped_first:
        await golf.slash(golf.cy, "table join")
    await golf.wait(70)
    assert golf.table.play.moves == ()
    await golf.wait(50)
    assert golf.table.turn == 1


async def test_a_clock_put_back_does_not_freeze_the_computer(club):
    await club.start("golf", club.ann, computers=1)
    await club.move(club.ann, "draw")
    await club.move(club.ann, "discard")
    jump(club, -HOUR)
    await club.wait(6)
    assert club.table.turn == 0


async def test_a_clock_put_back_does_not_freeze_the_count_off(golf):
    await play_to_reveal(golf)
    await golf.wait(23)
    jump(golf, -HOUR)
    await golf.wait(15)
    assert "again" in golf.board.verbs


async def test_regular_restarts_do_not_keep_an_abandoned_table(club):
    await club.start("golf", timer=0)
    await club.wait(8 * HOUR)
    await club.restart()
    await club.wait(5 * HOUR)
    assert club.table is None


@pytest.mark.parametrize("part", ["best_move", "cautious_move"])
async def test_a_game_that_never_ends_a_turn_cannot_hang_the_bot(club, monkeypatch, part):
    await club.start("golf", club.ann, computers=1, paid_peeks=True)
    if part == "best_move":
        await club.play_out(club.ann, until=lambda table: table.turn == 1)
    monkeypatch.setitem(
        GAMES, "golf", replace(GOLF, **{part: lambda _, seat: Move(seat, "peek", 1)})
    )
    await club.wait(2 if part == "best_move" else 90)
    assert 20 <= len(club.table.play.moves) < 50


async def test_a_board_that_keeps_being_deleted_is_posted_ever_more_rarely(club):
    other_app = club.member("Janitor", manage_messages=True)
    await club.slash(club.ann, "golf start")
    posted = 0
    for _ in range(150):
        for message in club.messages():
            posted += 1
            await other_app.delete(club.handle(other_app, message))
        await club.wait(2)
    assert posted <= 7
    await club.slash(club.ann, "table show")
    assert "join" in club.board.verbs


@pytest.mark.parametrize("timer", [3600, 0])
async def test_a_board_buried_during_a_long_turn_comes_back(club, timer):
    await club.start("golf", timer=timer)
    await club.wait(11 * 60)
    for line in range(6):
        await club.cy.send(club.channel, f"chatter {line}")
    await club.wait(6)
    assert club.messages()[-1].id == club.board.id
