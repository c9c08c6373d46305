"""What one person alone is yet to see. It commits with the change that brought it about."""

from collections.abc import Container

from bot.games.events import Fact, Look
from bot.tables.draft import Draft
from bot.tables.model import Notice
from bot.tables.play import OwedLook

KICKED, SEATED = "seat.kicked", "seat.taken"
OUT_OF_LINE = "seat.out_of_line"
NO_LONGER_HOST = "host.lost"
WAS_AWAY, CAME_LAST = "seat.lost_while_away", "seat.lost_by_place"


def owe_look(draft: Draft, look: Look) -> None:
    play, player = draft.play, draft.table.at(look.seat)
    if player.is_person and not player.gone:
        own = (booking for booking in draft.booked if booking.seat == look.seat)
        paid = None if draft.game_ended else next(own, None)
        play.looks += (OwedLook(look.seat, look.card, look.what, len(play.moves), paid),)


def tell(draft: Draft, user_id: int, what: Fact) -> None:
    """It takes the place of an earlier notice on that subject: the first word of its key."""
    withdraw(draft, user_id, what.key.partition(".")[0])
    notice = Notice(user_id, draft.table.language_of(user_id), what, draft.now)
    draft.table.notices += (notice,)


def withdraw(draft: Draft, user_id: int, subject: str = "") -> None:
    draft.table.notices = tuple(
        notice
        for notice in draft.table.notices
        if notice.user_id != user_id or not notice.what.key.startswith(subject)
    )


def clear(draft: Draft, seen: Container[OwedLook | Notice]) -> None:
    table = draft.table
    table.notices = tuple(notice for notice in table.notices if notice not in seen)
    if table.play:
        table.play.looks = tuple(look for look in table.play.looks if look not in seen)
