"""What the host can choose in the lobby."""

from bot.games.contract import HouseRule
from bot.games.events import Refusal
from bot.games.registry import AnyGame
from bot.languages import N_
from bot.languages.catalogues import supported
from bot.tables.changes.presence import require_host
from bot.tables.draft import Draft
from bot.tables.model import MAX_HOLES, Actor, Phase
from bot.tables.stored.house_rules import LONGEST_TURN_SECONDS, checked_timer

# In capitals, which no house rule's name can be.
HOLES, TIMER, LANGUAGE, SWITCH, POINTS_ONLY = "HOLES", "TIMER", "LANGUAGE", "SWITCH", "POINTS_ONLY"
QUICK = "quick"
_NO_SUCH_CHOICE = N_("That is not one of the choices. Open **Settings** again.")


def switches(game: AnyGame) -> list[HouseRule]:
    """The house rules with just two values, of which the higher counts as on."""
    return [rule for rule in game.house_rules if rule.high == rule.low + 1]


def require_lobby_host(draft: Draft, actor: Actor) -> None:
    if draft.table.phase is not Phase.LOBBY:
        raise Refusal("The game has begun, so its settings stay as they are.")
    require_host(draft, actor)


def choose(draft: Draft, actor: Actor, setting: str, value: str) -> None:
    """A setting is one of the names above, or a house rule's."""
    require_lobby_host(draft, actor)
    table, game = draft.table, draft.table.game
    if setting == SWITCH:
        name, _, state = value.partition(" ")
        if name == POINTS_ONLY:
            table.points_only = state == "on"
        for rule in (rule for rule in switches(game) if rule.name == name):
            chosen = type(rule.default)(rule.high if state == "on" else rule.low)
            table.rules = table.rules | {name: chosen}
    elif setting == HOLES:
        table.holes = _number(value, MAX_HOLES) or None
    elif setting == TIMER:
        table.turn_seconds = checked_timer(_number(value, LONGEST_TURN_SECONDS))
    elif setting == LANGUAGE:
        table.language = supported(value)
    elif setting not in game.opening_rules():
        raise Refusal(_NO_SUCH_CHOICE)
    else:
        if game.quick and setting == game.quick.rule:
            table.quick = value == QUICK
        if value != QUICK:
            table.rules = game.rules_from(table.rules | {setting: _number(value, 10**6)})


def _number(value: str, highest: int) -> int:
    if not value.isdecimal() or int(value) > highest:
        raise Refusal(_NO_SUCH_CHOICE)
    return int(value)
