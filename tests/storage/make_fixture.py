"""Writes the fixture for a new database format: ``python -m tests.storage.make_fixture``.

A fixture that has been released is never written again.
"""

import asyncio
import tempfile
from pathlib import Path

from bot.demo.simulator import SteppedEnv
from bot.storage.schema import migrations
from tests.cogs.club import DEAL, Club, play_to_reveal


async def fill(club):
    ann, bob, cy = club.ann, club.bob, club.cy
    await club.slash(club.member("Admin", manage_guild=True), "houserules braindamage", bet_limit=9)
    await club.slash(club.member("Mod", manage_guild=True), "houserules limit", sips=1000)
    await club.slash(bob, "drinks limit", sips=25)
    await club.slash(cy, "drinks sober", on=True)

    club.stack(DEAL, DEAL)
    await club.start("golf", holes=2, paid_peeks=True)
    await play_to_reveal(club)
    await club.tap(cy, "Join")
    await club.slash(ann, "table next")
    for who, *move in ((bob, "draw"), (ann, "peek", 1), (ann, "peek", 2), (cy, "call")):
        await club.move(who, *move)

    club.channel = club.guild.create_text_channel("brain-damage")
    club.stack("7S 4S 2S", "3D 5C 7H  2D 4C AH")
    await club.start("braindamage", computers=1)
    await club.tap(cy, "Join")
    while club.table.turn != club.table.play.seat_of(bob.id):
        await (club.move(ann, *club.cautious_move()) if club.table.turn == 0 else club.wait(2))
    await club.move(bob, "bet", 9)

    club.channel = club.guild.create_text_channel("count-off")
    await club.hole()
    await club.tap(ann, "Start now")

    club.channel = club.guild.create_text_channel("lobby")
    await club.slash(cy, "golf start", computers=1)


async def main():
    target = Path(__file__).with_name("fixtures") / f"format-{len(migrations())}.sqlite3"
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder) / "live.sqlite3"
        env = SteppedEnv(Club.make_bot(database))
        try:
            await env.start()
            club = Club(env, database)
            await fill(club)
            club.rows("VACUUM INTO ?", str(target))
        finally:
            await env.shutdown()
            await env.bot.close()


if __name__ == "__main__":
    asyncio.run(main())
