"""Who sits at a table: joining, leaving, and handing a seat to the computer."""

from dataclasses import replace

from bot.drinks import ledger, people
from bot.games.contract import JOIN, LEAVE, MAX_PLAYERS
from bot.games.events import Move, NotYet, Refusal, Told, fact
from bot.tables.changes import crediting, inbox
from bot.tables.changes.excusing import excuse_from_count
from bot.tables.changes.presence import come_back, require_host, require_seated
from bot.tables.draft import Draft
from bot.tables.model import FORMER_PLAYER, MISSES_TO_AUTOPILOT, Actor, Phase, Player, Table
from bot.tables.play import Play

COMPUTER_NAMES = (
    *("Putter", "Wedge", "Mulligan", "Birdie", "Bogey"),
    *("Divot", "Bunker", "Caddie", "Driver"),
)
LONGEST_LINE = 20


class SeatIsBound(Refusal):
    """The game does not let this seat leave yet. The person still may, by walking out."""


def join(draft: Draft, actor: Actor, user_hash: str) -> None:
    table = draft.table
    known = table.find(actor.id)
    if known and known.leaving:
        table.put(replace(known, leaving=False))
        return
    if known and not known.gone:
        raise Refusal("You're already at this table. `/table show` brings the board down.")
    under_way = table.phase in Phase.UNDER_WAY
    player = Player(actor.id, actor.name, language=actor.language)
    seat = draft.play.seat_of(actor.id) if under_way else None
    draft.writes.append(people.seated(table.guild_id, actor.id, actor.name))
    inbox.withdraw(draft, actor.id, "seat")
    computers = [each for each in table.seated if not (each.is_person or under_way)]
    if (table.line and seat is None) or (len(table.seated) >= MAX_PLAYERS and not computers):
        _get_in_line(table, player)
        return
    if len(table.seated) >= MAX_PLAYERS:
        vacate(draft, computers[-1])
    sit(table, player)
    come_back(draft, actor)
    if seat is not None:
        _reclaim(draft, seat)
    elif under_way and table.game.seats_latecomers and _is_new(draft.play, actor.id, user_hash):
        _free_a_seat(draft)
        draft.play.seating += (actor.id,)
        # The name goes into the record when it is handed out.
        draft.apply(Move(len(draft.play.seating) - 1, JOIN, ""))


def _is_new(play: Play, user_id: int, user_hash: str) -> bool:
    """Whoever has been in this game waits for the next."""
    return user_id not in play.seating and user_hash not in play.forgotten


def sit(table: Table, player: Player) -> None:
    _step_out_of_line(table, player.id)
    if table.find(player.id):
        table.put(player)
    else:
        table.players += (player,)


def _get_in_line(table: Table, player: Player) -> None:
    if table.place_in_line(player.id):
        return
    if len(table.line) >= LONGEST_LINE:
        raise Refusal("The line is full. Open another table in a thread or another channel.")
    table.line += (player,)


def invite_computer(draft: Draft, actor: Actor) -> None:
    require_seated(draft.table, actor)
    add_computer(draft)


def add_computer(draft: Draft) -> None:
    table = draft.table
    if table.phase in Phase.UNDER_WAY:
        raise Refusal("A computer can sit down once this game is over.")
    if len(table.seated) >= MAX_PLAYERS:
        raise Refusal("All ten seats are taken.")
    taken = {player.name for player in table.seated if not player.is_person}
    name = next(name for name in COMPUTER_NAMES if name not in taken)
    table.players += (Player(_unused_id(table), name),)


def go_away(draft: Draft, actor: Actor) -> None:
    _put_on_autopilot(draft, require_seated(draft.table, actor))


def cover(draft: Draft, actor: Actor, step: int | None = None) -> None:
    """`step` comes from the tapped button, which is for one turn only."""
    table = draft.table
    require_seated(table, actor)
    late = [player for player in table.thinking if player.id != actor.id]
    if not table.thinking or step not in (None, draft.play.step):
        raise Refusal("Nobody is being waited for just now. Check the board.")
    if not late:
        raise Refusal("It's your own move. Make it, or use `/table away`.")
    if not table.clock.overdue:
        raise Refusal(
            "Give them a moment. You can hand a seat to the computer 15 seconds after its nudge."
        )
    draft.note_timeout()
    for player in late:
        _put_on_autopilot(draft, player)


def leave(draft: Draft, actor: Actor, *, walk_out: bool = False) -> None:
    if _step_out_of_line(draft.table, actor.id):
        inbox.withdraw(draft, actor.id, "seat")
        return
    player = require_seated(draft.table, actor)
    refusal = _leave_game(draft, player)
    if isinstance(refusal, NotYet):
        draft.table.put(replace(player, leaving=True))
        return
    if refusal:
        if not walk_out:
            raise SeatIsBound(refusal.what)
        _walk_out(draft, player)
    vacate(draft, player)


def let_leavers_go(draft: Draft) -> None:
    for player in draft.table.players:
        if player.leaving and _leave_game(draft, player) is None:
            vacate(draft, player)


def kick(draft: Draft, actor: Actor, player_id: int) -> None:
    require_host(draft, actor)
    if player_id == actor.id:
        raise Refusal("To go yourself, use `/table leave`.")
    if draft.table.place_in_line(player_id):
        inbox.tell(draft, player_id, fact(inbox.OUT_OF_LINE))
        _step_out_of_line(draft.table, player_id)
        return
    player = draft.table.find(player_id)
    if player is None or player.gone:
        raise Refusal("They're not at this table. Choose someone who is.")
    if player.is_person:
        inbox.tell(draft, player.id, fact(inbox.KICKED))
    _leave_game(draft, player)
    vacate(draft, player)


def forget(draft: Draft, user_id: int, user_hash: str) -> None:
    """Leaves the seat and its cards in play, with nothing that says whose they were."""
    table, play = draft.table, draft.table.play
    former = Player(_unused_id(table), FORMER_PLAYER, gone=True)

    def renumbered(player_id: int) -> int:
        return former.id if player_id == user_id else player_id

    inbox.withdraw(draft, user_id)
    _step_out_of_line(table, user_id)
    table.last_placed = tuple(each for each in table.last_placed if each != user_id)
    table.champions = tuple(each for each in table.champions if each != user_id)
    words = tuple(word for word in table.next_deal.words if word.user_id != user_id)
    table.next_deal = replace(table.next_deal, words=words)
    if play and play.proof and play.proof.words and user_id in play.seating + play.word_authors:
        play.proof, play.word_authors = None, ()
    if play:
        play.backers = tuple(backer for backer in play.backers if backer.user_id != user_id)
    if table.find(user_id) is None:
        return
    excuse_from_count(draft, user_id)
    table.players = tuple(former if player.id == user_id else player for player in table.players)
    table.host = renumbered(table.host)
    if match := table.match:
        draft.change_match(
            scores=tuple({renumbered(who): n for who, n in hole.items()} for hole in match.scores),
            merits={renumbered(who): merit for who, merit in match.merits.items()},
        )
    if play and user_id in play.seating:
        play.forgotten += (user_hash or "unknown",)
        play.seating = tuple(map(renumbered, play.seating))
    vacate(draft, former)


def _step_out_of_line(table: Table, user_id: int) -> bool:
    line, table.line = table.line, tuple(each for each in table.line if each.id != user_id)
    return line != table.line


def _put_on_autopilot(draft: Draft, player: Player) -> None:
    excuse_from_count(draft, player.id)
    if draft.table.waits_only_for(player):
        draft.withdraw_nudge()
    draft.table.put(replace(player, misses=MISSES_TO_AUTOPILOT))


def _walk_out(draft: Draft, player: Player) -> None:
    play = draft.play
    seat = play.seat_of(player.id)
    assert seat is not None
    draft.events.append(Told(fact("table.walked_out", seat)))
    if not play.tally(seat).walkout:
        play.mark(seat, walkout="revocable")
        crediting.add_to_stats(draft, player.id, ledger.WALKOUTS)


def _reclaim(draft: Draft, seat: int) -> None:
    table, play = draft.table, draft.play
    draft.events.append(Told(fact("table.back", seat)))
    if table.waits_only_for(table.at(seat)):
        draft.restart_clock()
    if play.tally(seat).walkout == "revocable":
        play.mark(seat, walkout=None)
        which = table.id, play.number
        draft.writes.append(ledger.uncredit(play.seating[seat], ledger.WALKOUTS, which))


def _leave_game(draft: Draft, player: Player) -> Refusal | None:
    """Makes the game's own leaving move, where it has one. Returns its refusal, if any."""
    table = draft.table
    if table.phase not in Phase.UNDER_WAY or not table.game.seats_latecomers:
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
    if len(play.seating) - sum(tally.has_left for tally in play.tallies.values()) < MAX_PLAYERS:
        return
    for player in draft.table.players:
        if player.gone and _leave_game(draft, player) is None:
            return


def vacate(draft: Draft, player: Player) -> None:
    """Whoever the table still names stays among its players: a seat, a score, or the host."""
    table = draft.table
    excuse_from_count(draft, player.id)
    if table.waits_only_for(player):
        draft.withdraw_nudge()
    has_cards = table.play is not None and player.id in table.play.seating
    is_last = all(other == player or not other.is_person for other in table.seated)
    if has_cards or table.has_scored(player.id) or (is_last and player.id == table.host):
        table.put(replace(player, gone=True, misses=0, leaving=False))
    else:
        table.players = tuple(other for other in table.players if other.id != player.id)


def _unused_id(table: Table) -> int:
    return min(0, *(player.id for player in table.players)) - 1
