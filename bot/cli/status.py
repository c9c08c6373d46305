"""`nineteenth status`: read from files, so the bot opens no port for it."""

import json
import time
from pathlib import Path
from typing import Any

from bot.cli.configuration import failing_with, load_settings
from bot.cli.console import Failure, say
from bot.settings import Settings
from bot.storage import heartbeat, rotation
from bot.storage.backup import reading
from bot.storage.disk import free_bytes, refuse_folder
from bot.storage.errors import StorageError
from bot.storage.readiness import stored_format

_LOW_DISK_MB = 100


def status(*, as_json: bool) -> int:
    settings = load_settings()
    found = read_status(settings)
    say(json.dumps(found) if as_json else _in_words(found, settings.backups_kept))
    return 0 if found["connected"] else 1


def read_status(settings: Settings) -> dict[str, Any]:
    database = settings.database_path
    with failing_with(""):
        refuse_folder(database)
    try:
        processes = heartbeat.processes(database)
        backup = rotation.latest(database)
        free = free_bytes(database)
    except (StorageError, OSError) as error:
        raise Failure(f"The status cannot be read. {error} Run this as the bot's user.") from None
    alive = [each.pulse for each in processes if not each.trouble]
    pulses = [each.pulse for each in processes]
    shards, connected = sum(p.shards for p in pulses), sum(p.shards_connected for p in alive)
    if processes and not settings.shard_ids:
        # With SHARD_IDS set, the other shards may be another machine's.
        shards = max(shards, processes[0].shard_count)
    running = bool(alive) and alive == pulses
    errors = sorted(error for pulse in pulses for error in pulse.errors)
    tables = sum(pulse.tables for pulse in alive)
    if not running:
        try:
            tables = _stored_tables(database)
        except StorageError as error:
            errors.append(str(error))
    return {
        "running": running,
        "connected": running and 0 < connected == shards,
        "down": [
            f"process {each.pulse.pid} {each.trouble}, last heard {_ago(each.heard_at)}"
            for each in processes
            if each.trouble
        ],
        "version": alive[0].version if alive else None,
        "uptime_seconds": round(time.time() - alive[0].started_at) if alive else None,
        "shards": shards,
        "shards_connected": connected,
        "servers": sum(pulse.servers for pulse in alive),
        "tables": tables,
        "last_move_at": max(filter(None, (pulse.last_move_at for pulse in pulses)), default=None),
        "last_backup_at": backup.stat().st_mtime if backup else None,
        "backup_error": next((pulse.backup_error for pulse in alive if pulse.backup_error), None),
        "disk_free_mb": free // 10**6,
        "rate_limits": [limit for pulse in alive for limit in pulse.rate_limits],
        "recent_errors": errors,
    }


def headline(status: dict[str, Any]) -> str:
    if status["connected"]:
        return "running"
    if status["running"]:
        return "running, but not every shard is connected to Discord"
    return "; ".join(["not running", *status["down"]])


def _in_words(status: dict[str, Any], backups_kept: int) -> str:
    lines = {"Bot": headline(status)}
    if status["version"] is not None:
        lines |= {
            "Version": status["version"],
            "Up for": _duration(status["uptime_seconds"]),
            "Shards": f"{status['shards_connected']} of {status['shards']} connected",
            "Servers": status["servers"],
        }
    lines["Live tables"] = status["tables"]
    if status["version"] is not None:
        moved_at = status["last_move_at"]
        lines["Last move"] = _ago(moved_at) if moved_at else "none since the start"
    none = "none yet" if backups_kept else "none: BACKUPS_KEPT is 0"
    lines["Last backup"] = _ago(status["last_backup_at"]) if status["last_backup_at"] else none
    if status["backup_error"]:
        lines["Last backup"] += f"; today's FAILED. {status['backup_error']}"
    lines["Disk"] = f"{status['disk_free_mb']:,} MB free"
    if status["disk_free_mb"] < _LOW_DISK_MB:
        lines["Disk"] += ". NEARLY FULL: make room"
    if status["rate_limits"]:
        lines["Rate limits"] = f"\n{'':13}".join(status["rate_limits"])
    lines["Errors"] = f"\n{'':13}".join(status["recent_errors"]) or "none"
    return "\n".join(f"{name:<12} {value}" for name, value in lines.items())


def _stored_tables(database: Path) -> int:
    if not stored_format(database):
        return 0
    with reading(database) as connection:
        return int(connection.execute("SELECT count(*) FROM tables").fetchone()[0])


def _ago(moment: float) -> str:
    return f"{_duration(time.time() - moment)} ago"


def _duration(seconds: float) -> str:
    for unit, length in (("days", 86400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * length:
            return f"{seconds // length:.0f} {unit}"
    return f"{max(seconds, 0):.0f} s"
