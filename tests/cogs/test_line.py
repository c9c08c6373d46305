"""An eleventh person waits in line, and gets a seat before the next match."""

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
    assert "Next in line: Ann +1" in full.board.text
    assert "already in line" in await full.refused(full.ann, "table join")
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
    assert "Your wait is over" in full.told(full.ann) and "in line" not in full.board.text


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
    assert "in line" not in full.board.text and str(full.ann.id) not in full.dump()
