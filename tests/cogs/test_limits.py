"""Limits and passes: nobody is given more than they agreed to, and nobody else can tell."""

import re

import pytest

from tests.cogs.club import DEAL, play_to_reveal

HOUR = 3600


async def test_the_default_limit_is_48_and_a_saved_one_stays(club):
    admin = club.member("Admin", manage_guild=True)
    for _ in range(3):
        await club.hole()
        await club.wait(2 * HOUR)
    assert club.tab(club.bob) == (40, 20)
    await club.slash(admin, "houserules limit", sips=150)
    await club.restart()
    await club.hole()
    assert club.tab(club.bob) == (60, 20)


@pytest.mark.parametrize(("own", "server"), [(25, 100), (100, 30)])
async def test_the_lower_limit_wins_for_twelve_hours_and_the_board_does_not_tell(club, own, server):
    await club.slash(club.bob, "drinks limit", sips=own)
    await club.slash(club.member("Admin", manage_guild=True), "houserules limit", sips=server)
    await club.hole()
    await club.wait(3 * HOUR)  # So that the pace has no say.
    await club.hole()
    assert club.tab(club.bob) == (20, 20)
    assert "20 penalty points" in club.board.text
    await club.slash(club.ann, "drinks leaderboard")
    assert "so far: 40" in await club.slash(club.ann, "drinks stats", member=club.bob)
    assert not re.search(
        r"\b(5|10|25|30) sips|limit", " ".join(m.everything for m in club.messages())
    )
    await club.wait(12 * HOUR + 1)
    await club.hole()
    assert club.tab(club.bob) == (40, 20)


async def test_a_person_is_told_once_near_their_limit_and_once_when_a_drink_does_not_fit(club):
    await club.slash(club.ann, "drinks limit", sips=22)
    heard = []
    for _ in range(3):
        # The hole ends on Bob's move, so Ann is told without having tapped.
        await club.hole()
        await club.wait(12)  # For the answer to her last command to go.
        heard.append(re.findall("near|leaves 5|reached", club.told(club.ann)))
        if heard[-1]:
            assert "sober" in club.private(club.ann)[-1].verbs
        assert not club.sees(club.spectator, "limit")
        await club.wait(11 * 60)
        await club.restart()
    assert heard == [["near"], ["leaves 5"], []]


async def test_a_notice_that_cannot_be_sent_waits_for_the_next_tap(club):
    await club.slash(club.ann, "drinks limit", sips=26)
    club.stack(DEAL)
    await club.start("golf", timer=0)
    await club.move(club.ann, "call")
    await club.wait(20 * 60)
    await club.play_out(club.bob)
    assert club.told(club.ann) == ""
    await club.press(club.ann, "skip")
    assert "reached tonight's limit of 26 sips" in club.told(club.ann)


async def test_a_limit_can_be_shown_and_cleared(club):
    assert "no limit of your own" in await club.slash(club.ann, "drinks limit")
    await club.slash(club.ann, "drinks limit", sips=1)
    assert "is 1 sip in" in await club.slash(club.ann, "drinks limit")
    await club.press(club.ann, "no-limit")
    await club.hole()
    assert club.tab(club.ann) == (17, 0)


@pytest.mark.parametrize("holes_before_the_pass", [1, 2])
async def test_a_pass_never_makes_room_under_a_limit(club, holes_before_the_pass):
    await club.slash(club.bob, "drinks limit", sips=20)
    for _ in range(holes_before_the_pass):
        await club.hole()
        await club.wait(60)
    await club.slash(club.bob, "drinks pass")
    sips, _ = club.tab(club.bob)
    assert sips == (0 if holes_before_the_pass == 1 else 20)
    await club.hole()
    assert club.tab(club.bob)[0] == sips


async def test_a_pass_names_the_latest_booking_and_reaches_no_other(club):
    await club.hole()
    await club.slash(club.ann, "table end")
    await club.wait(2 * HOUR)
    await club.hole()
    answer = await club.slash(club.bob, "drinks pass")
    assert "Golf" in answer and "20 sips" in answer
    assert "nothing more" in await club.refused(club.bob, "drinks pass")
    assert club.tab(club.bob) == (20, 20)


async def test_the_button_passes_at_its_own_table(club):
    await club.hole()
    first = club.channel
    await club.slash(club.member("Admin", manage_guild=True), "houserules limit", sips=1000)
    club.channel = club.guild.create_text_channel("second")
    await club.hole(counts_per_sip=10)
    club.channel = first
    await club.press(club.bob, "pass")
    assert club.tab(club.bob) == (2, 20)


@pytest.mark.parametrize(("counts_per_sip", "tab"), [(1, (12, 8)), (5, (3, 1)), (10, (2, 0))])
@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("drinks pass", {}),
        ("drinks sober", {"on": True}),
        ("drinks limit", {"sips": 1}),
        ("table leave", {}),
        ("table away", {}),
        ("houserules points_only", {"on": True}),
    ],
)
async def test_stopping_in_mid_count_keeps_what_was_covered(
    club, command, options, counts_per_sip, tab
):
    club.bob = club.member("Bob", manage_guild=True)
    await club.hole(counts_per_sip=counts_per_sip)
    await club.wait(26)
    await club.slash(club.bob, command, **options)
    assert club.tab(club.bob) == tab
    await club.wait(3)
    assert club.table.match.count_off is None, "it runs on only for someone who is drinking"
    await club.slash(club.bob, "drinks pass")
    assert club.tab(club.bob) == tab


async def test_a_pass_racing_with_sober_mode_strikes_the_drink_once(club):
    await club.hole()
    await club.press(club.bob, "menu")
    menu = club.private(club.bob)[-1]
    sober, passing = (
        (club.bob, menu, menu.id_of("sober")),
        (club.bob, club.board, club.board.id_of("pass")),
    )
    await club.at_once(sober, passing, passing)
    assert club.tab(club.bob) == (0, 20)
    assert [(b.sips, b.points) for b in club.table.play.bookings] == [(17, 0), (0, 20)]


async def test_a_passed_peek_is_no_longer_told_as_a_drink(club):
    await club.start("golf", paid_peeks=True)
    await club.move(club.bob, "peek", 1)
    await club.move(club.bob, "peek", 2)
    await club.press(club.bob, "pass")
    assert "1 penalty point" in club.board.text
    assert "drinks" not in club.board.text


@pytest.mark.parametrize("command", ["table next", "table end"])
async def test_a_kept_reveal_cannot_be_made_untrue_by_a_late_pass(golf, command):
    await play_to_reveal(golf)
    await golf.slash(golf.ann, command)
    await golf.slash(golf.bob, "drinks pass")
    assert golf.tab(golf.bob) == (0, 20)
    assert "drinks" not in golf.messages()[0].everything


async def test_a_drink_that_does_not_fit_is_not_said_to_have_reached_the_limit(club):
    await club.slash(club.bob, "drinks limit", sips=19)
    await club.hole()
    await club.wait(15)
    assert "limit of 19 sips leaves 19" in club.told(club.bob)
    club.stack("KS KH KD KC  5S 5H 5D 4C  QS  QH")
    await club.start("golf", holes=1)
    await club.finish_hole(club.ann, club.bob)
    await club.wait(15)
    assert club.tab(club.bob) == (19, 20)
    assert "reached tonight's limit of 19 sips" in club.told(club.bob)


async def test_a_pass_that_the_count_has_overtaken_says_so(club):
    await club.hole(counts_per_sip=10)
    await club.tap(club.ann, "Start now")
    for _ in range(3):
        await club.wait(2.1)
    assert "already covered your sips" in await club.tap(club.bob, "Skip my drink")
    assert club.tab(club.bob) == (2, 0)


async def test_a_result_with_points_says_that_they_are_not_drunk(club):
    await club.slash(club.bob, "drinks sober", on=True)
    await club.hole()
    assert "Nobody drinks for a penalty point." in club.board.text
