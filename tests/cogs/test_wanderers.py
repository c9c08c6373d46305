"""Someone wanders off: nudges, away, cover, and who hosts meanwhile."""

import pytest

from tests.cogs.club import play_to_reveal


def nudges(club):
    return [
        message for message in club.messages() if club.ann.id in message.stored.mention_user_ids
    ]


@pytest.mark.parametrize(("timer", "seconds"), [(90, 30), (30, 20), (0, 30)])
async def test_a_slow_player_gets_one_nudge_that_pings_only_them(club, timer, seconds):
    await club.start("golf", timer=timer)
    await club.wait(seconds - 1)
    assert nudges(club) == []
    await club.wait(1)
    [nudge] = nudges(club)
    assert nudge.stored.mention_user_ids == [club.ann.id]
    await club.wait(9)
    await club.restart()
    assert [message.id for message in nudges(club)] == [nudge.id]
    await club.move(club.ann, "draw")
    assert nudges(club) == []


@pytest.mark.parametrize("paused_for", [0, 900])
async def test_a_nudge_after_a_pause_is_a_new_message(golf, paused_for):
    seen = []
    for _ in range(2):
        await golf.slash(golf.ann, "table pause")
        assert nudges(golf) == []
        await golf.wait(paused_for)
        await golf.slash(golf.ann, "table resume")
        await golf.wait(30)
        seen += nudges(golf)
    assert len({nudge.id for nudge in seen}) == 2
    nonces = [call.json["nonce"] for call in golf.env.http_requests if "nonce" in (call.json or ())]
    assert len(set(nonces)) == len(nonces) == 2


async def test_a_nudge_that_outlives_its_token_is_still_taken_down(club):
    await club.start("golf", timer=0)
    await club.wait(3600)
    await club.restart()
    assert len(nudges(club)) == 1
    await club.move(club.ann, "draw")
    assert nudges(club) == []


@pytest.mark.parametrize("by_button", [False, True])
async def test_away_is_autopilot_at_once_until_any_tap(golf, by_button):
    if by_button:
        await golf.press(golf.ann, "menu")
    await (golf.press(golf.ann, "away") if by_button else golf.slash(golf.ann, "table away"))
    await golf.wait(4)
    assert golf.table.turn == 1
    await golf.finish_hole(golf.bob)
    assert golf.tab(golf.ann)[0] == 0
    await golf.slash(golf.ann, "help")
    assert golf.table.find(golf.ann.id).makes_own_moves


@pytest.mark.parametrize("timer", [90, 0])
@pytest.mark.parametrize("by_button", [False, True])
async def test_the_others_can_cover_fifteen_seconds_after_the_nudge(club, timer, by_button):
    await club.start("golf", timer=timer)
    await club.wait(44)
    assert "cover" not in club.board.verbs
    assert "Give them a moment" in await club.refused(club.bob, "table cover")
    await club.wait(1)
    assert "not at this table" in await club.refused(club.spectator, "table cover")
    await (club.press(club.bob, "cover") if by_button else club.slash(club.bob, "table cover"))
    await club.wait(2)
    assert (club.table.turn, nudges(club)) == (1, [])
    assert club.table.find(club.ann.id).on_autopilot


async def test_a_cover_button_is_for_the_turn_that_it_was_drawn_in(golf):
    await golf.wait(45)
    cover = golf.board.id_of("cover")
    assert "your own move" in await golf.tap(golf.ann, "Don't wait for them")
    await golf.move(golf.ann, "draw")
    await golf.move(golf.ann, "discard")
    await golf.wait(45)
    await golf.at_once((golf.ann, golf.board, cover))
    assert golf.table.find(golf.bob.id).makes_own_moves


@pytest.mark.parametrize("timer", [3600, 0])
async def test_a_host_who_is_only_waiting_stays_host(club, timer):
    await club.slash(club.ann, "golf start", timer=timer)
    for who, verb in ((club.bob, "join"), (club.ann, "computer"), (club.ann, "begin")):
        await club.press(who, verb)
    await club.play_out(club.ann, until=lambda table: table.turn == 1)
    await club.wait(11 * 60)
    assert "for the host" in await club.refused(club.bob, "table end")
    await club.move(club.bob, "draw")
    await club.move(club.bob, "discard")
    assert "for the host" in await club.refused(club.bob, "table end")


async def test_the_hosts_start_asks_before_it_ends_a_match(golf):
    await play_to_reveal(golf)
    old = golf.table.id
    assert "End it" in await golf.refused(golf.ann, "golf start", must_swap=True, timer=0, holes=3)
    await golf.press(golf.ann, "start-golf")
    table = golf.table
    assert (
        table.id != old,
        table.setup.rules["must_swap"],
        table.setup.turn_seconds,
        table.setup.holes,
    ) == (
        True,
        True,
        0,
        3,
    )
    assert "join" in golf.board.verbs


@pytest.mark.parametrize("quiet_for", [0, 20 * 60])
async def test_a_kicked_player_is_told(club, quiet_for):
    await club.start("golf", timer=0)
    await club.wait(quiet_for)
    await club.slash(club.ann, "table kick", member=club.bob)
    if quiet_for:
        await club.slash(club.bob, "table show")
    assert "taken off this table" in club.told(club.bob)


async def test_two_players_with_one_name_can_be_told_apart_for_removal(club):
    await club.start("golf", club.ann, club.bob, club.member("Bob"))
    await club.press(club.ann, "menu")
    [_pages, select] = [part for part in club.private(club.ann)[-1].parts if "options" in part]
    assert [option["label"] for option in select["options"]] == ["Bob (1)", "Bob (2)"]


@pytest.mark.parametrize(("timer", "wait", "left"), [(90, 30, "60 seconds"), (15, 10, "5 seconds")])
async def test_the_nudge_says_how_long_is_left(club, timer, wait, left):
    await club.start("golf", timer=timer)
    await club.slash(club.ann, "table pause")
    await club.wait(20)
    await club.slash(club.member("Mod", manage_messages=True), "table resume")
    await club.wait(wait)
    assert club.messages()[-1].text.endswith(f"): within {left} of this ping")


async def test_a_host_who_pauses_and_steps_away_is_told_of_losing_the_role(golf):
    assert "anyone seated can resume as host" in await golf.slash(golf.ann, "table pause")
    await golf.wait(11 * 60)
    await golf.tap(golf.bob, "Resume")
    assert "someone else became host" in golf.told(golf.ann)


async def test_nobody_waits_a_whole_turn_twice_for_someone_who_has_gone(golf):
    await golf.wait(90)
    for verb in ("draw", "discard"):
        await golf.move(golf.bob, verb)
    assert "last call" in golf.board.text
    await golf.wait(30)
    assert golf.table.turn == 1 and golf.table.find(golf.ann.id).on_autopilot
