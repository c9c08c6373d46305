"""The demo's simulated server: one channel, a few seats and a table waiting to begin."""

import asyncio
import tempfile
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

import discord
import simcord

from bot.app import NineteenthHole, create_bot
from bot.demo.simulator import LivePreview, SteppedEnv, following_the_chat
from bot.games.registry import GAMES
from bot.languages import N_, _, listed, speaking
from bot.languages.catalogues import ENGLISH
from bot.settings import Settings
from cogs.art.deck import EMOJI_NAMES, draw_emoji

SEATS = ("Ann", "Bob", "Cy", "Di")
GUIDE = N_(
    "You're Ann. Press **Begin** to play the computers. **Settings** switches between {games}."
    " To add a friend, change *Viewing as* and press **Join**."
)


@dataclass(frozen=True)
class Demo:
    bot: NineteenthHole
    env: simcord.Env
    channel: simcord.ChannelHandle
    seats: list[simcord.MemberActor]
    preview: Any
    live: LivePreview


@asynccontextmanager
async def demo_server(
    *,
    port: int | None = None,
    names: Sequence[str] = SEATS,
    open_table: bool = True,
    game: str = next(iter(GAMES)),
    language: str = ENGLISH,
) -> AsyncIterator[Demo]:
    with tempfile.TemporaryDirectory(prefix="nineteenth-demo-") as folder, following_the_chat():
        # Constructed without reading the environment: a real token or database is never touched.
        bot = create_bot(Settings.model_construct(database_path=Path(folder) / "demo.sqlite3"))
        env = SteppedEnv(bot)
        env.backend.edit_bot_profile("Nineteenth Hole")
        env.backend.advance_clock(_seconds_behind(env))
        try:
            await env.start()
            guild = env.create_guild("The Clubhouse")
            channel = guild.create_text_channel("card-table")
            owner = guild.create_role("Owner", permissions=discord.Permissions(manage_guild=True))
            seats = [
                guild.add_member(env.create_user(name), roles=() if seat else [owner])
                for seat, name in enumerate(names)
            ]
            env.locales = {seat.id: language for seat in seats}
            assets = _card_images(env)
            await env.advance_time(_seconds_behind(env))
            on_beat = (
                await _open_table(bot, env, channel, seats[0], game) if open_table else lambda: None
            )
            async with env.preview(
                channel, viewers=seats, layout="channel", assets=assets, port=port, locale=language
            ) as preview:
                live = LivePreview(env, preview)
                beating = asyncio.create_task(live.run(on_beat))
                try:
                    yield Demo(bot, env, channel, seats, preview, live)
                finally:
                    async with live.busy:
                        beating.cancel()
                    with suppress(asyncio.CancelledError, simcord.SetupError):
                        await beating
        finally:
            await env.shutdown()
            await bot.close()


def _seconds_behind(env: simcord.Env) -> float:
    return max(0, time.time() - datetime.fromisoformat(env.backend.now_iso()).timestamp())


async def _open_table(
    bot: NineteenthHole,
    env: SteppedEnv,
    channel: simcord.ChannelHandle,
    host: simcord.MemberActor,
    game: str,
) -> Callable[[], None]:
    """Returns a check that takes the guide away once it would only crowd the cards."""
    started = await host.slash(channel, f"{game} start", computers=2)
    with speaking(env.locales[host.id]):
        await host.click(started.followups[0], label=_("Got it"))
        guide = await env.guild.create_webhook(channel, "Demo").send(
            _(GUIDE, games=listed([each.title for each in GAMES.values()]))
        )

    def retire_guide() -> None:
        table = bot.room.tables.at(channel.id)
        if table and table.play and guide.id in env.backend.messages[channel.id]:
            env.backend.delete_message(channel.id, guide.id)

    return retire_guide


def _card_images(env: simcord.Env) -> dict[str, tuple[str, bytes]]:
    """SimCord discards uploaded emoji images, so the preview is handed them by address."""
    images = {name: draw_emoji(name) for name in EMOJI_NAMES}
    return {
        f"{host}/emojis/{emoji.id}.png": (f"{emoji.name}.png", images[emoji.name])
        for emoji in env.backend.application_emojis.values()
        for host in ("https://cdn.simcord.invalid", discord.Asset.BASE)
    }
