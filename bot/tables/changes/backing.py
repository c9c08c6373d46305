"""Watchers back one side of a hand. It is no move: it costs nothing and holds up nothing."""

from dataclasses import replace

from bot.drinks.results import RIGHT_CALLS
from bot.games.contract import Contest
from bot.games.events import Feat, Refusal, ref
from bot.languages import _
from bot.tables.changes.presence import require_seated
from bot.tables.draft import Draft
from bot.tables.model import Actor, Backing, Phase, Table


def contest_at(table: Table) -> Contest | None:
    if table.play and table.game.contest and table.phase in Phase.UNDER_WAY:
        return table.game.contest(table.play.state)
    return None


def calls_in(table: Table) -> dict[int, int]:
    """By seat, the seat that it backs in the hand under way."""
    contest = contest_at(table)
    if table.play and contest and table.play.backing.contest == contest.number:
        return table.play.backing.calls
    return {}


def back(draft: Draft, actor: Actor, side: str) -> None:
    table = draft.table
    require_seated(table, actor)
    contest = contest_at(table)
    if contest is None:
        raise Refusal("There is no hand to back just now. Wait for the next deal.")
    seat, calls = draft.play.seat_of(actor.id), calls_in(table)
    if seat is None or seat in contest.sides.values():
        raise Refusal("You're in this hand. Backing is for those who watch it.")
    # Someone who left and joined again has two seats, and one call.
    seat = draft.play.seating.index(actor.id)
    if seat in calls:
        raise Refusal(_("You've backed {name} in this hand.", name=ref(calls[seat])))
    if not contest.is_open or side not in contest.sides:
        raise Refusal("Backing has closed for that hand. Try the next one.")
    calls = calls | {seat: contest.sides[side]}
    draft.play.backing = replace(draft.play.backing, contest=contest.number, calls=calls)


def decide(draft: Draft, winner: int) -> list[Feat]:
    backing = draft.play.backing
    called_it = tuple(
        seat
        for seat, backed in backing.calls.items()
        if backed == winner and not draft.table.at(seat).gone
    )
    right = backing.right | {seat: backing.right.get(seat, 0) + 1 for seat in called_it}
    draft.play.backing = Backing(called_it=called_it, right=right)
    return [Feat(seat, RIGHT_CALLS) for seat in called_it]
