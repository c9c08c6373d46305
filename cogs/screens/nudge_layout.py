"""The ping for people whose move is late."""

from collections.abc import Sequence

from bot.games.display import labelled
from bot.languages import _, ngettext, speaking
from bot.tables.changes.driver import last_call_seconds
from bot.tables.model import Table
from cogs.screens.components import Message


def nudge(table: Table, late: Sequence[int], board_id: int | None, now: float) -> Message:
    """The board's own clock can freeze on a phone, so this says how long is left."""
    path = "/".join(str(part) for part in (table.guild_id, table.channel_id, board_id) if part)
    link, names = f"<https://discord.com/channels/{path}>", " ".join(f"<@{each}>" for each in late)
    with speaking(table.setup.language):
        words = _("{name}, [your move]({link})", name=names, link=link)
        if table.deadline:
            left = max(1, round(table.deadline - now))
            time = ngettext(
                "within {count} second of this ping", "within {count} seconds of this ping", left
            )
            last_call = last_call_seconds(table.setup.turn_seconds)
            if table.thinking[1:] and not table.clock.is_last_call and left > last_call:
                # The others' choosing can still bring the deadline forward.
                time = ngettext(
                    "within {low}–{count} second of this ping",
                    "within {low}–{count} seconds of this ping",
                    left,
                    low=last_call,
                )
            words = labelled(words, time)
    return Message(content=words, pings=tuple(late))
