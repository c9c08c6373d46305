"""Taps that were not meant."""

import pytest

from tests.cogs.club import DEAL


@pytest.mark.parametrize(
    ("gap", "verbs"), [(0.3, ["take"]), (0.7, ["take"]), (0.8, ["take", "swap"])]
)
async def test_a_slow_double_tap_makes_no_second_move(club, gap, verbs):
    await club.start("golf", must_swap=True)
    await club.move(club.ann, "draw")
    await club.move(club.ann, "swap", 1)
    await club.tap(club.bob, "Take")
    await club.wait(gap)
    await club.tap(club.bob, "2")
    assert [move.verb for move in club.table.play.moves[2:]] == verbs
    assert ("double tap" in club.told(club.bob)) == (len(verbs) == 1)


async def test_a_slow_double_tap_takes_one_hit_and_delays_nobody_else(club):
    club.stack("7S 4S", "AD 5C KH QH")
    await club.start("braindamage")
    await club.tap(club.ann, "Deal")
    await club.wait(0.5)
    await club.press(club.bob, "show")
    await club.wait(2)
    for label in ("Bet 1 sip", "Hit"):
        await club.wait(2)
        await club.tap(club.bob, label)
    await club.wait(0.6)
    await club.tap(club.bob, "Hit")
    assert [move.verb for move in club.table.play.moves] == ["deal", "bet", "hit"]


async def test_an_early_call_is_asked_about_and_a_later_one_is_not(club):
    club.stack(DEAL)
    await club.start("golf")
    for _ in range(2):
        assert "already?" in await club.tap(club.ann, "GOLF!")
        await club.tap(club.ann, "Cancel")
        assert club.table.play.state.caller is None
        for who in (club.ann, club.bob):
            await club.move(who, "draw")
            await club.move(who, "discard")
    await club.tap(club.ann, "GOLF!")
    assert club.table.play.state.caller == 0


async def test_a_slow_double_tap_never_calls_golf(golf):
    for who in (golf.ann, golf.bob, golf.ann):
        await golf.move(who, "draw")
        await golf.move(who, "discard")
    await golf.tap(golf.ann, "More")
    await golf.wait(0.7)
    await golf.tap(golf.ann, "GOLF!")
    assert golf.table.play.state.caller is None


async def test_a_quick_pass_counts_and_so_does_its_double(club):
    await club.hole()
    await club.tap(club.bob, "More")
    for _ in range(2):
        await club.wait(0.7)
        await club.tap(club.bob, "Skip my drink")
    assert club.tab(club.bob) == (0, 20)
    assert "You've skipped" in club.told(club.bob)


async def test_computers_can_be_added_in_quick_succession(club):
    await club.slash(club.ann, "golf start")
    for _ in range(3):
        await club.tap(club.ann, "Add computer")
        await club.wait(0.7)
    assert len(club.table.players) == 4


async def test_only_the_host_is_offered_the_end(golf):
    await golf.tap(golf.bob, "More")
    assert "End table" not in golf.private(golf.bob)[0].labels
    await golf.tap(golf.ann, "More")
    [menu] = golf.private(golf.ann)
    await golf.at_once((golf.bob, golf.board, menu.id_of("ask-end")))
    assert "for the host" in golf.told(golf.bob)


@pytest.mark.parametrize("label", ["Play for points", "I'm away", "Leave"])
async def test_a_quick_tap_that_lowers_what_one_drinks_always_counts(golf, label):
    await golf.tap(golf.bob, "More")
    await golf.wait(0.4)
    await golf.tap(golf.bob, label)
    await golf.finish_hole(golf.ann, *[golf.bob] * (label == "Play for points"))
    assert golf.tab(golf.bob)[0] == 0 < golf.tab(golf.bob)[1]


async def test_a_tap_at_another_table_is_no_slip(golf):
    await golf.wait(2)
    first, golf.channel = golf.channel, golf.guild.create_text_channel("other")
    await golf.start("golf")
    await golf.tap(golf.ann, "More")
    await golf.wait(0.4)
    golf.channel = first
    await golf.tap(golf.ann, "Draw")
    assert golf.table.play.state.held
