"""`nineteenth setup`, typed into a terminal."""

import asyncio
import os
import pty
import stat
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from bot import env_file
from bot.cli import main, setup
from bot.settings import Settings, pasted_token
from tests.loopback import until
from tests.loopback.process import LAUNCHER, PROJECT_ROOT
from tests.loopback.wire import BOT_ID, BOT_TOKEN, HOST


class Terminal:
    def __init__(self):
        self._near, self.far = pty.openpty()
        os.set_blocking(self._near, False)
        self._screen = ""

    @property
    def screen(self):
        with suppress(OSError):
            self._screen += os.read(self._near, 1 << 16).decode()
        return self._screen

    async def answer(self, question, typed, times=1):
        await until(lambda: self.screen.count(question) == times, timeout=30)
        os.write(self._near, typed.encode())


@pytest.fixture
async def on_a_terminal(discord):
    started = []

    async def run(*argv):
        terminal = Terminal()
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", LAUNCHER, HOST, str(discord.port), "bot.cli:main", *argv),
            env={"PYTHONPATH": str(PROJECT_ROOT)},
            start_new_session=True,
            **dict.fromkeys(("stdin", "stdout", "stderr"), terminal.far),
        )
        started.append(process)
        return terminal, process

    yield run
    for process in (process for process in started if process.returncode is None):
        process.kill()
        await process.wait()


async def test_a_start_without_a_token_leads_to_a_link_and_a_running_bot(discord, on_a_terminal):
    Path(".env").write_text("# mine\nOTHER=1\nDISCORD_TOKEN=\nLOG_LEVEL=info")
    terminal, _bot = await on_a_terminal()
    await terminal.answer("Set it up now?", "\n")
    for attempt, typed in enumerate(("two words", "the.client.secret", f' "Bot {BOT_TOKEN}"'), 1):
        await terminal.answer("Paste the token", f"{typed}\n", attempt)
    await terminal.answer("Hide the commands", "y\n")
    await until(discord.gateway.connected_shards, timeout=30)
    for words in ("That is not a token", "Discord rejected that token", f"client_id={BOT_ID}"):
        assert words in terminal.screen
    assert BOT_TOKEN not in terminal.screen and "the.client.secret" not in terminal.screen
    assert Path(".env").read_text().splitlines() == [
        *("# mine", "OTHER=1", f"DISCORD_TOKEN={BOT_TOKEN}", "LOG_LEVEL=info"),
        "AGE_RESTRICTED_COMMANDS=true",
    ]
    assert stat.S_IMODE(Path(".env").stat().st_mode) == 0o600


@pytest.mark.parametrize(
    ("argv", "question", "typed"), [((), "now?", "n\n"), (("setup",), "Paste the token", "\x04")]
)
async def test_giving_up_saves_nothing(on_a_terminal, argv, question, typed):
    terminal, process = await on_a_terminal(*argv)
    await terminal.answer(question, typed)
    assert await process.wait() == 2
    assert "Traceback" not in terminal.screen and not list(Path().iterdir())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_other_lines_stay(encoding, newline):
    lines = [
        "export discord_token = 'old'",
        "# Schlüssel",
        "#DISCORD_TOKEN=x",
        "MY_DISCORD_TOKEN=y",
    ]
    Path(".env").write_bytes(newline.join(lines).encode(encoding))
    env_file.save(Path(".env"), {"DISCORD_TOKEN": "a.b.c", "BACKUPS_KEPT": "3"})
    wanted = ["discord_token=a.b.c", *lines[1:], "BACKUPS_KEPT=3"]
    assert Path(".env").read_text(encoding).splitlines() == wanted
    assert Settings().discord_token.get_secret_value() == "a.b.c"


@pytest.mark.parametrize(("name", "fault"), [(".env", "line 1: LOG_LEVEL"), (".env.txt", "Rename")])
def test_a_fault_in_the_file_is_named_before_anything_is_asked(name, fault, capsys):
    Path(name).write_text("LOG_LEVEL=loud")
    assert main(["setup"]) == 2
    assert fault in capsys.readouterr().err
    assert [path.read_text() for path in Path().iterdir()] == ["LOG_LEVEL=loud"]


def test_a_new_file_starts_from_the_example():
    Path(".env.example").write_bytes((PROJECT_ROOT / ".env.example").read_bytes())
    env_file.save(Path(".env"), {"DISCORD_TOKEN": "a.b.c"})
    assert "\nDISCORD_TOKEN=a.b.c\n\n# The SQLite file" in Path(".env").read_text()


@pytest.mark.parametrize("text", ["a.b-c.d_e\r", "DISCORD_TOKEN='a.b-c.d_e'", "\u200ba.b-c.d_e "])
def test_a_token_is_found_in_what_was_pasted(text):
    assert pasted_token(text) == "a.b-c.d_e"


def test_a_console_that_cannot_paste_into_a_hidden_prompt_gets_a_plain_one(monkeypatch):
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("getpass.getpass", lambda question: "\x16")
    monkeypatch.setattr("builtins.input", lambda question: "a.b.c")
    assert setup._ask_for_token() == "a.b.c"
