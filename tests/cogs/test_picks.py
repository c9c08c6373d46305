"""Guests pick the winner of a hole or game."""

import pytest

from tests.cogs.club import DEAL
from tests.cogs.test_bus import DEAL as BUS_DEAL
from tests.faults.world import HOUR


async def test_a_pick_is_under_more_until_someone_is_in_line(club):
    await club.start("golf", club.ann, computers=9)
    assert "side" not in club.board.verbs
    await club.tap(club.ann, "More")
    assert "side" not in club.private(club.ann)[0].verbs
    await club.tap(club.cy, "More")
    assert "You picked Ann" in await club.select(club.cy, "side", 1)
    await club.tap(club.bob, "Join")
    assert "side" in club.board.verbs


async def test_a_guest_picks_once_and_only_until_the_call(golf):
    choices = await golf.cy.autocomplete(golf.channel, "table pick", "seat", "b")
    assert [(choice["name"], choice["value"]) for choice in choices] == [("2 · Bob", 2)]
    assert "playing in this one" in await golf.refused(golf.ann, "table pick", seat=1)
    assert "on the list" in await golf.refused(golf.cy, "table pick", seat=3)
    await golf.slash(golf.cy, "table pick", seat=2)
    assert "picked Bob already" in await golf.refused(golf.cy, "table pick", seat=1)
    await golf.move(golf.ann, "call")
    assert "too late" in await golf.refused(golf.spectator, "table pick", seat=1)


@pytest.mark.parametrize("holes", [3, None])
async def test_right_picks_are_named_and_count_for_stats_and_the_award(club, holes):
    club.stack(DEAL)
    await club.start("golf", holes=holes, points_only=True)
    for hole in range(3):
        await club.slash(club.cy, "table pick", seat=1)
        await club.slash(club.spectator, "table pick", seat=2)
        first, second = (club.ann, club.bob) if hole % 2 == 0 else (club.bob, club.ann)
        await club.move(first, "call")
        for verb in ("draw", "discard"):
            await club.move(second, verb)
        assert "picked right: Sam\n" in club.board.text + "\n"
        await club.restart()
        club.stack(DEAL)
        await club.slash(club.ann, "table next")
    assert "Winners picked: 3" in await club.slash(club.spectator, "drinks stats")
    assert club.tab(club.spectator) == club.tab(club.cy) == (0, 0)
    assert "Best picks: Sam, winners picked: 3" in await club.slash(club.cy, "drinks recap")
    await club.slash(club.spectator, "drinks forget")
    await club.press(club.spectator, "forget")
    assert "Best picks: Former player" in await club.slash(club.cy, "drinks recap")
    await club.wait(15 * 60)
    assert str(club.spectator.id) not in club.dump()


async def test_on_the_bus_picks_close_at_the_fifth_card_and_go_by_who_may_win(club):
    club.stack(BUS_DEAL)
    await club.start("bus", club.ann, club.bob, club.cy)
    everyone, late = (club.ann, club.bob, club.cy), club.member("Late")
    await club.play_out(
        *everyone, until=lambda t: t.play.state.phase == "pyramid" and t.play.state.number == 3
    )
    guests = [club.member(f"Guest {seat}") for seat in (1, 2, 3)]
    for seat, guest in enumerate(guests, 1):
        await club.slash(guest, "table pick", seat=seat)
    await club.play_out(*everyone, until=lambda table: table.play.state.number == 4)
    assert "too late" in await club.refused(late, "table pick", seat=1)
    tickets = club.table.game.scores(club.table.play.state)
    best = tickets.index(min(tickets))
    await club.slash(everyone[best], "table leave")
    await club.play_out(*everyone)
    won = club.rows("SELECT user_id FROM results WHERE won")
    right = [guest.name for guest, who in zip(guests, everyone, strict=True) if (who.id,) in won]
    assert right and guests[best].name not in club.board.text
    assert all(name in club.board.text for name in right)


async def test_a_nights_first_lobby_names_the_champion_if_they_are_seated(club):
    await club.hole()
    await club.slash(club.ann, "table end")
    await club.slash(club.ann, "golf start")
    assert "🏆" not in club.board.text, "that night is still on"
    await club.wait(7 * HOUR)
    await club.slash(club.bob, "golf start", holes=1)
    assert "🏆" not in club.board.text
    await club.tap(club.ann, "Join")
    assert "Ann won last time, and defends the title" in club.board.text
    await club.tap(club.bob, "Begin")
    await club.finish_hole(club.bob, club.ann)
    await club.tap(club.bob, "End count")
    await club.switch(club.bob, "bus")
    assert "🏆" not in club.board.text
