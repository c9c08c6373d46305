"""The rest of the tour: rare moments, and a party of sixteen seen by its last guest."""

from bot.games.cards import system_shuffle
from bot.tables.model import Phase

GUESTS = ("Gus", "Hal", "Ivy", "Jon", "Kit", "Lou", "Max", "Ned", "Oda", "Pia")


async def rare_moments(tour):
    club, me, stop = tour.club, tour.me, tour.stop
    friends = tour.seats[1:3]
    await club.slash(me, "table end")
    await club.wait(7 * 3600)
    await club.slash(me, "drinks limit", sips=48)
    await club.slash(me, "golf start", holes=2)
    for friend in tour.seats[1:]:
        await club.tap(friend, "Join")
    await stop("golf-lobby-next-night")
    await club.slash(me, "table shuffle", word="banana")
    await stop("notice-word")
    await club.tap(me, "Begin")
    for _hole in range(2):
        await club.finish_hole(*tour.seats)
        await club.tap(me, "End count")
        await tour.close_private()
        await stop("golf-count-skipped")
        await club.slash(me, "table next")
    seeded, club.room.tables.shuffle = club.room.tables.shuffle, system_shuffle  # That has proofs.
    await club.slash(me, "table shuffle", word="banana")
    await club.tap(me, "Rematch")
    for _hole in range(2):
        await club.finish_hole(*tour.seats)
        await club.slash(me, "table next")
    club.room.tables.shuffle = seeded
    await club.slash(me, "table fair")
    await stop("long-fair-match", page=True)
    await club.slash(me, "drinks stats", member=friends[0])
    await stop("stats-of-a-friend", page=True)
    await club.slash(me, "table end")

    club.rows("DELETE FROM ledger")
    await club.start("braindamage", *friends)
    await club.tap(me, "Join")
    await stop("brain-damage-latecomer")
    await club.tap(me, "More")
    await club.tap(me, "Close")
    for verb, is_due in (("lay", range(7, 13)), ("deal", range(7))):
        while (state := club.table.play.state).duel or len(state.deal.deck) not in is_due:
            await tour.someone_moves()
        await club.move(tour.up, verb)
        await tour.close_private()
        await stop(f"brain-damage-wrong-{verb}")
    while club.table.play.state.duel or club.table.play.state.deal.hands < 3:
        await tour.someone_moves()
        if club.table.play.state.deal.hands and not club.table.play.state.duel:
            await tour.close_private()
            await stop("brain-damage-penalty-deck")
    await club.slash(friends[0], "table end")


async def party_of_sixteen(tour):
    club, me, stop = tour.club, tour.me, tour.stop
    others = [*tour.seats[1:], *map(club.member, GUESTS)]
    seated, host = others[:10], others[0]
    await club.start("golf", *seated, counts_per_sip=None)
    for guest in (*others[10:], me):
        await club.tap(guest, "Join")
    await stop("party-in-line")
    await club.select(me, "side", 3)
    for seat, guest in enumerate(others[10:], 1):
        await club.slash(guest, "table pick", seat=seat)
    await stop("party-picked")
    for hole in (1, 2):
        await club.finish_hole(*seated)
        if club.table.phase is Phase.COUNTING:
            await club.tap(host, "End count")
        await tour.close_private()
        await stop(f"party-hole-{hole}")
        await club.tap(host, "Next hole")
    await stop("party-seated")
    await club.tap(
        next(each for each in seated if club.table.place_in_line(each.id)), "Second table"
    )
    await stop("party-second-table", page=True)
