"""Discord is slow, limits the rate, fails, or fails after doing what it was asked."""

import asyncio
import itertools

import pytest

from cogs.screens.buttons import ButtonId
from tests.faults.audit import cards_in
from tests.faults.venue import CALLBACKS, at_every_game, told, until
from tests.loopback import DEFERRED_REPLY, errors

pytestmark = pytest.mark.asyncio(loop_scope="module")

EDITS = {"method": "PATCH"}


@at_every_game()
async def test_a_rate_limit_is_waited_out(venue, players):
    for where in ({"path": CALLBACKS}, EDITS):
        limit = venue.faults.rate_limit(0.3, times=2, channel=players.channel, **where)
        while not limit.spent:
            await players.play()
    await players.channel.quiet(0.4)
    calls = venue.calls(players)
    limited = [call for call in calls if call.status == 429]
    assert len(limited) == 4
    for call in limited:
        retry = next(later for later in calls if later.path == call.path and later.at > call.at)
        assert retry.at - call.at >= 0.3


@pytest.mark.parametrize("after_effect", [False, True])
@pytest.mark.parametrize("failure", ["server_error", "hang_up"])
@at_every_game()
async def test_a_failed_call_loses_and_doubles_nothing(venue, players, failure, after_effect):
    def fail(**where):
        strike = getattr(venue.faults, failure)
        return strike(channel=players.channel, after_effect=after_effect, **where)

    chosen = await players.play_up_to()
    before = len(venue.table(players).play.moves)
    fail(path=CALLBACKS)
    await players.take(*chosen).interaction
    await venue.board_catches_up(players)
    assert len(venue.table(players).play.moves) == before + 1

    edit = fail(**EDITS)
    while not edit.spent:
        await players.play()

    chosen = await players.play_up_to("again")
    await players.channel.quiet()
    new_board = fail(method="POST")
    await players.take(*chosen).interaction
    await until(lambda: new_board.spent)
    await venue.board_catches_up(players)


@at_every_game()
async def test_a_slow_edit_is_never_overtaken(venue, players):
    for after_effect in (False, True):
        slow = venue.faults.slow(0.5, channel=players.channel, after_effect=after_effect, **EDITS)
        while not slow.spent:
            await players.play()
        # Those who cannot see the board move yet can still type.
        await players.host.slash(players.channel, "table pause")
        await players.host.slash(players.channel, "table resume")
        await players.channel.quiet()
        assert not players.button("resume")
        await venue.board_catches_up(players)


@at_every_game()
async def test_a_burst_of_failed_taps_does_not_use_up_the_retries(venue, players):
    await players.channel.quiet()
    outage = venue.faults.error(0, status=403, channel=players.channel, times=None, **EDITS)
    for command in ("pause", "resume") * 3 + ("pause",):
        await players.host.slash(players.channel, f"table {command}")
    await players.channel.quiet()
    outage.clear()
    await players.wait_for("resume")
    await players.press(players.host, "resume").interaction


@at_every_game()
async def test_expired_tokens_fall_back_to_the_channel(venue, players):
    await players.play(2)
    await players.channel.quiet()
    venue.discord.tokens.expire(players.channel)
    for command in ("pause", "resume"):
        await players.host.slash(players.channel, f"table {command}")
        await until(lambda paused=command == "pause": bool(players.button("resume")) == paused)
    await venue.board_catches_up(players)
    assert venue.calls(players, "PATCH", "/channels/*")
    refused = [call.path for call in venue.calls(players, "PATCH") if call.status == 401]
    assert refused and len(refused) == len(set(refused)), "a dead token is tried only once"


@at_every_game()
async def test_a_tap_that_timed_out_is_not_answered_again_and_again(venue, players):
    chosen = await players.play_up_to()
    late = players.take(*chosen).interaction
    late.settle(None)
    await until(lambda: venue.calls(players, "POST", f"/interactions/{late.id}/*"))
    await venue.board_catches_up(players)
    await players.channel.quiet()
    assert len(venue.calls(players, "POST", f"/interactions/{late.id}/*")) == 1


async def test_one_stuck_channel_delays_no_other(venue):
    stuck, healthy = await venue.sit_at_both(), await venue.sit_at_both()
    hung = venue.faults.slow(600, channel=stuck[0].channel, times=None)
    limited = venue.faults.rate_limit(600, channel=stuck[1].channel, times=None)
    for players in stuck:
        players.step()
        players.host.slash(players.channel, "table show")
    await until(lambda: hung.hits and limited.hits)
    await asyncio.gather(*(players.play(20) for players in healthy))
    await venue.check(*healthy)


async def test_slow_work_is_acknowledged_first_and_leaks_neither_way(venue):
    golf, brain_damage = await venue.sit_at_both()
    draw = await golf.play_up_to("draw")
    bet = await brain_damage.play_up_to("bet")
    with venue.db() as db:
        db.execute("BEGIN IMMEDIATE")
        # Each of these holds its table's turn for as long as the bot waits for the database.
        for players, _ in itertools.product((golf, brain_damage), range(8)):
            back = ButtonId("back", table_id=venue.table(players).id)
            players.tap(players.host, players.board, back, overtaken=True)
        slow = [golf.take(*draw).interaction, brain_damage.take(*bet).interaction]
        for answer in await asyncio.gather(*slow):
            assert answer.type == DEFERRED_REPLY
            assert answer.message.ephemeral
    for interaction in slow:
        assert cards_in(await told(interaction))
    await venue.check(golf, brain_damage)


@at_every_game()
async def test_a_board_too_old_to_edit_is_replaced(venue, players):
    for retry_after in (0.01, 3600):
        await players.channel.quiet()
        old = players.board
        venue.discord.tokens.expire(players.channel)
        where = {"path": f"/channels/*/{old.id}", "times": None, **EDITS}
        venue.faults.error(errors.TOO_MANY_OLD_EDITS, retry_after=retry_after, **where)
        await players.host.slash(players.channel, "table pause")
        await players.wait_for("resume")
        await until(lambda old=old: old.deleted)
        await players.press(players.host, "resume").interaction
