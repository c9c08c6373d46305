"""Who is really there: going away, coming back, and who hosts meanwhile."""

from dataclasses import replace

from bot.drinks import people
from bot.games.events import Fact, Refusal
from bot.languages import N_
from bot.tables.changes import inbox
from bot.tables.draft import Draft
from bot.tables.model import Actor, Phase, Player, Table

HOST_PATIENCE_SECONDS = 10 * 60
HOST_ONLY = N_("That's for the host, or a member with Manage Messages. Ask one of them.")
_HOST_CHECK_IN_SECONDS = 60


class NotSeated(Refusal):
    """They are offered a seat."""


def require_seated(table: Table, actor: Actor) -> Player:
    player = table.find_seated(actor.id)
    if player is None:
        raise NotSeated
    return player


def may_host(table: Table, actor: Actor, now: float) -> bool:
    if actor.id == table.host or actor.is_moderator:
        return True
    # In play a quiet host may only be waiting, and an absent one is found out on their turn.
    quiet = now - max(table.activity.host_active_at, table.clock.since)
    host_is_absent = table.phase is not Phase.PLAYING and quiet >= HOST_PATIENCE_SECONDS
    return host_is_absent and table.find_seated(actor.id) is not None


def require_host(draft: Draft, actor: Actor) -> None:
    if not may_host(draft.table, actor, draft.now):
        raise Refusal(HOST_ONLY)
    if actor.id != draft.table.host and not actor.is_moderator:
        _make_host(draft, actor.id)


def is_unaccounted_for(table: Table, player_id: int, now: float) -> bool:
    """Whether a tap by this person is worth a commit just for showing that they are there."""
    player = table.find(player_id)
    quiet_host = (
        player_id == table.host and now - table.activity.host_active_at > _HOST_CHECK_IN_SECONDS
    )
    awaited = quiet_host and table.phase is not Phase.PLAYING
    return player is not None and (player.misses > 0 or awaited)


def come_back(draft: Draft, actor: Actor) -> None:
    """Any tap shows that a person is there."""
    table = draft.table
    player = table.find_seated(actor.id)
    if player is None:
        return
    table.activity.active_at = draft.now
    if actor.id == table.host:
        table.activity.host_active_at = draft.now
    if player.on_autopilot and table.waits_only_for(player):
        draft.restart_clock()
    if player.name != actor.name:
        draft.writes.append(people.seated(table.guild_id, actor.id, actor.name))
    if player.misses or (player.name, player.language) != (actor.name, actor.language):
        table.put(replace(player, misses=0, name=actor.name, language=actor.language))


def keep_order(draft: Draft) -> None:
    """After any change: pass the host role on, and pause or close a table with nobody at it."""
    table = draft.table
    remaining = [player for player in table.seated if player.is_person]
    if not remaining:
        table.closed = table.closed or "deserted"
        return
    candidates = [player for player in remaining if not player.on_autopilot] or remaining
    if all(player.id != table.host for player in candidates):
        _make_host(draft, candidates[0].id)
    if table.phase not in Phase.UNDER_WAY:
        table.pause = None
    elif all(player.on_autopilot and not player.leaving for player in remaining):
        # Whoever is leaving waits for the hand to end, so it must be played out.
        table.pause = table.pause or "away"
    elif table.pause == "away":
        table.pause = None
        draft.restart_clock()


def _make_host(draft: Draft, player_id: int) -> None:
    if draft.table.find_seated(draft.table.host):
        inbox.tell(draft, draft.table.host, Fact(inbox.NO_LONGER_HOST))
    inbox.withdraw(draft, player_id, "host")
    draft.table.host, draft.table.activity.host_active_at = player_id, draft.now
