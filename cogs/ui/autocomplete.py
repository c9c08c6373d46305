"""Offering numbered seats or cards while someone types."""

from discord import app_commands


def matching(typed: str, names: dict[int, str]) -> list[app_commands.Choice[int]]:
    choices = (app_commands.Choice(name=f"{n} · {name}", value=n) for n, name in names.items())
    return [choice for choice in choices if str(typed).casefold() in choice.name.casefold()]
