"""The games on offer."""

from typing import Any

from bot.games.brain_damage import BRAIN_DAMAGE
from bot.games.contract import Game
from bot.games.golf import GOLF

AnyGame = Game[Any, Any]
GAMES: dict[str, AnyGame] = {
    GOLF.key: GOLF,
    BRAIN_DAMAGE.key: BRAIN_DAMAGE,
}
