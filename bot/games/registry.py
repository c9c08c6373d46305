"""The games on offer."""

from typing import Any

from bot.games.brain_damage import BRAIN_DAMAGE
from bot.games.bus import BUS
from bot.games.contract import Game
from bot.games.golf import GOLF
from bot.languages import _

AnyGame = Game[Any, Any]
GAMES: dict[str, AnyGame] = {game.key: game for game in (GOLF, BRAIN_DAMAGE, BUS)}


def start_commands() -> str:
    *others, last = (f"`/{key} start`" for key in GAMES)
    return _("{commands} or {last}", commands=", ".join(others), last=last)
