"""Those who wait for a seat, and how they come by one."""

from dataclasses import replace

from bot.games.contract import MAX_PLAYERS
from bot.games.events import Fact, Refusal
from bot.tables.changes import inbox, seating
from bot.tables.draft import Draft
from bot.tables.model import Actor, Phase, Player, Table
from bot.tables.play import Match
from bot.tables.stored import records

_HOLES_BETWEEN_CHANGES = 3


def before_a_deal(draft: Draft, going_on: Match | None) -> None:
    """A match with no set length might never end, so people give way at every third hole too."""
    if going_on is None:
        people_give_way = True
    else:
        next_hole = len(going_on.scores) + 1
        people_give_way = not going_on.holes and next_hole % _HOLES_BETWEEN_CHANGES == 0
    _take_seats(draft, people_give_way=people_give_way)
    draft.table.line = tuple(replace(player, gave_way=False) for player in draft.table.line)


def keep_moving(draft: Draft) -> None:
    """After any change. A lobby shows the seats as they will be dealt."""
    table = draft.table
    if table.closed or not table.line:
        return
    if not any(player.is_person for player in table.seated):
        _hand_over(draft)
    if table.phase is Phase.LOBBY:
        _take_seats(draft, people_give_way=True)


def require_place(table: Table, actor: Actor) -> None:
    if table.place_in_line(actor.id) is None:
        raise Refusal(
            "A second table is for those in line, and you're not in it. If someone has just opened"
            " one for you, its link is in this channel."
        )


def leave_together(draft: Draft, actor: Actor) -> tuple[Player, ...]:
    """Takes a table's worth out of the line: whoever asked, and then those who waited longest."""
    table = draft.table
    require_place(table, actor)
    leaving = sorted(table.line, key=lambda player: player.id != actor.id)[:MAX_PLAYERS]
    table.line = tuple(player for player in table.line if player not in leaving)
    for player in leaving:
        inbox.withdraw(draft, player.id, "seat")
    return tuple(replace(player, gave_way=False) for player in leaving)


def _hand_over(draft: Draft) -> None:
    """The last person has left, so the table goes to the line."""
    table = draft.table
    if table.phase in Phase.UNDER_WAY:
        draft.writes += records.save(table, draft.now)
    table.go_back_to_lobby()
    draft.restart_clock()


def _take_seats(draft: Draft, *, people_give_way: bool) -> None:
    table = draft.table
    for newcomer in table.line:
        if len(table.seated) >= MAX_PLAYERS:
            leaver = _who_gives_way(table, newcomer, people_give_way=people_give_way)
            if leaver is None:
                continue
            _give_way(draft, leaver)
        seating.sit(table, replace(newcomer, gave_way=False))
        inbox.tell(draft, newcomer.id, Fact(inbox.SEATED))
        table.last_placed = tuple(each for each in table.last_placed if each != newcomer.id)


def _who_gives_way(table: Table, newcomer: Player, *, people_give_way: bool) -> Player | None:
    """A computer, then someone on autopilot, then the last-placed other than the host."""
    in_order = [player for player in reversed(table.seated) if not player.is_person]
    if people_give_way:
        in_order += [player for player in table.seated if player.on_autopilot]
    if people_give_way and not newcomer.gave_way:
        last_placed = (table.find_seated(each) for each in table.last_placed if each != table.host)
        in_order += filter(None, last_placed)
    return in_order[0] if in_order else None


def _give_way(draft: Draft, leaver: Player) -> None:
    if leaver.on_autopilot:
        inbox.tell(draft, leaver.id, Fact(inbox.WAS_AWAY))
    elif leaver.is_person:
        inbox.tell(draft, leaver.id, Fact(inbox.CAME_LAST))
        draft.table.line += (replace(leaver, misses=0, gave_way=True),)
    seating.vacate(draft, leaver)
