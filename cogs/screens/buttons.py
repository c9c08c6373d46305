"""Button ids. Messages outlive releases, so this format and the verbs in use must stay readable."""

from sys import intern
from typing import NamedTuple

from discord import ButtonStyle

from bot.games.contract import MAX_PLAYERS
from bot.games.display import SHOW_HAND, Choice, Rows, Scene
from bot.games.registry import GAMES
from bot.languages import _
from bot.tables.model import Table
from cogs.screens.components import Component, button, row, select

GREY = ButtonStyle.secondary
MOVE = "move"
ASK = "ask"
_PREFIX = "nh"
_ID = f"{_PREFIX}:%s:%s:%d:%d:%d"
ON_EVERY_BOARD = f"{_PREFIX}:menu:"
"""How the id of the More button starts."""
_MOST_ON_A_BOARD = 2
_MOST_IN_A_RUN = 6
_MOST_IN_A_MENU = 25


class ButtonId(NamedTuple):
    """Says what was tapped, never by whom or with which cards."""

    verb: str
    argument: str = ""
    table_id: int = 0
    game_number: int = 0
    """0 for a button that outlasts the game, such as Join."""
    step: int = 0

    def __str__(self) -> str:
        return _ID % self

    @classmethod
    def parse(cls, custom_id: str) -> "ButtonId | None":
        try:
            prefix, verb, argument, table_id, game_number, step = custom_id.split(":")
            parsed = cls(verb, argument, int(table_id), int(game_number), int(step))
        except ValueError:
            return None
        return parsed if prefix == _PREFIX else None


def is_ours(custom_id: str) -> bool:
    return custom_id.startswith(f"{_PREFIX}:")


def plain_button(
    label: str, verb: str, argument: object = "", style: ButtonStyle = GREY
) -> Component:
    return button(label, _ID % (verb, argument, 0, 0, 0), style)


def table_button(
    table: Table, label: str, verb: str, style: ButtonStyle = GREY, *, argument: object = ""
) -> Component:
    return button(label, _ID % (verb, argument, table.id, 0, 0), style)


def game_button(
    table: Table,
    label: str,
    verb: str,
    argument: object = "",
    style: ButtonStyle = GREY,
    *,
    steady: bool = False,
) -> Component:
    """Discord refuses an id that an edit has just removed, so what needs no turn is `steady`."""
    assert table.play
    step = 0 if steady else table.play.step
    return button(label, _ID % (verb, argument, table.id, table.play.number, step), style)


def choice_button(table: Table, choice: Choice, style: ButtonStyle | None = None) -> Component:
    style = style or (ButtonStyle.primary if choice.main else GREY)
    if choice.verb == SHOW_HAND:
        return game_button(table, choice.label, SHOW_HAND, style=style, steady=True)
    verb = ASK if choice.asks or choice.only_asks else MOVE
    steady = choice.only_asks or choice.verb in table.game.open_verbs
    return game_button(table, choice.label, verb, _move(choice), style, steady=steady)


def choice_rows(table: Table, rows: Rows) -> list[Component]:
    return [row(*(choice_button(table, choice) for choice in choices)) for choices in rows]


def panel_rows(table: Table, rows: Rows) -> list[Component]:
    """A long run of numbers becomes a menu, since its buttons would push the board off a phone."""
    choices = [choice for choices in rows for choice in choices]
    is_a_run = len({choice.verb for choice in choices}) == 1 and not choices[0].asks
    if not (is_a_run and _MOST_IN_A_RUN < len(choices) <= _MOST_IN_A_MENU):
        return choice_rows(table, rows)
    assert table.play
    menu_id = ButtonId(MOVE, choices[0].verb, table.id, table.play.number, table.play.step)
    return [
        select(
            f"{choices[0].label} … {choices[-1].label}",
            str(menu_id),
            {_move(each): each.label for each in choices},
        )
    ]


def game_switch(table: Table) -> Component:
    others = {g.key: f"{g.icon} {g.title}" for g in GAMES.values() if g is not table.game}
    return select(_("Another game"), str(ButtonId("switch", "", table.id)), others)


def join_button(table: Table, style: ButtonStyle = GREY) -> Component:
    is_full = len([player for player in table.seated if player.is_person]) >= MAX_PLAYERS
    label = _("Get in line") if is_full or table.line else _("Join")
    return table_button(table, label, "join", style)


def close_button(label: str = "") -> Component:
    return plain_button(label or _("Close"), "dismiss")


def pass_button(table: Table) -> Component:
    return game_button(table, _("Skip my drink"), "pass", steady=True)


def points_button(label: str = "") -> Component:
    return plain_button(label or _("Play for points"), "sober", "on", ButtonStyle.primary)


def is_crowded(scene: Scene) -> bool:
    """Whether its choices are made in private."""
    return bool(scene.opener) and sum(map(len, scene.rows)) > _MOST_ON_A_BOARD


def _move(choice: Choice) -> str:
    move = choice.verb if choice.argument is None else f"{choice.verb} {choice.argument}"
    return "{} {},".format(*choice.first) + move if choice.first else move


def moves_in(argument: str) -> list[tuple[str, int | None]]:
    """Verbs are interned, since a table keeps every move."""
    parts = (move.partition(" ") for move in argument.split(","))
    return [(intern(verb), int(number) if number else None) for verb, _space, number in parts]
