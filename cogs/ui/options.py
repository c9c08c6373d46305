"""Slash command options made from a game's house rules, so that no cog spells them out."""

import inspect
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, NamedTuple

import discord
from discord import app_commands

from bot.games.registry import AnyGame
from bot.languages.catalogues import LANGUAGES, VARIANTS


class Option(NamedTuple):
    name: str
    help: str
    bounds: tuple[int, int] | None = None
    """None for a true-or-false option, or one with choices."""
    choices: Sequence[app_commands.Choice[str]] = ()

    def packed(self, value: int | str | None) -> str:
        """For a button's id."""
        return "" if value is None else str(value if self.choices else int(value))

    def unpacked(self, text: str) -> int | str:
        return text if self.choices else int(text) if self.bounds else text == "1"


LANGUAGE_CHOICES = [
    app_commands.Choice(name=name, value=code)
    for code, name in sorted((LANGUAGES | VARIANTS).items(), key=lambda language: language[1])
]


def rule_options(game: AnyGame) -> list[Option]:
    return [
        Option(rule.name, rule.help, None if type(rule.default) is bool else (rule.low, rule.high))
        for rule in game.house_rules
    ]


def command_with_options(
    name: str,
    description: str | app_commands.locale_str,
    options: Sequence[Option],
    run: Callable[[discord.Interaction, dict[str, Any]], Awaitable[None]],
) -> app_commands.Command[Any, ..., None]:
    """All options are optional. `run` gets those that were given."""

    async def callback(interaction: discord.Interaction, **values: object) -> None:
        await run(interaction, {key: value for key, value in values.items() if value is not None})

    # discord.py reads a command's options from its callback's signature.
    parameters = [inspect.Parameter("interaction", inspect.Parameter.POSITIONAL_OR_KEYWORD)]
    parameters += [
        inspect.Parameter(
            option.name,
            inspect.Parameter.KEYWORD_ONLY,
            default=None,
            annotation=_annotation(option),
        )
        for option in options
    ]
    vars(callback)["__signature__"] = inspect.Signature(parameters)
    described = app_commands.describe(**{option.name: option.help for option in options})(callback)
    choices = {option.name: list(option.choices) for option in options if option.choices}
    described = app_commands.choices(**choices)(described)
    return app_commands.Command(name=name, description=description, callback=described)


def _annotation(option: Option) -> Any:
    if option.choices:
        return str
    ranged: Any = app_commands.Range
    return ranged[int, *option.bounds] if option.bounds else bool
