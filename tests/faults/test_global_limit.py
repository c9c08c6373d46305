"""Near Discord's 50 calls a second, the least important give way and no answer waits."""

import asyncio

from tests.faults.hurried_bot import HURRIED_BOT
from tests.faults.venue import Venue, until
from tests.loopback import DEFERRED_REPLY

# A tenth of the real limit, so that a dozen tables reach it.
LIMIT = 5
# A busy machine can deliver two seconds' calls in one. Without any shedding, ten come at once.
SERVERS_LIMIT = 9


async def test_a_nudge_and_a_buried_board_wait_for_the_boards_that_are_out_of_date(
    tmp_path, monkeypatch
):
    monkeypatch.setattr("tests.loopback.limits.GLOBAL", (SERVERS_LIMIT, 1.0))
    async with Venue.open(tmp_path) as venue:
        await venue.launch()
        tables = await asyncio.gather(*(venue.sit("golf", people=2, timer=0) for _ in range(13)))
        (buried, slow, playing), busy = tables[:3], tables[3:]
        await venue.kill()
        # No board has a token, and the slow table's nudge is due four seconds after the start.
        venue.query("UPDATE boards SET token = NULL")
        venue.query(
            "UPDATE tables SET snapshot = json_set(snapshot, '$.clock.since',"
            " json_extract(snapshot, '$.activity.changed_at') - 26) WHERE channel_id = ?",
            slow.channel.id,
        )
        await venue.launch(HURRIED_BOT, argv=["cogs.delivery.budget.CALLS_A_SECOND", str(LIMIT)])
        venue.discord.limits.strict = True
        venue.discord.calls.reset()

        async def keep_changing(players):
            """By slash command, so that each change needs an edit through the channel."""
            answers = []
            for command in ("pause", "resume") * 4:
                answers.append(await players.host.slash(players.channel, f"table {command}"))
                await asyncio.sleep(1)
            return answers

        for _ in range(6):
            buried.host.say(buried.channel, "chatter")
        *answers, _ = await asyncio.gather(*map(keep_changing, busy), playing.play(6))
        assert not venue.discord.calls.matching("POST", "/channels/*"), "neither was made yet"
        assert DEFERRED_REPLY not in [answer.type for own in answers for answer in own]

        await until(lambda: venue.calls(buried, "POST", "/channels/*"))
        await until(lambda: venue.calls(slow, "POST", "/channels/*"))
        for players in busy:
            await until(lambda players=players: "Paused" not in players.board.text)
        assert not venue.discord.calls.by_status[429]
        venue.discord.limits.strict = False
        await venue.check(buried, slow, playing)
