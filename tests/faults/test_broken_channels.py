"""Moderators delete, archive and lock things, and servers come and go."""

import pytest

from bot.games.registry import GAMES
from tests.faults.venue import at_every_game, told, until

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def change_unseen(players):
    """Two changes by slash command, so that no tap on the board can carry the edit."""
    for command in ("pause", "resume"):
        await told(players.host.slash(players.channel, f"table {command}"))


def refusals(venue, players):
    return [call for call in venue.calls(players) if call.status in (400, 401, 403, 404)]


@pytest.mark.parametrize("notify", [True, False])
@at_every_game()
async def test_a_deleted_board_is_posted_again(venue, players, notify):
    for _ in range(2):
        await players.play(2)
        await venue.board_catches_up(players)
        players.board.delete(notify=notify)
        if not notify:
            await change_unseen(players)
        await venue.board_catches_up(players)


@at_every_game()
async def test_a_new_board_whose_reply_was_lost_has_no_twin(venue, players):
    await players.channel.quiet()
    lost = venue.faults.server_error(503, method="POST", channel=players.channel, after_effect=True)
    players.board.delete()
    await until(lambda: lost.spent)
    await players.host.slash(players.channel, "table show")
    await players.channel.quiet()
    await venue.board_catches_up(players)


@at_every_game()
async def test_an_old_board_that_would_not_go_is_taken_down_later(venue, players):
    old = players.board
    venue.discord.tokens.expire(players.channel)
    fault = venue.faults.server_error(503, method="DELETE", path=f"/channels/*/{old.id}")
    await players.host.slash(players.channel, "table show")
    await until(lambda: fault.spent)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("what", ["channel", "thread", "parent", "unannounced"])
async def test_a_deleted_channel_closes_its_table_and_keeps_the_tab(venue, game, what):
    players = await venue.sit(game, in_thread=what in ("thread", "parent"))
    await players.play(8)
    await players.play_up_to()
    channel = players.channel
    if what == "unannounced":
        channel.delete(notify=False)
        players.host.slash(channel, "table pause")
    else:
        (channel.parent if what == "parent" else channel).delete()
    await until(lambda: venue.table(players) is None)
    assert venue.audit(players)


@at_every_game(in_thread=True)
async def test_an_archived_thread_gets_a_new_board(venue, players):
    await players.channel.quiet()
    players.channel.archive()
    await change_unseen(players)
    await until(lambda: not players.channel.archived)


@at_every_game(in_thread=True)
async def test_a_locked_thread_is_left_alone_until_it_opens(venue, players):
    await players.channel.quiet()
    players.channel.archive(locked=True)
    await change_unseen(players)
    await until(lambda: refusals(venue, players))
    await players.channel.quiet(1)
    assert len(refusals(venue, players)) <= 8
    players.channel.reopen()


@at_every_game()
async def test_lost_permissions_are_named_and_not_tried_at_every_tap(venue, players):
    channel = players.channel
    await channel.quiet()
    channel.set_bot_permissions(view_channel=False, send_messages=False)
    venue.discord.tokens.expire(channel)
    await told(players.host.slash(channel, "table pause"))
    await until(lambda: any("View Channel" in m.text for m in channel.visible_to(players.host)))
    for _ in range(10):
        await players.host.slash(channel, "help")
    await channel.quiet()
    assert len([call for call in refusals(venue, players) if call.status == 403]) <= 4
    assert sum("View Channel" in m.text for m in channel.visible_to(players.host)) == 1

    await players.host.slash(channel, "table show")
    await players.wait_for("resume")
    await players.press(players.host, "resume").interaction
    await players.play(3)
    channel.set_bot_permissions(view_channel=True, send_messages=True)
    # The board that could not be deleted goes when somebody taps it.
    await told(players.press(players.host, "menu", on=channel.public_messages[0]).interaction)


@at_every_game()
async def test_games_follow_each_other_without_send_messages_or_attach_files(venue, players):
    players.channel.set_bot_permissions(send_messages=False, attach_files=False)
    await players.take(*await players.play_up_to("again")).interaction
    await until(lambda: venue.moment(players.channel).game_number == 2)
    assert not any(call.uploads for call in venue.calls(players))


@at_every_game()
async def test_an_outage_keeps_a_servers_data(venue, players):
    await players.play(8)
    players.channel.guild.begin_outage()
    await players.channel.quiet()
    players.channel.guild.end_outage()


@pytest.mark.parametrize("game", GAMES)
async def test_a_kick_closes_the_tables_and_an_invite_finds_the_history_whole(venue, game):
    leaving, staying = await venue.sit(game), await venue.sit(game)
    await leaving.play_up_to("again")
    guild = leaving.channel.guild

    def rows(name, columns="*"):
        return venue.query(f"SELECT {columns} FROM {name} WHERE guild_id = ?", guild.id)

    history = [rows(name) for name in ("ledger", "feats", "people")]
    # Until it is ready, discord.py takes a join for one of the servers that it began with.
    await venue.bot.wait_for_log("Card art is ready", 60)
    guild.remove_bot()
    await until(lambda: rows("servers", "missing_for = 0") == [(1,)])
    assert venue.table(leaving) is None
    guild.add_bot()
    await until(lambda: rows("servers", "missing_for") == [(None,)])
    assert all(history) and [rows(name) for name in ("ledger", "feats", "people")] == history
    for line in (f"Left server {guild.id}", f"Joined server {guild.id}", "closed: bot removed"):
        assert line in venue.bot.log
    await venue.check(staying)
