"""`nineteenth check`: everything a start needs, tried without changing anything."""

import asyncio
import os
from collections.abc import Callable
from pathlib import Path

from bot.cli.advice import storage_advice
from bot.cli.configuration import PORTAL, load_settings, require_token
from bot.cli.console import Failure, Misconfigured, say
from bot.cli.invite import look_up_application
from bot.settings import Settings
from bot.storage.backup import snapshot
from bot.storage.errors import StorageError, explain
from bot.storage.schema import migrations, schema_version


def check() -> int:
    try:
        settings = load_settings()
    except Failure as failure:
        _report("FAIL", "Settings", f"{failure}\nThe database and the token were not checked.")
        return failure.exit_code
    _report("ok", "Settings", _describe(settings))
    return max(
        _attempt("Database", lambda: _check_database(settings.database_path)),
        _attempt("Token", lambda: _check_token(require_token(settings))),
    )


def _attempt(subject: str, examine: Callable[[], str]) -> int:
    try:
        _report("ok", subject, examine())
    except Failure as failure:
        _report("FAIL", subject, str(failure))
        return failure.exit_code
    return 0


def _report(verdict: str, subject: str, text: str) -> None:
    say(f"{verdict:<5} {subject}: " + text.replace("\n", "\n      "))


def _describe(settings: Settings) -> str:
    values = settings.model_dump(exclude={"discord_token", "database_path"}, exclude_none=True)
    return ", ".join(f"{name.upper()}={value}" for name, value in values.items())


def _check_database(path: Path) -> str:
    path = path.absolute()
    with storage_advice(path):
        try:
            _require_writable(path)
        except OSError as error:
            raise explain(error) from error
        if not path.exists():
            return f"{path} will be created at the first start"
        version = asyncio.run(_sound_version(path))
    if version < len(migrations()):
        return f"{path} is sound, and will be brought up to date at the next start"
    return f"{path} is sound"


def _require_writable(path: Path) -> None:
    if path.is_dir():
        raise StorageError("That is a folder. Add a file name, such as nineteenth.sqlite3.")
    folder = next((parent for parent in path.parents if parent.exists()), path.parent)
    if not folder.is_dir():
        raise StorageError(f"{folder} is not a folder. Choose another path.")
    beside = [Path(f"{path}{end}") for end in ("-wal", "-shm", ".locks")]
    for needed in (folder, path, *beside):
        if needed.exists() and not os.access(needed, os.W_OK):
            raise StorageError(f"{needed} is read-only. Let this user write to it.")


async def _sound_version(path: Path) -> int:
    async with snapshot(path) as connection:
        version = await schema_version(connection)
        [(verdict,)] = await connection.execute_fetchall("PRAGMA quick_check(1)")
    if verdict != "ok":
        raise StorageError("The database is damaged; restore a backup.")
    return version


def _check_token(token: str) -> str:
    application = look_up_application(token)
    if application.interactions_endpoint_url:
        raise Misconfigured(
            "It works, but Discord sends this application's commands to a web address instead of"
            f" the bot. At {PORTAL}, clear Interactions Endpoint URL under General Information."
        )
    if application.bot_require_code_grant:
        raise Misconfigured(
            f"It works, but the invite link will not. At {PORTAL}, turn off Requires OAuth2 Code"
            " Grant on the Bot page."
        )
    return f"Discord accepts it, for the application {application.name} ({application.id})"
