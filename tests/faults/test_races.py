"""People tapping over each other."""

import asyncio

import pytest

from cogs.screens.buttons import ASK, MOVE, moves_in
from tests.faults.players import NAMES, Players, buttons_on, is_board
from tests.faults.venue import at_every_game, told, until
from tests.games.adapters import ADAPTERS
from tests.games.registering import EVERY_GAME

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def settle(players, steps):
    await asyncio.gather(*(step.interaction for step in steps))
    await until(lambda: not any(message.loading for message in players.channel.messages.values()))


@at_every_game(people=10)
async def test_ten_people_tap_everything_at_once(venue, players):
    for _ in range(6):
        chosen = await players.play_up_to()
        board = players.board.snapshot()
        moves = [button for button in buttons_on(board) if button.verb in (MOVE, ASK, "show")]
        others = [member for member in players.members if member is not chosen[0]]
        steps = [players.tap(m, board, moves[n % len(moves)]) for n, m in enumerate(others)]
        await settle(players, [*steps, players.take(*chosen)])
        await venue.board_catches_up(players)


@at_every_game(people=1, begin=False)
async def test_twelve_people_rush_for_nine_seats(venue, players):
    guild = players.channel.guild
    crowd = [guild.add_member(name) for name in (*NAMES[1:], "Services", "Lou", "Max")]
    await settle(players, [players.press(member, "join") for member in crowd])
    seated = {player.id for player in venue.table(players).players}
    assert len(seated) == 10
    players.seat([players.host, *(member for member in crowd if member.id in seated)])
    await settle(players, [players.press(players.host, "begin") for _ in range(2)])
    assert venue.moment(players.channel) == (1, 0)


@at_every_game()
async def test_a_double_tap_moves_once(venue, players):
    for _ in range(10):
        await venue.board_catches_up(players)
        chosen = await players.play_up_to()
        before = len(venue.table(players).play.moves)
        await settle(players, [players.take(*chosen), players.take(*chosen)])
        assert len(venue.table(players).play.moves) == before + len(moves_in(chosen[2].argument))


async def test_a_double_tapped_peek_is_paid_for_once(venue):
    players = await venue.sit("golf")
    await settle(players, [await players.peek(players.host, 1)])
    slot = await players.choose_peek(players.host, 2)
    await settle(players, [players.tap(*slot) for _ in range(2)])
    assert venue.table(players).so_far.drinks_booked == 1
    players.steps.pop()  # The second tap is acknowledged, and the card stays on screen.
    await venue.check(players)


@at_every_game()
async def test_everyone_asks_for_the_next_game_at_once(venue, players):
    _, board, button = await players.play_up_to("again")
    await settle(players, [players.tap(m, board.snapshot(), button) for m in players.members])
    await venue.board_catches_up(players)
    assert venue.moment(players.channel) == (2, 0)
    assert not board.deleted, "the result stays in the channel"


@at_every_game()
async def test_stale_boards_change_nothing(venue, players):
    member, message, button = await players.play_up_to()
    stale = message.snapshot()
    await players.take(member, message, button).interaction
    await players.play(4)
    await venue.board_catches_up(players)
    live = players.board
    for bring_down in (False, True):
        if bring_down:
            await member.slash(players.channel, "table show")
            await until(lambda: live.deleted)
        await venue.board_catches_up(players)
        before = venue.table(players)
        assert "board" in await told(players.tap(member, stale, button, overtaken=True).interaction)
        assert venue.table(players).play.moves == before.play.moves


@at_every_game()
async def test_everyone_asks_for_the_board_at_once(venue, players):
    first = players.board
    await asyncio.gather(*(m.slash(players.channel, "table show") for m in players.members * 2))
    await until(lambda: first.deleted)
    await players.channel.quiet()


async def test_two_starts_at_once_open_one_table(venue):
    guild = venue.discord.add_guild()
    channel, members = guild.add_channel(), [guild.add_member(name) for name in NAMES[:2]]
    starts = [
        m.slash(channel, f"{game} start") for m, game in zip(members, EVERY_GAME, strict=False)
    ]
    await asyncio.gather(*starts)
    players = Players(channel, members)
    await players.wait_for("join")
    [winner] = [start for start in starts if start.id == venue.table(players).id]
    [loser] = [start for start in starts if start is not winner]
    assert "already" in await told(loser)
    assert len(list(filter(is_board, channel.public_messages))) == 1
    await players.press(loser.member, "join").interaction
    await players.press(winner.member, "begin").interaction
    await venue.check(players)


@at_every_game()
async def test_an_interaction_delivered_twice_counts_once(venue, players):
    # A slash command carries no step, so a repeat of these would be a legal second move.
    game = venue.table(players).setup.game_key
    if ADAPTERS[game].repeatable is None:
        return  # A skip would cancel the other games' tables too.
    verb, options = ADAPTERS[game].repeatable
    member, _, _ = await players.play_up_to(verb)
    before = len(venue.table(players).play.moves)
    command = member.slash(players.channel, f"{game} {verb}", **options)
    command.deliver_again()
    await told(command)
    command.deliver_again()
    await told(member.slash(players.channel, "help"))
    await players.channel.quiet()
    assert len(venue.table(players).play.moves) == before + 1
    assert len(venue.calls(players, "POST", f"/interactions/{command.id}/*")) == 1
