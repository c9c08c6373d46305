"""Who is due a tip. What each person has had is read once, and kept while they are about."""

from weakref import WeakValueDictionary

from bot.drinks import tips
from bot.games.display import Tip
from bot.storage.database import Database
from bot.tables.model import Table
from cogs.delivery.private.wanted import turn_of
from cogs.screens import private_layout


class Learner:
    def __init__(self, user_id: int, had: set[str]) -> None:
        self._user_id = user_id
        self.had = had
        self._on_show: tuple[str, object] | None = None
        """A tip's key, and the turn in which it came. It stays for that turn."""

    @property
    def wants_tips(self) -> bool:
        return tips.OFF not in self.had

    def tip_at(self, table: Table | None) -> Tip | None:
        if table is None or not self.wants_tips:
            return None
        for tip in private_layout.tips_for(table, self._user_id):
            if tip.key not in self.had or self._on_show == (tip.key, turn_of(table)):
                return tip
        return None

    def has_seen(self, tip: Tip, table: Table | None) -> None:
        self.had.add(tip.key)
        self._on_show = tip.key, turn_of(table)

    def has_dismissed(self) -> None:
        self._on_show = None


class Learners:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._about: WeakValueDictionary[int, Learner] = WeakValueDictionary()

    async def of(self, user_id: int) -> Learner:
        if learner := self._about.get(user_id):
            return learner
        had = await tips.had_by(self._db, user_id)
        return self._about.setdefault(user_id, Learner(user_id, had))
