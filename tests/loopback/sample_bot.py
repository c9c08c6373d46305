"""A tiny real bot for the server's own tests. It reports what it hears by printing."""

import asyncio
import io
import os
import socket
from pathlib import Path

import aiohttp
import discord
from discord import app_commands, ui


def board(count):
    view = ui.LayoutView()
    pace = ui.Select(custom_id="pace", options=[discord.SelectOption(label="Slow", value="s")])
    view.add_item(
        ui.Container(
            ui.Section(f"count {count}", accessory=ui.Button(label="Add", custom_id=f"add{count}")),
            ui.MediaGallery(discord.MediaGalleryItem("attachment://table.png")),
            ui.ActionRow(pace),
        )
    )
    view.stop()
    return view


def picture():
    return discord.File(io.BytesIO(b"pixels"), "table.png")


class Counter(app_commands.Group):
    @app_commands.command()
    async def start(self, interaction: discord.Interaction, at: int):
        await interaction.response.send_message(view=board(at), file=picture())

    @app_commands.command()
    async def greet(self, interaction: discord.Interaction, member: discord.Member):
        await interaction.response.send_message(f"hello {member.display_name}", ephemeral=True)
        await interaction.channel.send(f"{member.mention}, your turn")


class SampleBot(discord.AutoShardedClient):
    async def setup_hook(self):
        tree = app_commands.CommandTree(self)
        tree.add_command(Counter())
        await tree.sync()
        if not await self.fetch_application_emojis():
            await self.create_application_emoji(name="ace", image=b"\x89PNG\r\n\x1a\n")

    async def on_interaction(self, interaction):
        custom_id = interaction.data.get("custom_id", "")
        if custom_id.startswith("add"):
            view = board(int(custom_id.removeprefix("add")) + 1)
            await interaction.response.edit_message(view=view, attachments=[picture()])
        elif custom_id == "pace":
            await interaction.response.defer(ephemeral=True, thinking=True)
            await interaction.followup.send(f"pace {interaction.data['values']}")

    async def on_message(self, message):
        print("heard", message.author.name, repr(message.content))

    async def on_raw_message_delete(self, event):
        print("message deleted", event.message_id)

    async def on_thread_update(self, before, after):
        print("thread locked", after.locked)

    async def on_raw_thread_delete(self, event):
        print("thread deleted", event.thread_id)

    async def on_guild_channel_update(self, before, after):
        print("may send", after.permissions_for(after.guild.me).send_messages)

    async def on_guild_channel_delete(self, channel):
        print("channel deleted", channel.id)

    async def on_guild_unavailable(self, guild):
        print("outage", guild.id)

    async def on_guild_remove(self, guild):
        print("removed", guild.id)


def main(argv):
    shards = {}
    if "SHARD_IDS" in os.environ:
        shards["shard_count"] = int(os.environ["SHARD_COUNT"])
        shards["shard_ids"] = [int(os.environ["SHARD_IDS"])]
    intents = discord.Intents(guilds=True, guild_messages="--deaf" not in argv)
    SampleBot(intents=intents, **shards).run(os.environ["DISCORD_TOKEN"])


def misbehave(argv):
    """Connect to a loopback port that is not the server's, and write a file."""

    async def fetch(url):
        async with aiohttp.request("GET", url, timeout=aiohttp.ClientTimeout(5)):
            pass

    port, path = argv
    with socket.socket() as connection:
        for attempt in (
            lambda: connection.connect(("127.0.0.1", int(port))),
            lambda: asyncio.run(fetch(f"http://127.0.0.1:{port}")),
            lambda: asyncio.run(fetch(f"http://localhost:{port}")),
            lambda: Path(path).write_bytes(bytes(2000)),
        ):
            try:
                attempt()
            except OSError as error:
                print("failed:", error)
    return 7
