"""Anyone who is watching picks the winner of a hand, hole or game. It is no move, and is free."""

from dataclasses import replace

from bot.drinks import badges, people, results
from bot.games.contract import Contest
from bot.games.events import Feat, Refusal, ref
from bot.languages import _
from bot.tables.changes import crediting
from bot.tables.draft import Draft
from bot.tables.model import Actor, Phase, Table
from bot.tables.play import NO_CONTEST, Backer, Play
from bot.tables.result import result_of


def contest_at(table: Table) -> Contest | None:
    if table.play and table.game.contest and table.phase in Phase.UNDER_WAY:
        return table.game.contest(table.play.state)
    return None


def may_pick(table: Table, user_id: int) -> bool:
    contest = contest_at(table)
    if not (table.play and contest and contest.is_open):
        return False
    return table.play.seat_of(user_id) not in contest.sides.values() and (
        picked_by(table, user_id) is None
    )


def picked_by(table: Table, user_id: int) -> int | None:
    """The seat that they have picked in the contest under way."""
    if table.play and (contest := contest_at(table)):
        for backer in table.play.backers:
            if (backer.user_id, backer.contest) == (user_id, contest.number):
                return backer.seat
    return None


def back(draft: Draft, actor: Actor, side: str) -> None:
    table, contest = draft.table, _require_contest(draft.table)
    play = draft.play
    if play.seat_of(actor.id) in contest.sides.values():
        raise Refusal("You're playing in this one. Picking the winner is for those who watch.")
    if (seat := picked_by(table, actor.id)) is not None:
        raise Refusal(_("You've picked {name} already.", name=ref(seat)))
    if not contest.is_open:
        raise Refusal("It's too late to pick this winner. Try again after the next deal.")
    if side not in contest.sides:
        raise Refusal("Pick one of the players on the list.")
    known = next((backer for backer in play.backers if backer.user_id == actor.id), None)
    call = Backer(
        actor.id, actor.name, contest.number, contest.sides[side], known.right if known else 0
    )
    play.backers = (*(backer for backer in play.backers if backer is not known), call)
    if not (known or table.find(actor.id)):
        draft.writes.append(people.named(table.guild_id, actor.id, actor.name))


def back_seat(draft: Draft, actor: Actor, seat: int) -> None:
    sides = {seat: side for side, seat in _require_contest(draft.table).sides.items()}
    back(draft, actor, sides.get(seat, ""))


def decide(draft: Draft) -> None:
    """Once something has been won, those who picked its winner are credited."""
    play, winners = draft.play, draft.winners
    if not (winners and play.backers):
        return
    if draft.table.game.is_won_whole:  # The best score need not be that of someone who may win.
        winners = [each.seat for each in result_of(draft.table).winners if each.seat is not None]
    play.backers = tuple(_judged(backer, winners) for backer in play.backers)
    for backer in (each for each in play.backers if each.was_right):
        crediting.add_to_stats(draft, backer.user_id, results.RIGHT_CALLS)
        seat = play.seat_of(backer.user_id)
        if seat is not None and backer.right >= badges.TIPSTER_CALLS:
            crediting.credit(draft, Feat(seat, badges.TIPSTER.key))


def carried_over(play: Play) -> tuple[Backer, ...]:
    """Right picks add up over the holes of a match."""
    return tuple(_between_contests(backer) for backer in play.backers if backer.right)


def _require_contest(table: Table) -> Contest:
    contest = contest_at(table)
    if contest is None:
        raise Refusal("There is no winner to pick just now. Wait for the next deal.")
    return contest


def _judged(backer: Backer, winners: list[int]) -> Backer:
    if backer.was_right is not None or backer.contest == NO_CONTEST:
        return _between_contests(backer)
    if backer.seat in winners:
        return replace(backer, right=backer.right + 1, was_right=True)
    return replace(backer, was_right=False)


def _between_contests(backer: Backer) -> Backer:
    return replace(backer, contest=NO_CONTEST, was_right=None)
