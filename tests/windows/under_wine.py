"""The bot as a Windows process, under Wine: ``python -m tests.windows.under_wine FOLDER``.

It is not part of CI. It needs Wine, MinGW's gcc and micromamba on PATH, and sets Windows Python up
in FOLDER. On Debian the first two are `wine`, `wine64` and `gcc-mingw-w64-x86-64-win32`.
"""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.faults.venue import Venue, told, until
from tests.loopback.process import LAUNCHER, PROJECT_ROOT, BotProcess, prepare_child

# Wine 8 lacks this library, which wheels that are built with Rust need.
RANDOM_BYTES = """
#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE to, SIZE_T size) {
    return SystemFunction036(to, size);
}
"""


def set_up(folder):
    """Python 3.11, since Wine 8 cannot start a newer one, with the project's wheel in it."""
    python, pip = folder / "python", [sys.executable, "-m", "pip", "--quiet"]
    if not python.exists():
        create = ["micromamba", "create", "-qy", "-c", "conda-forge", "--platform", "win-64"]
        subprocess.run([*create, "-p", python, "python=3.11"], check=True)
    library = ["-shared", "-xc", "-", "-ladvapi32", "-o", python / "bcryptprimitives.dll"]
    subprocess.run(["x86_64-w64-mingw32-gcc", *library], input=RANDOM_BYTES.encode(), check=True)
    with tempfile.TemporaryDirectory() as wheels:
        build = ["wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", wheels, PROJECT_ROOT]
        subprocess.run([*pip, *build], check=True)
        for_windows = ["--platform=win_amd64", "--python-version=3.11", "--only-binary=:all:"]
        target = ["--upgrade", "--target", python / "Lib" / "site-packages"]
        pins = ["-c", PROJECT_ROOT / "constraints.txt"]
        subprocess.run(
            [*pip, "install", *for_windows, *target, *pins, *Path(wheels).iterdir()], check=True
        )


def on_windows(path):
    return "Z:" + str(path).replace("/", "\\")


def process_in(folder):
    class WineProcess(BotProcess):
        async def _spawn(self, working_folder, output):
            env = {name: value for name, value in self.env.items() if not name.startswith("PYTHON")}
            env |= {
                "DATABASE_PATH": on_windows(self.env["DATABASE_PATH"]),
                "LANG": "C.UTF-8",
                "PATH": os.environ["PATH"],
                "WINEDEBUG": "-all",
                "WINEPATH": on_windows(folder / "python" / "Library" / "bin"),
                "WINEPREFIX": str(folder / "prefix"),
            }
            return await asyncio.create_subprocess_exec(
                *("wine", folder / "python" / "python.exe", "-Pu", on_windows(LAUNCHER)),
                *self._arguments,
                env=env,
                cwd=working_folder,
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=subprocess.STDOUT,
                preexec_fn=lambda: prepare_child({}),
            )

    return WineProcess


async def evening(folder, data):
    async with Venue.open(data) as venue:
        venue.process_kind = process_in(folder)
        await venue.launch()
        tables = await venue.sit_at_each(("golf", "braindamage", "bus"))
        for players in tables:
            await players.play_up_to("again")
            await until(lambda players=players: players.board.attachments)
        await venue.check(*tables)
        print("ok: a whole game of each kind, with its picture")

        await asyncio.sleep(5)  # That is how often the bot reports.
        code, said = await venue.run_to_exit("status", "--json")
        assert (code, json.loads(said)["tables"]) == (0, 3), said
        backup = on_windows(data / "copy.sqlite3")
        code, said = await venue.run_to_exit("backup", backup)
        assert code == 0, said
        print("ok: status and backup beside the running bot")

        bot = venue.bot
        for refused in ((), ("restore", backup)):
            code, said = await venue.run_to_exit(*refused)
            assert code == 1 and "running" in said, said
        await venue.check(*tables)
        print("ok: a second start and a restore are refused, and play goes on")

        assert await bot.interrupt() == 0 and "Stopped" in bot.log, bot.log
        assert (await venue.run_to_exit("status"))[0] == 1
        await venue.launch()
        await venue.check(*tables)
        print("ok: Ctrl-C, a new start, and the old buttons")

        await venue.restart()
        await venue.check(*tables)
        print("ok: a kill, a new start, and no move lost")

        await venue.kill()
        code, said = await venue.run_to_exit("restore", backup)
        assert code == 0, said
        await venue.launch()
        for players in tables:
            await told(players.host.slash(players.channel, "help"))
            await venue.board_catches_up(players)
            await players.play(3)
        assert "ERROR" not in "".join(each.log for each in venue.bots)
        print("ok: a restore after a kill, and play goes on")


if __name__ == "__main__":
    home = Path(sys.argv[1]).resolve()
    home.mkdir(parents=True, exist_ok=True)
    set_up(home)
    with tempfile.TemporaryDirectory(dir=home, prefix="Zoë's data ") as scratch:
        asyncio.run(evening(home, Path(scratch)))
