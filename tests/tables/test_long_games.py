"""A long game's snapshot stays small, and the game stays whole."""

from bot.games.events import Move
from bot.games.replay import replay


async def dawdle(club, turns):
    def draw_and_throw(draft):
        seat = draft.table.turn
        draft.apply(Move(seat, "draw"))
        draft.apply(Move(seat, "discard"))

    sizes = []
    for _ in range(turns):
        await club.room.tables.act(club.channel.id, None, draw_and_throw)
        sizes += club.rows("SELECT length(snapshot) FROM tables")[0]
    await club.env.settle()
    return sizes


async def test_the_snapshot_does_not_grow_and_a_restart_finds_every_move(club):
    await club.start("golf", points_only=True, stock_ends_hole=False)
    sizes = await dawdle(club, 250)
    assert max(sizes[-50:]) < 1.2 * max(sizes[:50])
    before = club.table.play
    await club.restart()
    assert len(before.shuffles) > 5
    assert (club.table.play.moves, club.table.play.shuffles) == (before.moves, before.shuffles)
    await club.finish_hole(club.ann, club.bob)
    assert replay(club.table.record()).result()["fair"]
    await club.tap(club.ann, "Next hole")
    assert club.rows("SELECT * FROM history") == []


async def test_a_table_with_a_part_of_its_game_missing_is_set_aside(club, caplog):
    await club.start("golf", stock_ends_hole=False)
    await dawdle(club, 70)
    club.rows("DELETE FROM history WHERE first_move = 0")
    assert (parts := len(club.rows("SELECT * FROM history")))
    await club.restart()
    assert club.table is None and "set aside" in caplog.text
    assert club.rows("SELECT snapshot FROM set_aside")[0][0].count("\n") == parts
    caplog.clear()
