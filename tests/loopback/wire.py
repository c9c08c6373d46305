"""Ids, JSON and the bot's own identity, as they look on the wire."""

import itertools
import json
import time
from datetime import UTC, datetime

HOST = "127.0.0.1"
BOT_TOKEN = "loopback.bot.token"
DISCORD_EPOCH_MS = 1_420_070_400_000

encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_serials = itertools.count()


def snowflake(*, shard=0, shard_count=1):
    """A new id from the real clock, since bots read an interaction's age from its id."""
    milliseconds = time.time_ns() // 1_000_000 - DISCORD_EPOCH_MS
    # A guild's shard is its id's timestamp modulo the number of shards.
    milliseconds -= (milliseconds - shard) % shard_count
    return milliseconds << 22 | next(_serials) % (1 << 22)


def timestamp():
    return datetime.now(UTC).isoformat()


def user_payload(user_id, name):
    return {
        "id": str(user_id),
        "username": name,
        "global_name": name,
        "discriminator": "0",
        "avatar": None,
    }


BOT_ID = snowflake()
BOT_USER = user_payload(BOT_ID, "bot") | {"bot": True}
OWNER = user_payload(snowflake(), "owner")
APPLICATION = {
    "id": str(BOT_ID),
    "name": "bot",
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": OWNER,
    "verify_key": "",
    "flags": 0,
    # As a new application has it: its own Add App link installs the commands, and no bot.
    "install_params": {"scopes": ["applications.commands"], "permissions": "0"},
}
MEMBERSHIP = {"roles": [], "joined_at": timestamp(), "deaf": False, "mute": False, "flags": 0}
