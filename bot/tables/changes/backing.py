"""Anyone in the channel backs one side of a hand. It is no move, and costs nothing."""

from dataclasses import replace

from bot.drinks import badges, people, results
from bot.games.contract import Contest
from bot.games.events import Feat, Refusal, ref
from bot.languages import _
from bot.tables.changes import crediting
from bot.tables.draft import Draft
from bot.tables.model import Actor, Phase, Table
from bot.tables.play import Backer


def contest_at(table: Table) -> Contest | None:
    if table.play and table.game.contest and table.phase in Phase.UNDER_WAY:
        return table.game.contest(table.play.state)
    return None


def back(draft: Draft, actor: Actor, side: str) -> None:
    table, contest = draft.table, contest_at(draft.table)
    if contest is None:
        raise Refusal("There is no hand to back just now. Wait for the next deal.")
    play = draft.play
    if play.seat_of(actor.id) in contest.sides.values():
        raise Refusal("You're in this hand. Backing is for those who watch it.")
    known = next((backer for backer in play.backers if backer.user_id == actor.id), None)
    if known and known.contest == contest.number:
        raise Refusal(_("You've backed {name} in this hand.", name=ref(known.seat)))
    if not contest.is_open or side not in contest.sides:
        raise Refusal("Backing has closed for that hand. Try the next one.")
    call = Backer(
        actor.id, actor.name, contest.number, contest.sides[side], known.right if known else 0
    )
    play.backers = (*(backer for backer in play.backers if backer is not known), call)
    if not (known or table.find(actor.id)):
        draft.writes.append(people.named(table.guild_id, actor.id, actor.name))


def decide(draft: Draft) -> None:
    """Once a hand has been won, its backers are told apart, and those who were right credited."""
    if not draft.winners:
        return
    play = draft.play
    play.backers = tuple(_judged(backer, draft.winners) for backer in play.backers)
    for backer in (each for each in play.backers if each.was_right):
        seat = play.seat_of(backer.user_id)
        if seat is None:
            crediting.add_to_stats(draft, backer.user_id, results.RIGHT_CALLS)
            continue
        crediting.credit(draft, Feat(seat, results.RIGHT_CALLS))
        if backer.right >= badges.TIPSTER_CALLS:
            crediting.credit(draft, Feat(seat, badges.TIPSTER.key))


def _judged(backer: Backer, winners: list[int]) -> Backer:
    if backer.was_right is not None or backer.contest < 0:  # Their call was for an earlier hand.
        return replace(backer, contest=-1, was_right=None)
    if backer.seat in winners:
        return replace(backer, right=backer.right + 1, was_right=True)
    return replace(backer, was_right=False)
