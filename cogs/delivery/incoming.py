"""Interactions as Discord sends them, taken from discord.py's private parsers.

discord.py builds objects for the member, the channel and the message of each tap, and for the echo
of each edit. A tap needs a few fields of that, and an echo none.
"""

from collections.abc import Callable
from typing import Any

import discord

Payload = dict[str, Any]


def take_taps(client: discord.Client, on_tap: Callable[[Payload], object]) -> None:
    """Buttons, menus and forms go straight to `on_tap`. Commands still go through the tree."""
    parsers = client._connection.parsers
    parse_command = parsers["INTERACTION_CREATE"]

    def parse(payload: Payload) -> None:
        data = payload.get("data", {})
        if "custom_id" in data:
            on_tap(payload)
        else:
            parse_command(payload | {"data": data | {"payload": payload}})

    parsers["MESSAGE_UPDATE"] = lambda payload: None
    parsers["INTERACTION_CREATE"] = parse


def payload_of(command: discord.Interaction) -> Payload:
    data: Any = command.data
    payload: Payload = data["payload"]
    return payload


def parsed(client: discord.Client, payload: Payload) -> discord.Interaction:
    brief: Any = {key: value for key, value in payload.items() if key != "message"}
    return discord.Interaction(data=brief, state=client._connection)
