"""The `nineteenth` command.

Each subcommand is imported only when chosen, so that `replay` never waits for discord.py and
a stop signal is heard before the slow imports begin.
"""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from pkgutil import resolve_name

from bot import installed_version
from bot.cli.console import Failure, complain, say, write_utf_8
from bot.cli.signals import StopSignals
from bot.games.registry import GAMES
from bot.languages.catalogues import ENGLISH, LANGUAGES, supported

_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    write_utf_8()
    options = vars(_parser().parse_args(argv))
    handler = options.pop("run", None)
    try:
        if options.pop("version"):
            say(f"Nineteenth Hole {installed_version()}")
            return 0
        return (resolve_name(f"bot.cli.{handler}") if handler else _run_bot)(**options) or 0
    except Failure as failure:
        complain(str(failure))
        return failure.exit_code
    except OSError as error:
        complain(f"{error.filename or 'A file'} cannot be used: {error.strerror or error}.")
        return Failure.exit_code
    except KeyboardInterrupt:
        return _INTERRUPTED


def _run_bot() -> None:
    if all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        resolve_name("bot.cli.setup:offer_setup")()
    with StopSignals() as stop:
        resolve_name("bot.cli.serve:serve")(stop)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="nineteenth",
        description="Deals hidden-card drinking games on Discord. With no command, runs the bot.",
        epilog="Settings come from the environment, or from .env in the current folder.",
    )
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    commands = parser.add_subparsers(metavar="[COMMAND]", title="commands")

    def command(name: str, purpose: str, module: str = "") -> argparse.ArgumentParser:
        """It is carried out by the function of its name, by default in a module of that name."""
        chosen = commands.add_parser(name, help=purpose, description=purpose)
        chosen.set_defaults(run=f"{module or name}:{name}")
        return chosen

    demo = command("demo", "play in a simulated server in your browser, with no token")
    demo.add_argument("--port", type=_port, metavar="N", help="default: any free port")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    demo.add_argument("--game", choices=GAMES, default=next(iter(GAMES)), help="to open with")
    demo.add_argument(
        "--language", type=_language, default=ENGLISH, metavar="CODE", help=", ".join(LANGUAGES)
    )
    command("setup", "ask for the token, check it, write .env and print the invite link")
    command("invite", "print the link that adds the bot to a server")
    check = command("check", "check the settings, the database and the token")
    check.add_argument(
        "--channel", type=_id, metavar="ID", help="also post, edit and delete samples there"
    )
    status = command("status", "say whether the bot is running, and what it carries")
    status.add_argument("--json", dest="as_json", action="store_true", help="as one line of JSON")
    backup = command("backup", "copy the database, even while the bot runs", "database")
    backup.add_argument("file", type=Path, metavar="FILE", help="a file that does not exist yet")
    restore = command(
        "restore", "put a backup in place, keeping the old database beside it", "database"
    )
    restore.add_argument("file", type=Path, metavar="FILE", help="such as one from backups/")
    command("unbind", "let the database move to another Discord application", "database")
    replay = command("replay", "tell recorded games move by move")
    replay.add_argument("--json", dest="as_json", action="store_true", help="as a line per file")
    replay.add_argument("files", type=Path, nargs="+", metavar="FILE", help="from /table record")
    return parser


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("a port is a number up to 65535")
    return int(text)


def _id(text: str) -> int:
    """A channel's link ends in its id, and its mention wraps it."""
    digits = text.strip().removeprefix("<#").rstrip(">/").rpartition("/")[2]
    if not (digits.isascii() and digits.isdecimal() and 0 < int(digits) < 2**63):
        raise argparse.ArgumentTypeError("right-click the channel and choose Copy Channel ID")
    return int(digits)


def _language(code: str) -> str:
    if supported(code) == ENGLISH and not code.lower().startswith("en"):
        raise argparse.ArgumentTypeError(f"the bot speaks {', '.join(LANGUAGES)}")
    return supported(code)
