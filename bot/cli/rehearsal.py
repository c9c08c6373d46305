"""`nineteenth check --channel`: each kind of message, sent as the bot would send it."""

import asyncio
import platform
import secrets
import sqlite3
import time
from collections.abc import Callable

import discord

from bot import installed_version
from bot.cli.advice import discord_advice
from bot.cli.client import new_client
from bot.cli.console import Failure
from bot.cli.samples import Sample, samples
from bot.tasks import Tasks
from cogs.delivery.channels import Channels
from cogs.delivery.emojis import CardArt
from cogs.delivery.failures import FAILURES, describe
from cogs.delivery.invitation import invite_link
from cogs.delivery.painter import Painter
from cogs.delivery.plain_data import picture_id
from cogs.screens.components import text

Report = Callable[[str, str, str], None]
"""Takes a verdict, a subject and some words."""


class _Surprise(Exception):
    """Discord took the call, but its reply is not what the bot relies on."""


def versions() -> str:
    return (
        f"Nineteenth Hole {installed_version()}, discord.py {discord.__version__},"
        f" Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, {platform.system()}"
    )


def rehearse(token: str, channel_id: int, report: Report) -> int:
    """Returns the exit code."""

    async def log_in_and_try() -> int:
        async with new_client() as client:
            await client.login(token)
            await _require_channel(client, channel_id)
            art, painter = CardArt(), Painter()
            results = [await _try_emojis(client, art, report)]
            for sample in samples(art, time.time()):
                results.append(await _try(Channels(client), painter, channel_id, sample, report))
            painter.close()
            return 0 if all(results) else 1

    with discord_advice():
        return asyncio.run(log_in_and_try())


async def _require_channel(client: discord.Client, channel_id: int) -> None:
    try:
        channel = await client.fetch_channel(channel_id)
    except discord.NotFound as error:
        raise Failure(
            f"{_quoted(error)}\nIn Developer Mode, right-click the channel and Copy Channel ID."
        ) from None
    except discord.Forbidden as error:
        raise Failure(
            f"{_quoted(error)}\nThe bot needs View Channel, in a voice channel Connect, and in a"
            " private thread a mention."
            f" If it is not in that server, add it:\n{invite_link(client.application_id or 0)}"
        ) from None
    if not isinstance(channel, discord.abc.Messageable):
        raise Failure("That is a category or a forum. Choose a channel that holds messages.")


async def _try_emojis(client: discord.Client, art: CardArt, report: Report) -> bool:
    report("note", "Card emojis", "uploading any that are missing, which can take a minute")
    try:
        await art.load(client, Tasks(), upload=True)
        verdict, words = "ok", "all are uploaded"
    except discord.RateLimited as limit:
        wait = f"Discord takes more in {limit.retry_after / 60:.0f} minutes"
        verdict, words = "note", f"{wait}, and the bot then goes on by itself."
    except FAILURES as error:
        verdict, words = "FAIL", _quoted(error)
    report(
        verdict,
        "Card emojis",
        words if verdict == "ok" else f"{words}\nCards below are plain text.",
    )
    return verdict != "FAIL"


async def _try(
    channels: Channels, painter: Painter, channel_id: int, sample: Sample, report: Report
) -> bool:
    done, faults, step, posted = [], [], "post", None
    try:
        message = sample.layout(None)
        posted = await channels.post(channel_id, message, secrets.token_hex(8))
        done.append(step)
        if sample.picture:
            step, upload = "add a picture", await painter.paint(sample.picture)
            message = sample.layout(upload)._replace(uploads=(upload,), kept=())
            attached = picture_id(await channels.edit(channel_id, posted, message))
            if attached is None:
                raise _Surprise("the reply has no attachment_id")
            done.append(step)
            message = message._replace(uploads=(), kept=(upload._replace(id=attached),))
        step = "edit and keep it" if sample.picture else "edit"
        message = message._replace(components=(*message.components, text("-# Edited by a check")))
        reply = await channels.edit(channel_id, posted, message)
        if sample.picture and picture_id(reply) is None:
            raise _Surprise("the picture has gone")
        done.append(step)
    except (*FAILURES, _Surprise) as error:
        faults.append(f"{step}: {_quoted(error)}")
    finally:
        if posted:
            try:
                await channels.delete(channel_id, posted)
                done.append("delete")
            except FAILURES as error:
                faults.append(f"delete: {_quoted(error)}. Delete message {posted} by hand.")
    accepted = f"accepted {', '.join(done) or 'nothing'}"
    report("FAIL" if faults else "ok", sample.name, "\n".join([accepted, *faults]))
    return not faults


def _quoted(error: Exception) -> str:
    """Discord's own words, which name the field at fault. The samples hold nothing private."""
    if isinstance(error, discord.HTTPException):
        return f"{describe(error)}: {error.text}"
    return str(error) if isinstance(error, _Surprise) else describe(error)
