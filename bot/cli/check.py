"""`nineteenth check`: everything a start needs, tried without changing anything."""

import os
from collections.abc import Callable
from pathlib import Path

import discord

from bot.cli import rehearsal
from bot.cli.advice import portal_fault, storage_advice
from bot.cli.configuration import load_settings, require_token
from bot.cli.console import Failure, Misconfigured, say
from bot.cli.invite import look_up_application
from bot.cli.status import headline, read_status
from bot.settings import Settings
from bot.storage.backup import reading, require_sound
from bot.storage.disk import nearest_folder, refuse_folder, refuse_foreign_log
from bot.storage.errors import OtherApplication, StorageError, explained
from bot.storage.readiness import require_application, stored_format
from bot.storage.schema import migrations
from cogs.delivery.invitation import invite_link


def check(channel: int | None) -> int:
    """With a channel, it also posts and deletes sample messages there."""
    if channel:
        say(rehearsal.versions())
    try:
        settings = load_settings()
    except Failure as failure:
        _report("FAIL", "Settings", f"{failure}\nThe database and the token were not checked.")
        return failure.exit_code
    _report("ok", "Settings", _describe(settings))
    return max(
        _attempt("Database", lambda: _check_storage(settings)),
        _attempt("Token", lambda: _check_discord(settings, channel)),
    )


def _attempt(subject: str, examine: Callable[[], int]) -> int:
    try:
        return examine()
    except Failure as failure:
        _report("FAIL", subject, str(failure))
        return failure.exit_code


def _check_storage(settings: Settings) -> int:
    _report("ok", "Database", _check_database(settings.database_path))
    _report("note", "Bot", headline(read_status(settings)))
    return 0


def _check_discord(settings: Settings, channel_id: int | None) -> int:
    application = look_up_application(token := require_token(settings))
    try:
        refuse_foreign_log(settings.database_path)
        require_application(settings.database_path, application.id)
    except OtherApplication as error:
        raise Misconfigured(str(error)) from None
    except (StorageError, OSError):
        pass  # The line on the database has named it.
    if fault := portal_fault(application):
        raise Misconfigured(fault)
    which = f"{application.name} ({application.id})"
    _report("ok", "Token", f"Discord accepts it, for the application {which}")
    if advice := _about_installing(application):
        _report("note", "Invite", f"{advice} Use this link:\n{invite_link(application.id)}")
    if channel_id is None:
        return 0
    return _attempt("Channel", lambda: rehearsal.rehearse(token, channel_id, _report))


def _about_installing(application: discord.AppInfo) -> str:
    config = application.guild_integration_config
    own_link = (config and config.oauth2_install_params) or application.install_params
    sentences = ["The bot is in no server yet."] if not application.approximate_guild_count else []
    if own_link and "bot" not in own_link.scopes:
        sentences.append(
            "The portal's Add App link installs the commands without the bot, and no table can"
            " open in a server that used it."
        )
    return " ".join(sentences)


def _report(verdict: str, subject: str, text: str) -> None:
    say(f"{verdict:<5} {subject}: " + text.replace("\n", "\n      "))


def _describe(settings: Settings) -> str:
    values = settings.model_dump(exclude={"discord_token", "database_path"}, exclude_none=True)
    return ", ".join(f"{name.upper()}={value}" for name, value in values.items())


def _check_database(path: Path) -> str:
    path = path.absolute()
    with storage_advice(path):
        _require_writable(path)
        version = stored_format(path)
        if not path.exists():
            return f"{path} will be created at the first start"
        with reading(path) as connection:
            require_sound(connection)
    if version < len(migrations()):
        return f"{path} is sound, and will be brought up to date at the next start"
    return f"{path} is sound"


@explained()
def _require_writable(path: Path) -> None:
    refuse_folder(path)
    folder = nearest_folder(path)
    if not folder.is_dir():
        raise StorageError(f"{folder} is not a folder. Choose another path.")
    beside = [Path(f"{path}{end}") for end in ("-wal", "-shm", ".locks")]
    for needed in (folder, path, *beside):
        if needed.exists() and not os.access(needed, os.W_OK):
            raise StorageError(f"{needed} is read-only. Let this user write to it.")
