"""How much more each person may be poured: the night's limit, and the pace."""

import json
import math
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.drinks.people import for_points_anywhere
from bot.games.events import Fact
from bot.storage import marks
from bot.storage.database import Database, Statement
from bot.storage.forgotten import Forgotten
from bot.storage.personal import NIGHT_SECONDS

DEFAULT_SIP_LIMIT = 48
NEAR, DID_NOT_FIT, REACHED = "limit.near", "limit.did_not_fit", "limit.reached"
BREAK, SMALL_ONES_ONLY, TOO_LARGE = "pace.break", "pace.paced", "pace.too_large"
ASK_AGAIN = "choice.lost"

_LEVELS = {NEAR: 1, DID_NOT_FIT: 2, REACHED: 3}
_WHOSE = "WHERE guild_id = ? AND user_id = ?"
_SHORT_SECONDS, _SHORT_SHARE = 30 * 60, 1 / 4
_LONG_SECONDS, _LONG_SHARE = 2 * 3600, 3 / 4


class Pour(NamedTuple):
    at: float
    sips: float


@dataclass(frozen=True, slots=True)
class Allowance:
    """Of someone who drinks."""

    limit: int
    server_limit: int
    """The pace follows this one."""
    poured: tuple[Pour, ...] = ()
    """Tonight in this server, with what they passed on."""
    elsewhere: tuple[Pour, ...] = ()
    """The same in other servers. A person has one body, so the pace counts these too."""
    told_level: int = 0
    told_of_break_until: float = 0
    must_be_asked: bool = False

    @property
    def left(self) -> int:
        return max(0, self.limit - int(sum(pour.sips for pour in self.poured)))

    def pours(self, sips: float, now: float) -> bool:
        """Whole or not at all: a drink cut short would tell the table where somebody's limit is."""
        return not self.must_be_asked and sips <= min(self.left, self.room(now))

    def room(self, now: float) -> float:
        """The largest drink that the pace allows."""
        lately, longer = self._since(now - _SHORT_SECONDS), self._since(now - _LONG_SECONDS)
        room = self.server_limit * _LONG_SHARE - longer
        # The first drink in half an hour is spared, so that a strong game still pours.
        return min(room, self.server_limit * _SHORT_SHARE - lately) if lately else room

    def after(self, sips: float, now: float) -> "Allowance":
        return replace(self, poured=(*self.poured, Pour(now, sips))) if sips else self

    def notice(self, poured: int, turned_down: int, now: float) -> Fact | None:
        """What they are to be told after a drink that was one or the other."""
        if self.must_be_asked:
            return None
        left = self.left - poured
        if 0 < turned_down <= left:
            return self._news_of_pace(turned_down, now)
        key = REACHED if not left else DID_NOT_FIT if turned_down else NEAR
        is_worth_saying = turned_down or (poured and left <= self.limit / 4)
        if self.limit and is_worth_saying and _LEVELS[key] > self.told_level:
            return Fact(key, numbers=(self.limit, left, turned_down))
        return None

    def pace(self, sips: int, now: float) -> Fact | None:
        """Why a drink of that size would be points, and until when. None if the pace allows it."""
        if sips <= self.room(now):
            return None
        if self._pours_again_at(sips, now) == math.inf:
            return Fact(TOO_LARGE, numbers=(sips, int(self.server_limit * _LONG_SHARE)))
        key, sips = (BREAK, 1) if self.room(now) < 1 else (SMALL_ONES_ONLY, sips)
        return Fact(key, numbers=(sips, math.ceil(self._pours_again_at(sips, now) / 60) * 60))

    def _news_of_pace(self, sips: int, now: float) -> Fact | None:
        """The same, unless it is the break that they were last told of."""
        told = self.pace(sips, now)
        if told and told.key != TOO_LARGE and told.numbers[1] == self.told_of_break_until:
            return None
        return told

    def _since(self, moment: float) -> float:
        return sum(pour.sips for pour in self.poured + self.elsewhere if pour.at > moment)

    def _pours_again_at(self, sips: int, now: float) -> float:
        lapses = (
            pour.at + seconds + 0.001
            for pour in self.poured + self.elsewhere
            for seconds in (_SHORT_SECONDS, _LONG_SECONDS)
        )
        return min((at for at in lapses if at > now and sips <= self.room(at)), default=math.inf)


def most_sips(server_limit: int, seconds: float, largest_drink: int) -> int:
    """The most that the pace and limit can pour in that time. 0 means a drink of any size."""
    in_two_hours = int(server_limit * _LONG_SHARE)
    in_half_an_hour = max(int(server_limit * _SHORT_SHARE), largest_drink or in_two_hours)
    return min(
        in_half_an_hour * math.ceil(seconds / _SHORT_SECONDS),
        in_two_hours * math.ceil(seconds / _LONG_SECONDS),
        server_limit,
    )


def expected_sips(server_limit: int, seconds: float, sips: float, drinks: int) -> float:
    """Of that many equal drinks, spread over that time, for someone who has had nothing yet."""
    allowance = Allowance(server_limit, server_limit)
    for now in (seconds * drink / drinks for drink in range(drinks)):
        if allowance.pours(sips / drinks, now):
            allowance = allowance.after(sips / drinks, now)
    return sum(pour.sips for pour in allowance.poured)


async def allowances(
    db: Database, guild_id: int, user_ids: Collection[int], now: float, clock_jumped: float
) -> dict[int, Allowance]:
    """Leaves out anyone who plays for points. `clock_jumped` is from `SteadyClock`."""
    rows = await db.read(
        f"""
        SELECT asked.value, people.sip_limit, coalesce(servers.sip_limit, ?1), told_limit,
               told_level * (told_at > ?2), coalesce(told_of_break_until, 0),
               coalesce((SELECT value IS NOT people.chose_after FROM marks WHERE name = ?3), 0),
               (SELECT json_group_array(json_array(guild_id, steady_at + ?6, sips + struck))
                FROM ledger WHERE user_id = asked.value AND steady_at > ?2 - ?6)
        FROM json_each(?5) AS asked
        LEFT JOIN people ON (people.guild_id, user_id) = (?4, asked.value)
        LEFT JOIN servers ON servers.guild_id = ?4
        WHERE NOT coalesce(for_points, {for_points_anywhere("asked.value")})
          AND NOT coalesce(points_only, 0)
        """,
        *(DEFAULT_SIP_LIMIT, now - NIGHT_SECONDS, marks.CHOICES_LOST, guild_id),
        *(json.dumps(list(user_ids)), clock_jumped),
    )
    found = {}
    for user_id, own, server, told_limit, told_level, told_until, is_unasked, drinks in rows:
        limit = server if own is None else min(own, server)
        pours = [(where, Pour(at, sips)) for where, at, sips in json.loads(drinks)]
        found[user_id] = Allowance(
            limit=limit,
            server_limit=server,
            poured=tuple(pour for where, pour in pours if where == guild_id),
            elsewhere=tuple(pour for where, pour in pours if where != guild_id),
            told_level=told_level if told_limit == limit else 0,
            told_of_break_until=told_until,
            must_be_asked=bool(is_unasked),
        )
    return found


def dry_until(forgotten: Forgotten, user_id: int) -> float:
    """Their count and their choices went with the rest, so nothing is poured for a night."""
    at = forgotten.when(user_id)
    return -math.inf if at is None else at + NIGHT_SECONDS


def told_of_limit(guild_id: int, user_id: int, what: Fact, now: float) -> list[Statement]:
    """For when a notice has reached them, since each is given only once."""
    if what.key not in _LEVELS:
        return []
    sql = f"UPDATE people SET told_level = ?, told_limit = ?, told_at = ? {_WHOSE}"
    return [(sql, (_LEVELS[what.key], what.numbers[0], now, guild_id, user_id))]


def told_of_break(guild_id: int, user_id: int, what: Fact) -> list[Statement]:
    if what.key not in (BREAK, SMALL_ONES_ONLY):
        return []
    sql = f"UPDATE people SET told_of_break_until = ? {_WHOSE}"
    return [(sql, (what.numbers[1], guild_id, user_id))]
