"""What must hold, and be done, before the bot opens its database."""

import logging
from pathlib import Path

from bot.storage import marks, restoring, rotation
from bot.storage.backup import reading
from bot.storage.disk import refuse_folder, refuse_foreign_log
from bot.storage.errors import OtherApplication, StorageError, explained
from bot.storage.forgotten import Forgotten
from bot.storage.schema import migrations, schema_version
from bot.storage.shards import write_lock

log = logging.getLogger(__name__)


@explained()
def stored_format(database: Path) -> int:
    """0 if there is none yet. Raises for what a start must not go on with. Changes nothing."""
    refuse_folder(database)
    refuse_foreign_log(database)
    version = 0
    if database.exists() and database.stat().st_size:
        with reading(database) as connection:
            version = schema_version(connection)
    if not version and (copies := rotation.every_copy(database)):
        raise StorageError(
            f"The database is empty or missing, but it has backups. To go on from the latest, run"
            f" `nineteenth restore {copies[-1].absolute()}`. To begin anew, move"
            f" {copies[-1].parent.absolute()} elsewhere."
        )
    return version


def require_application(database: Path, application_id: int) -> None:
    if (owner := _mark(database, marks.APPLICATION)) not in (None, application_id):
        raise OtherApplication(
            f"This database belongs to the application {owner}, and DISCORD_TOKEN to"
            f" {application_id}. Put the right token back. To move the database to this application"
            " on purpose, run `nineteenth unbind`."
        )


@explained()
def prepare(database: Path, application_id: int, backups_kept: int, now: float) -> None:
    restoring.remove_unfinished(database)
    if not (version := stored_format(database)):
        return
    require_application(database, application_id)
    with write_lock(database):
        if _mark(database, marks.COPY):
            log.warning("The database is a backup. Everyone will be asked before their next sip")
            restoring.make_fit(database, Forgotten(database))
        elif version < len(migrations()):
            _back_up_before_migration(database, version, backups_kept, now)


def _mark(database: Path, name: str) -> object:
    """Before the migration, and the first two formats had no marks."""
    with reading(database) as connection:
        has_marks = connection.execute("PRAGMA table_info(marks)").fetchone()
        return marks.get(connection, name) if has_marks else None


def _back_up_before_migration(database: Path, version: int, kept: int, now: float) -> None:
    try:
        copy = rotation.before_migration(database, version, now)
        log.info("Backed up to %s before upgrading the database", copy)
    except StorageError as error:
        if kept:
            raise StorageError(
                f"The database was not upgraded, because it could not be backed up first. {error}"
                " To go on without a backup, set BACKUPS_KEPT=0 for one start."
            ) from None
        log.warning("No backup was made before upgrading the database. %s", error)
