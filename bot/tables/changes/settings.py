"""What the host can choose in the lobby."""

from dataclasses import replace

from bot.games.contract import MIN_PLAYERS, HouseRule
from bot.games.events import Refusal
from bot.games.registry import AnyGame
from bot.languages import N_
from bot.languages.catalogues import supported
from bot.tables.changes.excusing import make_points_only
from bot.tables.changes.presence import require_host
from bot.tables.draft import Draft
from bot.tables.model import Actor, FromServer, Phase, Table
from bot.tables.play import MAX_HOLES
from bot.tables.stored.house_rules import LONGEST_TURN_SECONDS, ServerRules, checked_timer

# In capitals, which no house rule's name can be.
HOLES, TIMER, LANGUAGE, SWITCH, POINTS_ONLY = "HOLES", "TIMER", "LANGUAGE", "SWITCH", "POINTS_ONLY"
QUICK = "quick"
LONG_SECONDS = 30 * 60
_NO_SUCH_CHOICE = N_("That is not one of the choices. Open **Settings** again.")


def switches(game: AnyGame) -> list[HouseRule]:
    """The house rules with just two values, of which the higher counts as on."""
    return [rule for rule in game.house_rules if rule.high == rule.low + 1]


def follow_server(draft: Draft, server: ServerRules) -> None:
    table, own = draft.table, draft.table.setup.choices
    table.setup.server = FromServer(server.sip_limit, server.language, server.awaits_moderator)
    if table.phase is Phase.LOBBY:
        table.setup.rules = server.rules_for(table.game, own.rules.get(table.setup.game_key, {}))
        table.setup.turn_seconds = (
            server.turn_seconds if own.turn_seconds is None else own.turn_seconds
        )
        table.setup.language = supported(
            own.language or server.language or table.language_of(table.host)
        )
        table.setup.points_only |= server.points_only


def needs_a_lobby(setting: str, value: str) -> bool:
    """The others change no play, so a match can go on with them."""
    return setting not in (TIMER, LANGUAGE) and (setting, value) != (SWITCH, f"{POINTS_ONLY} on")


def choose(draft: Draft, actor: Actor, setting: str, value: str, server: ServerRules) -> None:
    """A setting is one of the names above, or a house rule's."""
    table, game = draft.table, draft.table.game
    is_open = Phase.LOBBY if needs_a_lobby(setting, value) else Phase.LOBBY | Phase.RESULT
    if table.phase not in is_open:
        raise Refusal("The game has begun, so its settings stay as they are.")
    require_host(draft, actor)
    if setting == SWITCH:
        _switch(draft, *value.partition(" ")[::2], server)
    elif setting == HOLES:
        table.setup.holes = _number(value, MAX_HOLES) or None
    elif setting == TIMER:
        table.setup.turn_seconds = checked_timer(_number(value, LONGEST_TURN_SECONDS))
        table.setup.choices = replace(table.setup.choices, turn_seconds=table.setup.turn_seconds)
    elif setting == LANGUAGE:
        table.setup.language = supported(value)
        table.setup.choices = replace(table.setup.choices, language=value)
    elif value == QUICK:
        _shorten(table)
    elif setting in game.opening_rules():
        table.setup.quick &= not (game.quick and setting == game.quick.rule)
        _choose_rule(table, setting, _number(value, 10**6))
    else:
        raise Refusal(_NO_SUCH_CHOICE)
    follow_server(draft, server)


def _switch(draft: Draft, name: str, state: str, server: ServerRules) -> None:
    table = draft.table
    if name == POINTS_ONLY and state == "on":
        make_points_only(draft)
    elif name == POINTS_ONLY:
        if server.points_only:
            raise Refusal("This whole server plays for points. `/houserules` changes that.")
        table.setup.points_only = False
    for rule in (rule for rule in switches(table.game) if rule.name == name):
        _choose_rule(table, name, type(rule.default)(rule.high if state == "on" else rule.low))


def _choose_rule(table: Table, name: str, value: int) -> None:
    rules = table.setup.choices.rules
    own = rules.get(table.setup.game_key, {}) | {name: value}
    table.setup.choices = replace(table.setup.choices, rules=rules | {table.setup.game_key: own})


def _shorten(table: Table) -> None:
    if table.game.quick:
        table.setup.quick = True
    elif table.game.estimate and table.setup.holes:
        each = table.game.estimate(table.setup.rules, max(MIN_PLAYERS, len(table.players)))
        table.setup.holes = max(1, min(table.setup.holes, int(LONG_SECONDS / each.seconds)))


def _number(value: str, highest: int) -> int:
    if not value.isdecimal() or int(value) > highest:
        raise Refusal(_NO_SUCH_CHOICE)
    return int(value)
