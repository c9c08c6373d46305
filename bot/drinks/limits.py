"""How much more each person may be poured: the night's limit, and the pace."""

import json
import math
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.games.events import Fact
from bot.storage import marks
from bot.storage.database import Database, Statement
from bot.storage.forgotten import Forgotten
from bot.storage.personal import NIGHT_SECONDS

DEFAULT_SIP_LIMIT = 48
NEAR, DID_NOT_FIT, REACHED = "limit.near", "limit.did_not_fit", "limit.reached"
PACED, TOO_LARGE, ASK_AGAIN = "pace.paced", "pace.too_large", "choice.lost"

_LEVELS = {NEAR: 1, DID_NOT_FIT: 2, REACHED: 3}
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
    """Tonight, with what they passed on."""
    told_level: int = 0
    told_of_pace: bool = False
    must_be_asked: bool = False

    @property
    def left(self) -> int:
        return max(0, self.limit - int(sum(pour.sips for pour in self.poured)))

    def pours(self, sips: float, now: float) -> bool:
        """Whole or not at all: a drink cut short would tell the table where somebody's limit is."""
        return not self.must_be_asked and sips <= self.left and self._keeps_pace(sips, now)

    def after(self, sips: float, now: float) -> "Allowance":
        return replace(self, poured=(*self.poured, Pour(now, sips))) if sips else self

    def notice(self, poured: int, turned_down: int) -> Fact | None:
        """What they are to be told after a drink that was one or the other."""
        if self.must_be_asked:
            return None
        left = self.left - poured
        if 0 < turned_down <= left:
            if self.told_of_pace:
                return None
            if (again := self._pours_again_at(turned_down)) == math.inf:
                return Fact(TOO_LARGE, numbers=(turned_down, int(self.server_limit * _LONG_SHARE)))
            return Fact(PACED, numbers=(turned_down, math.ceil(again / 60) * 60))
        key = REACHED if not left else DID_NOT_FIT if turned_down else NEAR
        is_worth_saying = turned_down or (poured and left <= self.limit / 4)
        if self.limit and is_worth_saying and _LEVELS[key] > self.told_level:
            return Fact(key, numbers=(self.limit, left, turned_down))
        return None

    def _keeps_pace(self, sips: float, now: float) -> bool:
        lately, longer = (
            sum(pour.sips for pour in self.poured if pour.at > now - seconds)
            for seconds in (_SHORT_SECONDS, _LONG_SECONDS)
        )
        # The first drink in half an hour is spared, so that a strong game still pours.
        is_slow = not lately or lately + sips <= self.server_limit * _SHORT_SHARE
        return is_slow and longer + sips <= self.server_limit * _LONG_SHARE

    def _pours_again_at(self, sips: int) -> float:
        lapses = (
            pour.at + seconds + 0.001
            for pour in self.poured
            for seconds in (_SHORT_SECONDS, _LONG_SECONDS)
        )
        return min((at for at in lapses if self._keeps_pace(sips, at)), default=math.inf)


def expected_sips(server_limit: int, seconds: float, sips: float, drinks: int) -> float:
    """Of that many equal drinks, spread over that time, for someone who has had nothing yet."""
    allowance = Allowance(server_limit, server_limit)
    for now in (seconds * drink / drinks for drink in range(drinks)):
        if allowance.pours(sips / drinks, now):
            allowance = allowance.after(sips / drinks, now)
    return sum(pour.sips for pour in allowance.poured)


async def allowances(
    db: Database, forgotten: Forgotten, guild_id: int, user_ids: Collection[int], now: float
) -> dict[int, Allowance]:
    """Leaves out anyone who is unknown, plays for points, or was forgotten tonight."""
    rows = await db.read(
        f"""
        SELECT user_id, people.sip_limit, coalesce(servers.sip_limit, ?1), told_limit,
               told_level * (told_at > ?2), told_pace_at > ?2,
               coalesce((SELECT value IS NOT chose_after FROM marks WHERE name = ?3), 0),
               (SELECT json_group_array(json_array(at, sips + struck)) FROM ledger
                WHERE user_id = people.user_id AND guild_id = ?4 AND at > ?2 AND sips + struck)
        FROM people LEFT JOIN servers USING (guild_id)
        WHERE guild_id = ?4 AND user_id IN ({", ".join("?" * len(user_ids))})
          AND NOT for_points AND NOT coalesce(points_only, 0)
        """,
        *(DEFAULT_SIP_LIMIT, now - NIGHT_SECONDS, marks.CHOICES_LOST, guild_id, *user_ids),
    )
    found = {}
    for user_id, own, server, told_limit, told, told_of_pace, is_unasked, poured in rows:
        if dry_until(forgotten, user_id) <= now:
            limit = server if own is None else min(own, server)
            pours = tuple(Pour(*pour) for pour in json.loads(poured))
            level = told if told_limit == limit else 0
            found[user_id] = Allowance(
                limit, server, pours, level, bool(told_of_pace), bool(is_unasked)
            )
    return found


def dry_until(forgotten: Forgotten, user_id: int) -> float:
    """Their count and their choices went with the rest, so nothing is poured for a night."""
    at = forgotten.when(user_id)
    return -math.inf if at is None else at + NIGHT_SECONDS


def told(guild_id: int, user_id: int, what: Fact, now: float) -> list[Statement]:
    whose = "WHERE guild_id = ? AND user_id = ?"
    if what.key in _LEVELS:
        sql = f"UPDATE people SET told_level = ?, told_limit = ?, told_at = ? {whose}"
        return [(sql, (_LEVELS[what.key], what.numbers[0], now, guild_id, user_id))]
    is_of_pace = what.key in (PACED, TOO_LARGE)
    return [(f"UPDATE people SET told_pace_at = ? {whose}", (now, guild_id, user_id))] * is_of_pace
