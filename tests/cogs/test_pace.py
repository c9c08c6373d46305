"""Nobody is poured much in little time, and being forgotten opens no limit."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.drinks.limits import Allowance, most_sips
from tests.faults.world import HOUR, all_tens


async def hole_of_four_sips(club, *people):
    club.room.tables.shuffle = all_tens
    await club.start("golf", *people, holes=1, counts_per_sip=10)
    await club.finish_hole(*people)
    board = club.board.text
    await club.tap(people[0], "End count") if "End count" in club.board.labels else None
    return board


async def forget(club, who):
    question = await club.slash(who, "drinks forget")
    await club.press(who, "forget")
    return question


@settings(derandomize=True, max_examples=100, database=None, deadline=None)
@given(
    st.lists(st.tuples(st.integers(0, 900), st.integers(1, 40)), max_size=60), st.integers(0, 100)
)
def test_no_run_of_drinks_breaks_the_pace_and_none_is_refused_without_cause(drinks, limit):
    allowance, now, poured = Allowance(limit, limit), 0, []
    for gap, sips in drinks:
        now += gap
        short, long, night = (
            sum(n for at, n in poured if now - at < s) for s in (1800, 7200, 10**6)
        )
        is_allowed = 4 * (long + sips) <= 3 * limit and (not short or 4 * (short + sips) <= limit)
        assert allowance.pours(sips, now) == (is_allowed and night + sips <= limit)
        if allowance.pours(sips, now):
            allowance, poured = allowance.after(sips, now), [*poured, (now, sips)]


async def test_the_pace_acts_in_private_and_says_once_when_a_break_ends(club):
    ann, bob, began = club.ann, club.bob, club.env.now().timestamp()
    for _ in range(3):
        await hole_of_four_sips(club, ann, bob)
        await club.wait(60)
    await club.slash(ann, "drinks pass")
    board = await hole_of_four_sips(club, ann, bob)
    assert (club.tab(ann), club.tab(bob)) == ((8, 8), (12, 4))
    assert "4 penalty points:** Ann, Bob" in board and "soon" not in board
    assert f"no sips until <t:{(began // 60 + 31) * 60:.0f}:t>" in club.told(bob)
    await club.tap(bob, "Got it")
    await club.tap(ann, "Rematch")
    await club.finish_hole(ann, bob)
    assert "Take a break" not in club.told(bob)
    await club.wait(28 * 60)
    await hole_of_four_sips(club, ann, bob)
    assert club.tab(bob) == (16, 8)


async def test_a_paced_person_is_told_of_each_break(club):
    ann, bob, told = club.ann, club.bob, []
    await hole_of_four_sips(club, ann, bob)
    for _ in range(14):
        await club.wait(5 * 60)
        poured = club.tab(bob)[0]
        await club.tap(ann, "Rematch")
        await club.finish_hole(ann, bob)
        told.append("sips" if club.tab(bob)[0] > poured else "Take a break" in club.told(bob))
    assert (
        told
        == ["sips", "sips", True, False, False] + ["sips"] * 3 + [True, False, False] + ["sips"] * 3
    )


async def test_the_limit_and_a_lobby_tell_a_paced_person_in_private(club):
    for _ in range(3):
        await hole_of_four_sips(club, club.ann, club.bob)
    await club.slash(club.ann, "table end")
    limit = await club.slash(club.bob, "drinks limit")
    assert "no sips until" in limit and "36 left" in limit
    assert "Take a break" not in await club.slash(club.cy, "drinks limit")
    await club.slash(club.ann, "braindamage start")
    for who in (club.bob, club.cy):
        await club.tap(who, "Join")
    told = ["no sips until" in club.told(who) for who in (club.ann, club.bob, club.cy)]
    assert told == [True, True, False] and not club.sees(club.spectator, "break")


@settings(derandomize=True, max_examples=100, database=None, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 600), st.integers(1, 20)), max_size=40))
def test_nobody_fresh_is_poured_more_than_the_lobby_says(drinks):
    allowance, now, largest = Allowance(48, 48), 1, max((n for _gap, n in drinks), default=1)
    for gap, sips in drinks:
        now += gap
        if allowance.pours(sips, now):
            allowance = allowance.after(sips, now)
        assert 48 - allowance.left <= most_sips(48, now, largest)


async def test_a_first_strong_drink_is_poured_unless_two_hours_could_not_hold_it(club):
    club.stack("KS QS JS 10S  KH QH 5H 5D  8D  9C 9D")
    await club.start("golf")
    await club.finish_hole(club.ann, club.bob)
    assert club.tab(club.ann) == (0, 40) and "at most 36 in two hours" in club.told(club.ann)
    assert club.tab(club.bob)[0] > 12


@pytest.mark.parametrize(
    ("options", "server_limit", "promise"),
    [
        ({}, 48, "12–20 min**\nUsually 12 sips each, and at most 12 "),
        ({"bet_limit": 20}, 48, "at most 20 "),
        ({}, 16, "at most 4 "),
    ],
)
async def test_the_lobby_gives_the_most_after_pace_and_limits(club, options, server_limit, promise):
    await club.slash(club.ann, "braindamage start", computers=1, **options)
    await club.slash(club.member("Mod", manage_guild=True), "houserules limit", sips=server_limit)
    assert club.table.setup.rules["bet_limit"] == options.get("bet_limit", 2)
    assert promise in club.board.text


async def test_a_pass_that_struck_nothing_is_still_the_only_one(club):
    await club.hole(counts_per_sip=10)
    await club.tap(club.ann, "Start now")
    await club.wait(6)
    assert "already covered" in await club.slash(club.bob, "drinks pass")
    await club.slash(club.ann, "table end")
    await club.refused(club.bob, "drinks pass")
    assert club.tab(club.bob) == (2, 0)


async def test_whoever_is_forgotten_plays_for_points_for_a_night_and_is_told(club):
    ann, bob = club.ann, club.bob
    await club.slash(bob, "drinks sober", on=True)
    assert "only points for the next 12 hours" in await forget(club, bob)
    assert str(bob.id) not in club.dump()
    assert "play for points until" in await club.slash(bob, "drinks sober", on=False)
    await club.restart()
    await hole_of_four_sips(club, ann, bob)
    await club.slash(ann, "table end")
    await club.wait(13 * HOUR)
    await hole_of_four_sips(club, ann, bob)
    assert club.tab(bob) == (4, 4)


async def test_being_forgotten_makes_nobody_a_latecomer_twice(club):
    await club.start("braindamage", timer=0)
    for _ in range(3):
        await club.slash(club.cy, "table join")
        await forget(club, club.cy)
    assert "next deal" in await club.slash(club.cy, "table join")
    assert len(club.table.play.seating) == 3
