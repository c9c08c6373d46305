"""Those who wait for a seat take one before the next deal."""

from dataclasses import replace

from bot.games.contract import MAX_PLAYERS
from bot.games.events import Fact
from bot.tables.changes import inbox, seating
from bot.tables.draft import Draft


def take_seats(draft: Draft, *, is_new_match: bool) -> None:
    """Free seats first. Before a new match, then the computers', the absent's and the losers'."""
    table = draft.table
    last_placed = (table.find_seated(each) for each in table.last_placed if each != table.host)
    giving_way = []
    if is_new_match:
        giving_way += [player for player in reversed(table.seated) if not player.is_person]
        giving_way += [player for player in table.seated if player.on_autopilot]
        giving_way += [player for player in last_placed if player and not player.on_autopilot]
    for newcomer in table.line:
        if len(table.seated) >= MAX_PLAYERS:
            if not giving_way:
                return
            leaver = giving_way.pop(0)
            if leaver.is_person:
                why = inbox.WAS_AWAY if leaver.on_autopilot else inbox.CAME_LAST
                inbox.tell(draft, leaver.id, Fact(why))
            if leaver.is_person and not leaver.on_autopilot:
                table.line += (replace(leaver, misses=0),)
            seating.vacate(draft, leaver)
        seating.sit(table, newcomer)
        inbox.tell(draft, newcomer.id, Fact(inbox.SEATED))
