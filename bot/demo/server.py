"""The demo's simulated server: one channel, a few seats and a table waiting to begin."""

import asyncio
import tempfile
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import discord
import simcord

from bot.app import NineteenthHole, create_bot
from bot.demo.simulator import LivePreview, SteppedEnv
from bot.settings import Settings
from cogs.art.deck import EMOJI_NAMES, draw_emoji

SEATS = ("Ann", "Bob", "Cy", "Di")
GUIDE = (
    "You're Ann. Press **Begin** to play the computers, then **Peek** at a card."
    " To add a friend, switch *Viewing as* and press **Join**."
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
    *, port: int | None = None, names: Sequence[str] = SEATS, open_table: bool = True
) -> AsyncIterator[Demo]:
    with tempfile.TemporaryDirectory(prefix="nineteenth-demo-") as folder:
        # Constructed without reading the environment: a real token or database is never touched.
        bot = create_bot(Settings.model_construct(database_path=Path(folder) / "demo.sqlite3"))
        env = SteppedEnv(bot)
        env.backend.edit_bot_profile("Nineteenth Hole")
        try:
            await env.start()
            guild = env.create_guild("The Clubhouse")
            channel = guild.create_text_channel("card-table")
            owner = guild.create_role("Owner", permissions=discord.Permissions(manage_guild=True))
            seats = [
                guild.add_member(env.create_user(name), roles=() if seat else [owner])
                for seat, name in enumerate(names)
            ]
            on_beat = await _open_table(bot, env, channel, seats[0]) if open_table else lambda: None
            assets = _card_images(env)
            async with env.preview(
                channel, viewers=seats, layout="channel", assets=assets, port=port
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


async def _open_table(
    bot: NineteenthHole, env: simcord.Env, channel: simcord.ChannelHandle, host: simcord.MemberActor
) -> Callable[[], None]:
    """Returns a check that takes the guide away once it would only crowd the cards."""
    started = await host.slash(channel, "golf start", computers=2)
    await host.click(started.followups[0], label="Got it")
    guide = await env.guild.create_webhook(channel, "Demo").send(GUIDE)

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
