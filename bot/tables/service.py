"""The live tables. Every change passes through here: lock, check, apply, commit."""

import asyncio
import logging
from collections.abc import Callable, Collection, Hashable, Iterable
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, replace
from weakref import WeakValueDictionary

from bot.drinks import badges, limits, nights, people
from bot.drinks.limits import Allowance
from bot.drinks.steady_clock import SteadyClock
from bot.games.cards import Shuffle, system_shuffle
from bot.games.events import Refusal
from bot.games.registry import start_commands
from bot.languages import N_, _
from bot.storage.database import Database
from bot.storage.errors import StorageError
from bot.storage.forgotten import Forgotten
from bot.storage.shards import Shards
from bot.tables.alarms import Alarms, Hold
from bot.tables.changes import clock, crediting, driver, line, presence, seating, settings, settling
from bot.tables.draft import Draft
from bot.tables.model import Actor, Phase, Table
from bot.tables.stored import history, snapshots
from bot.tables.stored.house_rules import ServerRules
from bot.tasks import Clock, Tasks

log = logging.getLogger(__name__)

Action = Callable[[Draft], object]

_RETRY_SECONDS = 30
# After a restart, every table's clock would otherwise strike at the same moment.
_STAGGER_SECONDS = 0.1


class NoTable(Refusal):
    def __init__(self) -> None:
        words = N_("There's no table in this channel. Open one with {commands}.")
        super().__init__(_(words, commands=start_commands()))


class MatchUnderWay(Refusal):
    """Opening a table would end a match. Whoever may do that is asked first."""


@dataclass(frozen=True, slots=True)
class Change:
    """Something that has been committed, and may now be shown."""

    before: Table | None
    """When a table is opened, the finished one that it replaces."""
    after: Table
    actor: Actor | None


class Tables:
    def __init__(self, db: Database, shards: Shards, now: Clock, tasks: Tasks) -> None:
        self.db = db
        self.shards = shards
        self.now = now
        self.tasks = tasks
        self.forgotten = Forgotten(db.path)
        self.steady = SteadyClock(db, lambda: self.now())
        self.shuffle: Shuffle = system_shuffle
        self.on_change: Callable[[Change], None] = lambda change: None
        """Told of every change, in the order of their commits."""
        self.last_move_at: float | None = None
        self._live: dict[int, Table] = {}
        self._alarms = Alarms(lambda: self.now(), tasks, self._tick)
        self._holds: dict[Hold, set[int]] = {why: set() for why in Hold}
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    async def load(self) -> None:
        """Their clocks stand still until `start_clocks`."""
        await self.steady.load()
        for table in await snapshots.load_live(self.db, self.shards, self.now()):
            self._live[table.channel_id] = table
            # The moment the bot went down is unknown, so the benefit of the doubt goes back to
            # the table's last change.
            self._alarms.stop(table.channel_id, table.activity.changed_at)
            self._holds[Hold.GATEWAY].add(table.channel_id)

    def at(self, channel_id: int) -> Table | None:
        return self._live.get(channel_id)

    def all(self) -> list[Table]:
        return list(self._live.values())

    def in_server(self, guild_id: int) -> list[Table]:
        return [table for table in self._live.values() if table.guild_id == guild_id]

    def lock(self, *key: Hashable) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())

    async def open(
        self, table: Table, host: Actor, server: ServerRules, computers: int, replacing: int | None
    ) -> Change:
        """`replacing` is the id of a table whose match the host has agreed to end."""
        async with self.lock("table", table.channel_id):
            self._give_back_lost_time(table.channel_id)
            old, draft = self.at(table.channel_id), Draft(table, self.now(), self.shuffle)
            if old:
                _require_replaceable(old, host, draft.now, agreed=replacing == old.id)
                table.line = tuple(player for player in old.line if player.id != host.id)
            settings.follow_server(draft, server)
            for _computer in range(computers):
                seating.add_computer(draft)
            line.keep_moving(draft)
            table.champions = await nights.defending_champions(self.db, table.guild_id, draft.now)
            arrivals = settling.arrivals(None, table)
            settling.tell_of_breaks(draft, await self.allowances(table.guild_id, arrivals))
            writes = snapshots.close(old.id) if old else []
            writes += [snapshots.insert(table), people.seated(table.guild_id, host.id, host.name)]
            await self.db.write(writes)
            if old:
                log.info("Table %d closed: replaced", old.id)
            which = table.id, table.setup.game_key, table.channel_id, table.guild_id
            log.info("Table %d opened for %s in channel %d of server %d", *which)
            return self._announce(Change(old, table, host))

    async def act(self, channel_id: int, actor: Actor | None, action: Action) -> Change:
        """Raises Refusal or StorageError with nothing changed."""
        async with self.lock("table", channel_id):
            self._give_back_lost_time(channel_id)
            before = self.at(channel_id)
            if before is None:
                raise NoTable
            draft = Draft(before.draft_copy(), self.now(), self.shuffle)
            if actor:
                presence.come_back(draft, actor)
            action(draft)
            driver.move_along(draft)
            await self._settle(before, draft)
            return self._announce(Change(before, draft.table, actor))

    async def split(self, channel_id: int, actor: Actor, table_id: int, thread_id: int) -> Table:
        """Opens a second table for the line. One commit takes them from one to the other."""
        opened: list[Table] = []

        def move_the_line(draft: Draft) -> None:
            first = draft.table
            second = Table.opened(
                table_id=table_id,
                guild_id=first.guild_id,
                channel_id=thread_id,
                setup=replace(first.setup),
                host=actor,
                now=draft.now,
            )
            second.players, second.champions = line.leave_together(draft, actor), first.champions
            draft.writes.append(snapshots.insert(second))
            opened.append(second)

        async with self.lock("table", thread_id):
            await self.act(channel_id, actor, move_the_line)
            [second] = opened
            log.info("Table %d opened for the line, in thread %d", second.id, thread_id)
            return self._announce(Change(None, second, None)).after

    async def act_in_server(self, guild_id: int, action: Action) -> None:
        for table in self.in_server(guild_id):
            with suppress(NoTable):
                await self.act(table.channel_id, None, action)

    def stop_clocks(self, tables: Iterable[Table], why: Hold) -> None:
        """For while Discord cannot deliver these tables' taps, or show their boards."""
        for channel_id in (table.channel_id for table in tables if table.channel_id in self._live):
            self._holds[why].add(channel_id)
            if self._alarms.stopped_since(channel_id) is None:
                self._give_back_lost_time(channel_id)
                unseen_since = self._live[channel_id].activity.changed_at
                self._alarms.stop(channel_id, unseen_since if why is Hold.BOARD else self.now())

    def held_by(self, why: Hold, guild_id: int) -> list[Table]:
        return [table for at in self._holds[why] if (table := self._live[at]).guild_id == guild_id]

    def start_clocks(self, tables: Iterable[Table], why: Hold) -> list[Table]:
        """Gives back the time lost. Returns the tables whose boards now show a wrong deadline."""
        outdated: list[Table] = []
        for table in tables:
            self._holds[why].discard(table.channel_id)
            since = self._alarms.stopped_since(table.channel_id)
            if since is None or any(table.channel_id in held for held in self._holds.values()):
                continue
            stagger = 0.0
            if since <= table.activity.changed_at or abs(self.now() - since) > _RETRY_SECONDS:
                stagger = len(outdated) * _STAGGER_SECONDS
                outdated.append(table)
            self._give_back_lost_time(table.channel_id, stagger)
            self._alarms.clear(table.channel_id)
            self._keep(self._live[table.channel_id])
        return outdated

    def _give_back_lost_time(self, channel_id: int, extra: float = 0) -> None:
        """Before any change: taps can arrive ahead of the news that Discord is back."""
        if lost := self._alarms.take_lost_time(channel_id) + extra:
            self._live[channel_id] = clock.delayed(self._live[channel_id], lost)

    async def allowances(self, guild_id: int, user_ids: Collection[int]) -> dict[int, Allowance]:
        """Leaves out anyone who plays for points, or was forgotten tonight."""
        now = self.now()
        asked = [each for each in user_ids if limits.dry_until(self.forgotten, each) <= now]
        if not asked:
            return {}
        return await limits.allowances(self.db, guild_id, asked, now, self.steady.jumped())

    async def _settle(self, before: Table, draft: Draft) -> None:
        """Reads what the draft's consequences depend on, works them out and commits it all."""
        guild_id, draft.clock_jumped = before.guild_id, self.steady.jumped()
        drinkers, earners = settling.drinkers(draft), crediting.earners(draft)
        if arrivals := settling.arrivals(before, draft.table):
            settling.tell_of_breaks(draft, await self.allowances(guild_id, arrivals))
        async with AsyncExitStack() as locks:
            # Two tables must not both spend one person's allowance, or give them one badge.
            for user_id in sorted(drinkers | earners):
                await locks.enter_async_context(self.lock("person", user_id))
            allowances = await self.allowances(guild_id, drinkers)
            draft.badges_held = await badges.held(self.db, guild_id, earners)
            if (match := draft.table.match) and _goes_on_with_a_match(before, draft):
                which = guild_id, before.id, match.first_game
                draft.night_is_over = await nights.is_in_a_past_night(self.db, *which, draft.now)
            await self._commit(before, draft, allowances)

    async def _commit(self, before: Table, draft: Draft, allowances: dict[int, Allowance]) -> None:
        settling.settle(draft, allowances)
        if draft.writes or draft.table != before:
            draft.table.activity.changed_at = draft.now
            apart = history.archive(before, draft.table)
            await self.db.write([*snapshots.update(draft.table), *apart, *draft.writes])

    def _announce(self, change: Change) -> Change:
        then, play = change.before.play if change.before else None, change.after.play
        if then and play and play.moves is not then.moves:
            self.last_move_at = change.after.activity.changed_at
        self._keep(change.after)
        self.on_change(change)
        return change

    def _keep(self, table: Table) -> None:
        channel_id, now = table.channel_id, self.now()
        if table.phase is Phase.CLOSED:
            log.info("Table %d closed: %s", table.id, table.closed)
            del self._live[channel_id]
            self._alarms.clear(channel_id)
            for held in self._holds.values():
                held.discard(channel_id)
            return
        self._live[channel_id] = table
        if (since := self._alarms.stopped_since(channel_id)) is not None:
            self._alarms.stop(channel_id, max(since, table.activity.changed_at))
        else:
            self._alarms.set(channel_id, clock.next_alarm(table) - now)

    async def _tick(self, channel_id: int) -> None:
        try:
            with suppress(NoTable):
                await self.act(channel_id, None, clock.tick)
            return
        except StorageError as error:
            log.warning("A timer in channel %d is on hold. %s", channel_id, error)
            # People's moves are being refused too, so this must not cost anyone their turn.
            if table := self.at(channel_id):
                lost = self.now() - table.activity.changed_at + _RETRY_SECONDS
                self._live[channel_id] = clock.delayed(table, lost)
        except Exception:
            log.exception("A timer failed in channel %d", channel_id)
        if self.at(channel_id) and self._alarms.stopped_since(channel_id) is None:
            self._alarms.set(channel_id, _RETRY_SECONDS)


def _goes_on_with_a_match(before: Table, draft: Draft) -> bool:
    """Whether a hole other than its first has just been dealt, or has just ended."""
    match = draft.table.match
    is_dealt = draft.table.so_far.games_dealt > before.so_far.games_dealt
    return match is not None and bool(match.scores) and (is_dealt or draft.game_ended)


def _require_replaceable(table: Table, actor: Actor, now: float, *, agreed: bool) -> None:
    """A table between games gives way, unless that would wipe a live scorecard."""
    in_charge = actor.id == table.host or actor.is_moderator
    if table.phase in Phase.RESULT:
        if table.phase is Phase.OVER or now - table.activity.active_at >= clock.LOBBY_IDLE_SECONDS:
            return
        if in_charge and agreed:
            return
        if in_charge and table.phase is Phase.COUNTING:
            raise MatchUnderWay(N_("The count is still on. End it, and open a new table?"))
        if in_charge:
            raise MatchUnderWay(N_("A match is under way here. End it, and open a new table?"))
    if table.host == actor.id:
        raise Refusal(
            "This channel already has a table, and it's yours. `/table show` finds it;"
            " `/table end` closes it."
        )
    if table.find_seated(actor.id):
        raise Refusal("This channel already has a table, and you're at it. `/table show` finds it.")
    raise Refusal(
        "This channel already has a table. Sit down with `/table join`, or start yours in another"
        " channel or a thread."
    )
