"""An eleventh person waits in line, and gets a seat before the next match."""

import discord
import pytest


@pytest.fixture
async def full(club):
    """Ten people have just been dealt one hole."""
    club.ten = [club.member(f"Guest {number}") for number in range(10)]
    await club.start("golf", *club.ten, holes=1, points_only=True)
    return club


async def finish(club):
    """Returns the people from the last place up."""
    playing = [who for who in club.ten if club.table.find(who.id).makes_own_moves]
    await club.move(playing[0], "call")
    while club.table.turn is not None:
        up = [who for who in playing if who.id == club.table.awaited[0].id]
        await (club.move(*up, *club.cautious_move()) if up else club.wait(2))
    [scores] = club.table.match.scores
    return sorted(club.ten, key=lambda who: -scores[who.id])


def seated(club):
    return {player.id for player in club.table.seated}


async def test_a_seat_on_autopilot_goes_first_and_then_the_last_place(full):
    host, away = full.ten[0], full.ten[4]
    assert "number 1 in line" in await full.slash(full.ann, "table join")
    await full.tap(full.bob, "Join")
    assert "In line for a seat: Ann and Bob" in full.board.text
    assert "number 1 in line" in await full.refused(full.ann, "table join")
    await full.slash(away, "table away")
    await full.restart()
    order = await finish(full)
    [scores] = full.table.match.scores
    await full.tap(host, "Rematch")

    [last] = [who for who in full.ten if who.id not in seated(full) and who is not away]
    assert scores[last.id] == max(scores[who.id] for who in order if who not in (host, away))
    assert {full.ann.id, full.bob.id, host.id} <= set(full.table.play.seating)
    assert [player.id for player in full.table.line] == [last.id]
    assert "since the last places give way" in full.told(last)
    await full.slash(away, "table show")
    assert "You were away, so someone in line has your seat" in full.told(away)


async def test_a_free_seat_is_taken_before_anyone_gives_way(full):
    await full.tap(full.ann, "Join")
    await finish(full)
    await full.slash(full.ten[9], "table leave")
    assert "number 2 in line" in await full.slash(full.bob, "table join"), "nobody jumps the line"
    await full.slash(full.bob, "table leave")
    await full.tap(full.ten[0], "Rematch")
    assert seated(full) == {who.id for who in (*full.ten[:9], full.ann)}
    await full.wait(10)
    assert "Your wait is over" in full.told(full.ann) and "In line" not in full.board.text


async def test_a_computer_gives_way_before_any_person(club):
    await club.start("golf", club.ann, club.bob, computers=8, holes=1, points_only=True)
    await club.tap(club.cy, "Join")
    await club.finish_hole(club.ann, club.bob)
    await club.tap(club.ann, "Rematch")
    assert {club.ann.id, club.bob.id, club.cy.id} < seated(club) and len(seated(club)) == 10


async def test_nobody_gives_way_between_the_holes_of_a_match(club):
    club.ten = [club.member(f"Guest {number}") for number in range(10)]
    await club.start("golf", *club.ten, holes=2, points_only=True)
    await club.tap(club.ann, "Join")
    await finish(club)
    await club.tap(club.ten[0], "Next hole")
    assert seated(club) == {who.id for who in club.ten}


async def test_whoever_is_forgotten_leaves_the_line(full):
    await full.tap(full.ann, "Join")
    await full.slash(full.ann, "drinks forget")
    await full.press(full.ann, "forget")
    assert "In line" not in full.board.text and str(full.ann.id) not in full.dump()


def pings(club, channel=None):
    messages = club.messages(channel=channel)
    return [message for message in messages if message.stored.mention_user_ids]


async def test_the_line_outlives_a_table_that_is_replaced(full):
    await full.tap(full.ann, "Join")
    await finish(full)
    await full.slash(full.ten[3], "braindamage start")
    assert seated(full) == {full.ten[3].id, full.ann.id}
    assert [ping.stored.mention_user_ids for ping in pings(full)] == [[full.ann.id]]
    await full.wait(301)
    assert pings(full) == []


async def test_when_the_last_player_leaves_the_table_goes_to_the_line(full):
    for who in (full.ann, full.bob):
        await full.tap(who, "Join")
    for who in full.ten:
        await full.slash(who, "table leave")
    assert "Ann (host), Bob" in full.board.text and full.table.line == ()
    assert full.rows("SELECT finished FROM records") == [(0,)]
    await full.tap(full.ann, "Begin")
    assert full.table.play.seating == (full.ann.id, full.bob.id)


async def test_the_line_is_told_when_the_table_closes(full):
    await full.tap(full.ann, "Join")
    await full.slash(full.ten[0], "table end")
    [ping] = pings(full)
    assert ping.stored.mention_user_ids == [full.ann.id] and "has closed" in ping.text


async def test_a_computer_gives_way_at_the_next_hole_and_the_wait_ends_with_a_ping(club):
    await club.start("golf", club.ann, computers=9, holes=9, timer=0, points_only=True)
    await club.tap(club.bob, "Join")
    await club.wait(20 * 60)
    await club.finish_hole(club.ann)
    await club.tap(club.ann, "Next hole")
    assert club.bob.id in club.table.play.seating
    assert pings(club)[-1].stored.mention_user_ids == [club.bob.id]


async def test_in_a_match_of_no_set_length_people_give_way_at_every_third_hole(club):
    ten = [club.member(f"Guest {number}") for number in range(10)]
    await club.start("golf", *ten, points_only=True)
    await club.tap(club.ann, "Join")
    lines = []
    for _hole in range(3):
        await club.finish_hole(*(who for who in (*ten, club.ann) if who.id in seated(club)))
        await club.tap(ten[0], "Next hole")
        lines.append([player.id for player in club.table.line])
    assert lines[0] == [club.ann.id] != lines[1] == lines[2]


async def test_a_lobby_shows_the_seats_as_they_will_be_dealt(full):
    for who in (full.ann, full.bob):
        await full.tap(who, "Join")
    await finish(full)
    await full.switch(full.ten[0], "bus")
    await full.tap(full.cy, "Join")
    assert {full.ann.id, full.bob.id, full.cy.id} < seated(full) and len(full.table.line) == 3
    first_in_line = full.table.line[0].id
    await full.slash(full.cy, "table leave")
    shown = seated(full)
    assert first_in_line in shown and "10 of 10 seats" in full.board.text
    await full.tap(full.ten[0], "Begin")
    assert set(full.table.play.seating) == shown


async def test_people_in_line_are_spoken_to_as_such(full):
    for who in (full.ann, full.bob):
        await full.tap(who, "Join")
    assert "number 2 in line" in await full.tap(full.bob, "Draw")
    assert "Join" not in full.private(full.bob)[0].labels
    await full.slash(full.ten[0], "table kick", member=full.ann)
    assert "taken out of the line" in full.told(full.ann)
    assert "number 1 in line" in await full.tap(full.bob, "More")
    assert "You've left the line" in await full.tap(full.bob, "Leave the line")


async def test_a_second_table_opens_in_a_thread_for_up_to_ten_of_the_line(full):
    waiting = [full.member(f"Late {number}") for number in range(12)]
    await full.tap(waiting[0], "Join")
    assert "Second table" not in full.board.labels
    for who in waiting[1:]:
        await full.tap(who, "Join")
    assert "not in it" in await full.refused(full.ten[0], "table split")
    first, button = full.table, full.board.id_of("split")
    await full.at_once(*((who, full.board, button) for who in (waiting[11], waiting[0])))
    await full.restart()
    [second] = [table for table in full.room.tables.all() if table.id != first.id]
    moved = [who.id for who in (waiting[11], *waiting[:9])]
    assert [player.id for player in second.players] == moved and second.setup == first.setup
    assert [player.id for player in full.table.line] == [who.id for who in waiting[9:11]]
    assert full.table.play == first.play and full.sees(full.cy, f"<#{second.channel_id}>")

    await finish(full)
    full.go_to(second.channel_id)
    await full.tap(waiting[11], "Begin")
    await full.finish_hole(waiting[11], *waiting[:9])
    assert full.rows("SELECT count(DISTINCT night), count(*) FROM results") == [(1, 20)]


@pytest.mark.parametrize("why", ["permission", "refused", "voice"])
async def test_where_no_thread_can_be_made_the_line_is_told_another_way(club, why):
    if why == "voice":
        club.channel = club.guild.create_voice_channel("Voice")
    elif why == "permission":
        denied = discord.PermissionOverwrite(create_public_threads=False)
        overwrites = {club.guild.default_role: denied}
        club.channel = club.guild.create_text_channel("No threads", overwrites=overwrites)
    else:
        club.env.inject_error("POST", "/channels/*/threads", status=403)
    await club.start("golf", club.ann, computers=9)
    await club.tap(club.bob, "Join")
    answer = await club.refused(club.bob, "table split")
    assert "`/golf start` in another channel" in answer
    assert ("Create Public Threads" in answer) == (why == "permission")
