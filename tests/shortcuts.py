"""Work that hundreds of tests would each repeat: done once a process, or left to its own test."""

import functools
import pickle
import sqlite3
from collections import ChainMap
from contextlib import closing
from types import SimpleNamespace
from unittest.mock import patch

from simcord.preview import _markdown

from bot.languages import catalogues
from bot.storage import database as storage
from bot.storage.schema import migrate
from cogs.delivery import emojis
from cogs.ui import registration

_parsers = {}


def everywhere():
    yield patch.object(emojis, "draw_emoji", functools.cache(emojis.draw_emoji))
    yield patch.object(catalogues, "compiled", functools.cache(catalogues.compiled))
    yield patch.object(_markdown, "_markdown_parser", _shared_parser)
    for module in ("components", "results", "backend.serializers"):
        yield patch(f"simcord.{module}.deepcopy", _quick_copy)
    for module in ("gateway", "http.router"):
        yield patch(f"simcord.{module}.copy", SimpleNamespace(deepcopy=_quick_copy))


def in_a_club(monkeypatch):
    """Commands are registered in English alone, and commits do not wait for the disk."""
    monkeypatch.setattr(
        storage, "_WRITERS_PRAGMAS", (*storage._WRITERS_PRAGMAS, "synchronous = OFF")
    )
    monkeypatch.setattr(registration, "Translator", lambda: None)


async def start_as_if_again(env, database):
    """With a database that needs no migration, and the deck uploaded."""
    database.touch(mode=0o600)
    database.write_bytes(_empty_database())
    for name in emojis.EMOJI_NAMES:
        env.backend.create_application_emoji(name)
    await env.start()


@functools.cache
def _empty_database():
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as connection:
        migrate(connection)
        return connection.serialize()


def _shared_parser(policy, context, make=_markdown._markdown_parser):
    """SimCord's preview builds one for each piece of text, and uses it at once."""
    if (key := tuple(policy.items())) not in _parsers:
        _parsers[key] = make(policy, current := ChainMap()), current
    parser, current = _parsers[key]
    current.maps[0] = context
    return parser


def _quick_copy(data):
    return pickle.loads(pickle.dumps(data))
