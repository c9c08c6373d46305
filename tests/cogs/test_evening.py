"""Nobody stalls the table: deadlines, absent people, hosts, lost boards and computers."""

import pytest

from tests.cogs.club import DEAL, play_to_reveal

HOUR = 3600


async def test_the_deadline_plays_a_whole_cautious_turn(club):
    await club.start("golf", paid_peeks=True)
    await club.wait(90)
    assert [move.verb for move in club.table.play.moves] in (["draw", "swap"], ["draw", "discard"])
    assert "Ann ran out of time" in club.board.text
    assert "**Bob**," in club.board.text
    assert not club.sees(club.ann, "your move")


async def test_the_deadline_bets_the_least_and_books_no_drink(club):
    club.stack("7S 4S", "7D 10S")
    await club.start("braindamage")
    await club.tap(club.ann, "Deal")
    await club.wait(90)
    assert "Bob gets 1 penalty point" in club.board.text
    assert club.tab(club.bob) == (0, 1)


async def bob_plays(club):
    await club.slash(club.bob, "golf draw")
    await club.slash(club.bob, "golf discard")


async def test_two_misses_mean_autopilot_until_any_tap(golf):
    for _ in range(2):
        await golf.wait(90)
        await bob_plays(golf)
    assert "Ann** · away 🤖" in golf.board.text
    assert golf.table.host == golf.bob.id
    await golf.wait(4)
    await bob_plays(golf)
    await golf.tap(golf.ann, "More")
    assert "away" not in golf.board.text
    await golf.wait(89)
    assert "**Ann**," in golf.board.text


async def test_nobody_away_is_given_drinks(golf):
    await golf.call(golf.bob)
    await golf.wait(90)
    assert (golf.tab(golf.ann), golf.tab(golf.bob)) == ((0, 22), (24, 0))


async def test_with_everyone_away_the_table_pauses_then_closes(golf):
    await golf.wait(4 * 90)
    assert "everyone is away" in golf.board.text
    moves = golf.table.play.moves
    await golf.wait(HOUR)
    assert golf.table.play.moves == moves
    await golf.tap(golf.bob, "I'm back")
    await golf.wait(4)
    assert "**Bob**," in golf.board.text
    await golf.wait(12 * HOUR)
    assert golf.table is None
    assert "closed" in golf.messages()[-1].text
    assert golf.messages()[-1].labels == []


async def test_an_idle_lobby_closes_after_half_an_hour(club):
    await club.slash(club.ann, "golf start")
    await club.wait(29 * 60)
    assert club.table
    await club.wait(60)
    assert "1 of 10 seats" in await club.slash(club.bob, "golf start")


async def test_time_the_bot_was_down_counts_against_no_one(golf):
    await golf.wait(20)
    await golf.restart(down_for=13 * HOUR)
    back_at = golf.env.now().timestamp()
    await golf.wait(59)
    assert golf.table.play.moves == ()
    assert f"<t:{back_at + 90:.0f}:R>" in golf.board.text
    await golf.wait(32)
    assert "**Bob**," in golf.board.text


async def test_the_timer_can_be_changed_or_off(club):
    admin = club.member("Admin", manage_guild=True)
    assert "at least 15" in await club.refused(admin, "houserules timer", seconds=5)
    await club.slash(admin, "houserules timer", seconds=0)
    await club.start("golf")
    await club.wait(HOUR)
    assert club.table.play.moves == ()
    assert "<t:" not in club.board.text


async def test_pause_resume_and_end_are_for_the_host_and_moderators(golf):
    moderator = golf.member("Mod", manage_messages=True)
    await golf.slash(moderator, "table pause")
    assert "paused" in await golf.refused(golf.ann, "golf draw")
    await golf.wait(300)
    assert "Manage Messages" in await golf.tap(golf.bob, "Resume")
    await golf.tap(golf.ann, "Resume")
    await golf.wait(89)
    assert golf.table.play.moves == ()
    for label in ("More", "End table", "End it"):
        await golf.tap(golf.ann, label)
    assert golf.table is None
    assert not golf.sees(golf.spectator, "5♠")


async def test_a_lobby_whose_host_has_vanished_can_still_begin(club):
    await club.slash(club.ann, "golf start")
    await club.tap(club.bob, "Join")
    assert "for the host" in await club.tap(club.bob, "Begin")
    await club.wait(10 * 60)
    assert "for the host" in await club.tap(club.spectator, "Begin")
    await club.tap(club.bob, "Begin")
    assert club.table.host == club.bob.id


@pytest.mark.parametrize("kicked", [False, True])
async def test_a_leavers_cards_stay_and_coming_back_gives_no_new_look(golf, kicked):
    ann, bob = golf.ann, golf.bob
    await golf.peek(bob, 1)
    hands = golf.table.play.state.seats
    if kicked:
        await golf.slash(ann, "table kick", member=bob)
    else:
        await golf.slash(bob, "table leave")
    assert "Bob · left" in golf.board.text
    assert "not at this table" in await golf.slash(bob, "golf call")
    assert "Join" in golf.private(bob)[0].labels
    await golf.tap(bob, "Join")
    assert golf.table.play.state.seats == hands
    assert "had your peek" in await golf.refused(bob, "golf peek", slot=2)


async def test_the_host_role_passes_on_and_the_last_to_leave_closes_the_table(golf):
    await golf.tap(golf.ann, "Draw")
    await golf.slash(golf.ann, "table leave")
    assert not golf.sees(golf.ann, "A♥")
    assert golf.table.host == golf.bob.id
    await golf.wait(2)
    assert "**Bob**," in golf.board.text
    await golf.slash(golf.bob, "table leave")
    assert golf.table is None


async def test_a_hole_that_everyone_left_is_played_out_for_a_latecomer(golf):
    await golf.tap(golf.cy, "Join")
    assert "next deal" in await golf.refused(golf.cy, "golf draw")
    for player in (golf.ann, golf.bob):
        await golf.slash(player, "table leave")
    await golf.wait(600)
    assert "Add computer" in await golf.tap(golf.cy, "Next hole")
    await golf.tap(golf.cy, "More")
    await golf.tap(golf.cy, "Add computer")
    await golf.tap(golf.cy, "Next hole")
    assert "**Cy**," in golf.board.text


async def test_a_player_can_be_removed_by_buttons_alone(club):
    await club.slash(club.ann, "golf start", computers=2)
    await club.tap(club.ann, "More")
    menu = club.private(club.ann)[-1]
    [_pages, select] = [part for part in menu.parts if "options" in part]
    answer = await club.select(club.ann, "kick", select["options"][0]["value"])
    assert "Putter is off the table" in answer
    assert "Ann (host), Wedge\\xa0🤖\\n" in club.board.everything


async def test_a_buried_board_returns_to_the_bottom(golf):
    for line in range(6):
        await golf.cy.send(golf.channel, f"chatter {line}")
    await golf.wait(6)
    assert golf.messages()[-1].id == golf.board.id
    assert len(golf.messages()) == 7
    by_channel = len(channel_calls(golf))
    await golf.tap(golf.ann, "Draw")
    assert "You drew" in golf.told(golf.ann)
    await golf.tap(golf.ann, "1")
    assert "**Bob**, draw" in golf.board.text
    assert len(channel_calls(golf)) == by_channel, "the first tap lends the new board its token"


async def test_a_buried_result_moves_only_if_nobody_goes_on_from_it(club):
    await club.hole(holes=2, points_only=True)
    reveal = club.board.id
    for line in range(6):
        await club.cy.send(club.channel, f"chatter {line}")
    await club.wait(19)
    assert club.board.id == reveal
    await club.wait(2)
    assert club.messages()[-1].id == club.board.id


def channel_calls(club):
    return [call for call in club.env.http_requests if call.path.startswith("/channels/")]


@pytest.mark.parametrize(("messages", "moves"), [(6, False), (12, True)])
async def test_a_buried_board_waits_a_while_for_someone_who_holds_a_card(golf, messages, moves):
    await golf.tap(golf.ann, "Draw")
    first = golf.board.id
    for line in range(messages):
        await golf.cy.send(golf.channel, f"chatter {line}")
    await golf.wait(7)
    assert (golf.board.id != first) == moves
    await golf.tap(golf.ann, "1")
    assert golf.messages()[-1].id == golf.board.id


async def test_show_and_deletion_leave_exactly_one_board(golf):
    first = golf.board.id
    await golf.slash(golf.spectator, "table show")
    second = golf.board.id
    moderator = golf.member("Mod", manage_messages=True)
    await moderator.delete(golf.handle(moderator, golf.board))
    assert first < second < golf.board.id
    assert len(golf.messages()) == 1


async def test_play_goes_on_after_the_boards_token_has_expired(club):
    admin = club.member("Admin", manage_guild=True)
    await club.slash(admin, "houserules timer", seconds=0)
    await club.start("golf")
    await club.wait(HOUR)
    await club.slash(club.ann, "golf draw")
    await club.slash(club.ann, "golf discard")
    assert "and threw it on the pile" in club.board.text


@pytest.mark.parametrize("game", ["golf", "braindamage"])
async def test_one_person_can_play_the_computers_but_stays_off_the_leaderboard(club, game):
    ann = club.ann
    await club.start(game, ann, computers=2)
    while (table := club.table).turn is not None:
        if table.turn == 0:
            await club.move(ann, *club.cautious_move())
        else:
            await club.wait(4.9 if table.play.latest_drinks else 1.9)
            assert club.table.play.moves == table.play.moves
            await club.wait(0.1)
            assert club.table.play.moves != table.play.moves
    assert club.rows("SELECT DISTINCT user_id FROM ledger") == [(ann.id,)]
    for by in ("sips", "wins"):
        assert "Nothing" in await club.slash(ann, "drinks leaderboard", by=by)


async def test_house_rules_are_saved_overridden_and_never_alter_a_game_under_way(club):
    admin = club.member("Admin", manage_guild=True)
    await club.slash(admin, "houserules golf", must_swap=True, opening_peeks=2)
    await club.restart()
    await club.slash(club.ann, "golf start", opening_peeks=1)
    assert "No discarding" in club.board.text and "Two free" not in club.board.text
    await club.tap(club.bob, "Join")
    await club.tap(club.ann, "Begin")
    assert "Discarding is allowed" in await club.slash(admin, "houserules reset")
    await club.tap(club.ann, "Draw")
    assert "must be swapped in" in await club.refused(club.ann, "golf discard")
    assert "No discarding" in await club.slash(club.cy, "help")


async def test_a_finished_match_gives_way_but_a_running_scorecard_does_not(club):
    await club.hole()
    await club.wait(60)
    club.stack(DEAL)
    await club.start("golf", club.ann, club.bob)
    await play_to_reveal(club)
    assert "already has a table" in await club.refused(club.cy, "golf start")
    assert [bool(message.labels) for message in club.messages()] == [False, True]


async def test_a_latecomer_is_not_stuck_behind_people_who_are_away(golf):
    await golf.wait(4 * 90)
    await golf.tap(golf.cy, "Join")
    await golf.wait(600)
    await golf.tap(golf.cy, "Next hole")
    assert golf.cy.id in golf.table.play.seating


async def test_any_tap_shows_that_the_host_is_still_there(golf):
    await golf.slash(golf.ann, "table pause")
    await golf.wait(590)
    await golf.tap(golf.ann, "More")
    await golf.wait(20)
    assert "for the host" in await golf.tap(golf.bob, "Resume")


async def test_a_match_always_ends_on_its_scorecard_and_keeps_its_rules_across_games(club):
    ann, bob = club.ann, club.bob
    await club.start("golf", holes=2, paid_peeks=True)
    for _ in range(2):
        await club.move(ann, "call")
        await club.move(bob, "draw")
        await club.move(bob, "discard")
        await club.slash(ann, "table next")
    assert "Final scorecard" in club.board.text
    await club.switch(bob, "braindamage")
    await club.tap(ann, "Begin")
    while (table := club.table).turn is not None:
        await club.move((ann, bob)[table.turn], *club.cautious_move())
    await club.switch(bob, "golf")
    await club.tap(ann, "Begin")
    assert "Hole 1 of 2" in club.board.text
    assert club.table.setup.rules["paid_peeks"]
