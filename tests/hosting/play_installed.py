"""Checks an installed copy, and plays a whole game on it: `python -I play_installed.py`.

CI runs this in a fresh environment that holds only the wheel and SimCord.
"""

import asyncio
import runpy
import sys
import tempfile
from importlib.metadata import files
from pathlib import Path

import simcord

import bot
import cogs

# By path, since putting the checkout on sys.path would shadow the installed copy.
Club = runpy.run_path(str(Path(__file__).parents[1] / "cogs" / "club.py"))["Club"]


def check_contents():
    for package in (bot, cogs):
        assert Path(package.__file__).is_relative_to(sys.prefix), package.__file__
    shipped = [path for path in files("nineteenth-hole") if path.parts[0] != ".."]
    assert {".sql", ".ttf", ".po"} <= {path.suffix for path in shipped}
    assert {path.parts[0] for path in shipped if ".dist-info" not in str(path)} == {"bot", "cogs"}


async def play_a_game(database):
    client = Club.make_bot(database)
    try:
        async with simcord.run(client, settle_timeout=30) as env:
            club = Club(env, database)
            club.stack("5S 9S KS 2S  3H 4H QH 7H  8D  AH 6C JD")
            await club.start("golf", holes=1, language="de")
            await club.slash(club.ann, "golf draw")
            await club.slash(club.ann, "golf swap", slot=3)
            await club.slash(club.ann, "golf call")
            await club.slash(club.bob, "golf draw")
            await club.slash(club.bob, "golf swap", slot=3)
            assert (club.tab(club.ann), club.tab(club.bob)) == ((17, 0), (20, 0))
            for _ in range(30):
                await club.wait(10)
            assert club.table.match.over, "the game did not end"
            assert "Join" not in club.board.labels, "the catalogue was not found"
            assert club.sees(club.spectator, ".png"), "no picture was drawn"
    finally:
        await client.close()


if __name__ == "__main__":
    check_contents()
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(play_a_game(Path(folder, "installed.sqlite3")))
    print("The installed copy played a whole game.")
