"""`nineteenth check --channel`."""

import pytest

from bot.cli import main
from cogs.art.deck import EMOJI_NAMES
from tests.loopback.wire import BOT_TOKEN, BOT_USER, snowflake


@pytest.fixture
def channel(discord):
    for name in EMOJI_NAMES[1:]:
        discord.emojis[name] = {"id": str(snowflake()), "name": name, "user": BOT_USER}
    return discord.add_guild().add_channel()


async def rehearse(launch, channel_id):
    check = await launch("check", "--channel", str(channel_id))
    code = await check.wait(60)
    assert BOT_TOKEN not in check.log and "Traceback" not in check.log
    return code, check.log


async def test_every_kind_is_posted_edited_and_deleted(discord, launch, channel):
    code, report = await rehearse(launch, f"https://discord.com/channels/1/{channel.id}")
    assert code == 0 and "FAIL" not in report, report
    assert "discord.py 2." in report.splitlines()[0]
    for kind in ("Golf lobby", "Golf playing", "Golf large card", "Brain Damage playing"):
        assert f"ok    {kind}: accepted post, edit, delete" in report
    for kind in ("Golf counting", "Golf over", "Brain Damage over", "Leaderboard", "Recap"):
        assert f"ok    {kind}: accepted post, add a picture, edit and keep it, delete" in report
    assert any("<:c2_" in message.text for message in discord.history)
    assert len(discord.emojis) == len(EMOJI_NAMES)
    assert not channel.messages and not discord.gateway.identifies


async def test_what_discord_refuses_is_quoted_and_the_rest_is_still_tried(launch, channel):
    channel.set_bot_permissions(attach_files=False)
    code, report = await rehearse(launch, channel.id)
    assert code == 1 and not channel.messages
    assert (
        "FAIL  Recap: accepted post, delete\n      add a picture: HTTP 403, code 50013: M" in report
    )
    assert "ok    Brain Damage playing" in report


@pytest.mark.parametrize(("is_there", "advice"), [(False, "Copy Channel ID"), (True, "scope=bot")])
async def test_a_channel_out_of_reach_gets_the_fix(discord, launch, is_there, advice):
    channel = discord.add_guild(has_bot=False).add_channel()
    code, report = await rehearse(launch, channel.id if is_there else 404)
    assert code == 1 and advice in report.partition("FAIL  Channel")[2]


def test_a_channels_name_is_no_id(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["check", "--channel", "#general"])
    assert "Copy Channel ID" in capsys.readouterr().err


async def test_a_long_wait_for_emojis_is_reported_and_not_sat_out(discord, launch, channel):
    discord.faults.rate_limit(3000, method="POST", path="/applications/*", times=None)
    code, report = await rehearse(launch, channel.id)
    assert code == 0 and "more in 50 minutes" in report and "ok    Recap" in report
