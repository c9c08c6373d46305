"""Who sits at a table, and who hosts it."""

from dataclasses import replace

from bot.drinks import people
from bot.drinks.ledger import WALKOUTS
from bot.games.contract import JOIN, LEAVE, MAX_PLAYERS
from bot.games.events import Feat, Move, Refusal, Told, ref
from bot.tables.draft import Draft
from bot.tables.excusing import excuse_from_count
from bot.tables.model import FORMER_PLAYER, Actor, Player, Table

COMPUTER_NAMES = (
    *("Putter", "Wedge", "Mulligan", "Birdie", "Bogey"),
    *("Divot", "Bunker", "Caddie", "Driver"),
)
HOST_PATIENCE_SECONDS = 10 * 60
_HOST_CHECK_IN_SECONDS = 60


class SeatIsBound(Refusal):
    """The game does not let this seat leave yet. The person still may, by walking out."""


def require_seated(table: Table, actor: Actor) -> Player:
    player = table.find(actor.id)
    if player is None or player.gone:
        raise Refusal("You're not at this table. Tap **Join**, or use `/table join`.")
    return player


def require_host(draft: Draft, actor: Actor) -> None:
    table = draft.table
    if actor.id == table.host or actor.is_moderator:
        return
    # Only a turn timer notices an absent host, and none runs in a lobby or a pause.
    host_is_absent = table.deadline is None and (
        draft.now - table.host_active_at >= HOST_PATIENCE_SECONDS
    )
    if not host_is_absent or all(player.id != actor.id for player in table.seated):
        raise Refusal("That's for the host, or a member with Manage Messages. Ask one of them.")
    _make_host(draft, actor.id)


def is_unaccounted_for(table: Table, player_id: int, now: float) -> bool:
    """Whether a tap by this person is worth a commit just for showing that they are there."""
    player = table.find(player_id)
    quiet_host = player_id == table.host and now - table.host_active_at > _HOST_CHECK_IN_SECONDS
    return player is not None and (player.misses > 0 or (quiet_host and table.deadline is None))


def come_back(draft: Draft, actor: Actor) -> None:
    """Any tap shows that a person is there."""
    table = draft.table
    player = table.find(actor.id)
    if player is None or player.gone:
        return
    table.active_at = draft.now
    if actor.id == table.host:
        table.host_active_at = draft.now
    if player.on_autopilot and table.turn is not None and table.at(table.turn) == player:
        draft.restart_clock()
    if player.name != actor.name:
        draft.writes.append(people.seated(table.guild_id, actor.id, actor.name))
    if player.misses or player.name != actor.name:
        table.put(replace(player, misses=0, name=actor.name))


def join(draft: Draft, actor: Actor) -> None:
    table = draft.table
    known = table.find(actor.id)
    if known and not known.gone:
        raise Refusal("You're already at this table. `/table show` brings the board down.")
    seat = draft.play.seat_of(actor.id) if table.turn is not None else None
    reclaims = seat is not None and Move(seat, LEAVE) not in draft.play.moves
    if len(table.seated) >= MAX_PLAYERS:
        computers = [player for player in table.seated if not player.is_person]
        if not computers or table.turn is not None:
            raise Refusal("All ten seats are taken. Join when one comes free.")
        _vacate(draft, computers[-1])
    player = Player(actor.id, actor.name)
    if known:
        table.put(player)
    else:
        table.players += (player,)
    draft.writes.append(people.seated(table.guild_id, actor.id, actor.name))
    if seat is not None and reclaims:
        draft.events.append(Told(f"{ref(seat)} is back"))
        if seat == table.turn:
            draft.restart_clock()
    elif table.turn is not None and table.game.seats_latecomers:
        _free_a_seat(draft)
        draft.play.seating += (actor.id,)
        # The name goes into the record when it is handed out.
        draft.apply(Move(len(draft.play.seating) - 1, JOIN, ""))


def announce_return(draft: Draft, actor: Actor) -> None:
    """Nothing more is needed: every action ends with `come_back`."""
    require_seated(draft.table, actor)


def invite_computer(draft: Draft, actor: Actor) -> None:
    require_seated(draft.table, actor)
    add_computer(draft)


def add_computer(draft: Draft) -> None:
    table = draft.table
    if table.turn is not None:
        raise Refusal("A computer can sit down once this game is over.")
    if len(table.seated) >= MAX_PLAYERS:
        raise Refusal("All ten seats are taken.")
    taken = {player.name for player in table.seated if not player.is_person}
    name = next(name for name in COMPUTER_NAMES if name not in taken)
    table.players += (Player(_unused_id(table), name),)


def leave(draft: Draft, actor: Actor, *, walk_out: bool = False) -> None:
    player = require_seated(draft.table, actor)
    refusal = _leave_game(draft, player)
    if refusal:
        if not walk_out:
            raise SeatIsBound(refusal)
        seat = draft.play.seat_of(player.id)
        assert seat is not None
        draft.events += [Feat(seat, WALKOUTS), Told(f"The computer took over from {ref(seat)}")]
    _vacate(draft, player)


def kick(draft: Draft, actor: Actor, player_id: int) -> None:
    require_host(draft, actor)
    if player_id == actor.id:
        raise Refusal("To go yourself, use `/table leave`.")
    player = draft.table.find(player_id)
    if player is None or player.gone:
        raise Refusal("They're not at this table. Choose someone who is.")
    _leave_game(draft, player)
    _vacate(draft, player)


def forget(draft: Draft, user_id: int) -> None:
    """Leaves the seat and its cards in play, with nothing that says whose they were."""
    table = draft.table
    if table.find(user_id) is None:
        return
    excuse_from_count(draft, user_id)
    former = Player(_unused_id(table), FORMER_PLAYER, gone=True)

    def renumbered(player_id: int) -> int:
        return former.id if player_id == user_id else player_id

    table.players = tuple(former if player.id == user_id else player for player in table.players)
    table.host = renumbered(table.host)
    table.scores = tuple(
        {renumbered(player_id): score for player_id, score in hole.items()} for hole in table.scores
    )
    if table.play:
        table.play.seating = tuple(map(renumbered, table.play.seating))
    else:
        _vacate(draft, former)


def keep_order(draft: Draft) -> None:
    """After any change: pass the host role on, and pause or close a table with nobody at it."""
    table = draft.table
    remaining = [player for player in table.seated if player.is_person]
    if not remaining:
        table.closed = table.closed or "Everyone left."
        return
    candidates = [player for player in remaining if not player.on_autopilot] or remaining
    if all(player.id != table.host for player in candidates):
        _make_host(draft, candidates[0].id)
    if table.turn is None:
        table.pause = None
    elif all(player.on_autopilot for player in remaining):
        table.pause = table.pause or "away"
    elif table.pause == "away":
        table.pause = None
        draft.restart_clock()


def _make_host(draft: Draft, player_id: int) -> None:
    draft.table.host, draft.table.host_active_at = player_id, draft.now


def _leave_game(draft: Draft, player: Player) -> Refusal | None:
    """Makes the game's own leaving move, where it has one. Returns its refusal, if any."""
    table = draft.table
    if table.turn is None or not table.game.seats_latecomers:
        return None
    seat = draft.play.seat_of(player.id)
    try:
        if seat is not None:
            draft.apply(Move(seat, LEAVE))
    except Refusal as refusal:
        return refusal
    return None


def _free_a_seat(draft: Draft) -> None:
    """In a full game, a seat that the computer holds for someone who left goes, if it may."""
    play = draft.play
    if len(play.seating) - sum(move.verb == LEAVE for move in play.moves) < MAX_PLAYERS:
        return
    for player in draft.table.players:
        if player.gone and _leave_game(draft, player) is None:
            return


def _vacate(draft: Draft, player: Player) -> None:
    table = draft.table
    excuse_from_count(draft, player.id)
    has_cards = table.play is not None and player.id in table.play.seating
    if has_cards or any(player.id in hole for hole in table.scores):
        table.put(replace(player, gone=True, misses=0))
    else:
        table.players = tuple(other for other in table.players if other.id != player.id)


def _unused_id(table: Table) -> int:
    return min(0, *(player.id for player in table.players)) - 1
