"""A seeded evening of random taps and commands. SEEDS="0 50" STEPS=400 makes it a long one."""

import csv
import io
import logging
import os
import random
import re

import pytest

from bot.games.cards import card_name
from bot.tables.model import Phase
from bot.tables.result import result_of
from cogs.screens import result_layout
from cogs.screens.cast import PictureCast
from tests.faults.audit import cards_in
from tests.games.adapters import ADAPTERS

SEEDS = range(*map(int, os.environ.get("SEEDS", "0 8").split()))
STEPS = int(os.environ.get("STEPS", "200"))
RARE = {"end": 0.1, "leave": 0.3, "rules": 0.1, "leaderboard": 0.05, "record": 0.2, "standings": 0}
COMMANDS = (
    *("table join",) * 5, *("table leave",) * 2, "table show", "table begin", "table next",
    "table pause", *("table resume",) * 3, "table kick", "table away", "table cover", "drinks pass",
    "drinks sober", "drinks limit", "drinks forget", *("golf call",) * 4, "golf draw", "golf peek",
    "golf card", "golf discard", "braindamage peek", "braindamage lay", "braindamage deal",
    "braindamage hit", "golf start", "table shuffle", "bus play", "bus doubt", "bus cards",
    "table pick", "drinks tips",
)  # fmt: skip
TABLES = (
    ("golf", {"paid_peeks": True, "counts_per_sip": 1}),
    ("golf", {"holes": 2, "caller_doubles": True}),
    ("golf", {"holes": 2, "points_only": True}),
    ("golf", {"must_swap": True, "points_only": True}),
    ("braindamage", {"hands_per_dealer": 1}),
    ("braindamage", {"hands_per_dealer": 2, "points_only": True}),
    ("bus", {"tickets_per_sip": 1}),
    ("bus", {"timer": 0}),
)
NEW_MATCH = {
    "Rematch",
    "table next",
    "golf start",
    "End it and start",
}


class Evening:
    def __init__(self, club, seed):
        self.club, self.seed = club, seed
        self.rng, self.cards = random.Random(seed), random.Random(seed)
        self.people = [club.ann, club.bob, club.cy, club.member("Mod", manage_messages=True)]
        self.changes = []
        self.scorecards = 0
        self.finished = {}
        self.may_restart = True
        self.watch()

    def watch(self):
        tables = self.club.room.tables
        tables.shuffle = lambda deck: tuple(self.cards.sample(list(deck), len(deck)))
        show = tables.on_change
        tables.on_change = lambda change: (self.changes.append(change), show(change))

    async def step(self):
        """Returns the commands typed and the labels tapped."""
        club, rng = self.club, self.rng
        who, table, roll = rng.choice(self.people), club.table, rng.random()
        if table and table.phase is Phase.LOBBY and roll > 0.5:
            await club.slash(self.people[3], "table begin")
            return []
        if table is None:
            game, options = TABLES[self.seed % len(TABLES)]
            await club.slash(who, f"{game} start", computers=rng.choice((0, 0, 1)), **options)
            for guest in rng.sample(self.people, 3):
                await club.slash(guest, "table join")
            await club.slash(who, "table begin")
            return ["golf start"]
        if roll < 0.01 and self.may_restart:
            await club.restart(rng.choice((0, 200)))
            self.watch()
        elif roll < 0.025:
            for person in rng.sample(self.people[:3], 3):
                await club.slash(person, "table leave")
            await club.slash(self.people[3], "table leave")
        elif roll < 0.1 and table.awaited:
            await club.slash(who, "golf call" if table.match else "table leave")
            if any("walk-out" in message.verbs for message in club.private(who)):
                await club.press(who, "walk-out")
        elif roll < 0.5 and table.awaited:
            there = {player.id for player in table.awaited if not player.gone}
            for person in (up := [person for person in self.people if person.id in there]):
                if club.table.play.step == table.play.step:
                    await club.move(person, *club.cautious_move(person))
            if not up:
                await club.wait(4)
        elif roll < 0.4:
            # Every way on from a result, each by someone else.
            offers = [
                o for o in self.offers(who) if o[2].split(":")[1] in ("again", "finish", "skip")
            ]
            seated = [person for person in self.people if table.find(person.id)]
            offers = [(rng.choice(seated), *offer[1:]) for offer in offers]
            return await self.tap(rng.sample(offers, len(offers)))
        elif 0.5 < roll < 0.58:
            await club.wait(rng.choice((3, 3, 10, 25, 95)))
        elif roll > 0.78:
            return await self.type(who, rng.choice(COMMANDS))
        else:
            return await self.tap(
                [self.offer(rng.choice(self.people)) for _ in range(rng.choice((1, 1, 2, 3)))]
            )
        return []

    async def type(self, who, command):
        options = {
            "table kick": {"member": self.rng.choice(self.people)},
            "drinks sober": {"on": self.rng.random() < 0.4},
            "drinks limit": {"sips": self.rng.choice((5, 30, 500))},
            "table shuffle": {"word": "19"},
            "table pick": {"seat": self.rng.randint(1, 10)},
            "drinks tips": {"on": self.rng.random() < 0.5},
            "bus play": {"slot": self.rng.randint(1, 4), "seat": self.rng.randint(1, 5)},
            "golf peek": {"slot": self.rng.randint(1, 4)},
        }.get(command, {})
        await self.club.slash(who, command, **options)
        return [command]

    def offers(self, who):
        return [
            (
                who if message.private else self.rng.choice(self.people),
                message,
                part["custom_id"],
                part["label"],
            )
            for message in self.club.messages(who)
            for part in message.parts
            if "custom_id" in part and "label" in part and not part.get("disabled")
        ]

    def offer(self, who):
        offers = self.offers(who)
        return self.rng.choices(offers, [RARE.get(o[2].split(":")[1], 1) for o in offers])[0]

    async def tap(self, offers):
        await self.club.at_once(*(offer[:3] for offer in offers))
        return [offer[3] for offer in offers]

    def check(self, did):
        club, changes = self.club, self.changes
        assert sum("menu" in message.verbs for message in club.messages()) == bool(club.table)
        for person in self.people:
            assert len(club.private(person)) <= 1, (did, club.told(person))
        assert not club.table or len(club.board.labels) <= 11
        for change in changes:
            before, after = change.before, change.after
            if before is None or before.id != after.id or not (before.play and after.play):
                continue
            if before.phase in Phase.UNDER_WAY and after.last_phase in Phase.RESULT:
                self.check_result(after, "Yes, forget me" in did)
            if before.match and after.match and len(after.match.scores) < len(before.match.scores):
                is_practice_over = before.match.ranked != after.play.ranked
                assert NEW_MATCH & set(did) or is_practice_over, "a match was wiped"
            if after.match and after.match.has_scorecard and after.match.over:
                self.scorecards += not before.match.over
            self.check_bookings(before, after)
        shown = [message for message in club.messages() if "⛳ Final scorecard" in message.markdown]
        assert len(shown) == self.scorecards, "a scorecard was not shown"
        if club.table and club.table.play:
            self.check_table(club.table)
        self.check_that_results_stand()
        changes.clear()

    def check_that_results_stand(self):
        """But for that of the match under way, which counts as it stands after each hole."""
        table, stored = self.club.table, {}
        sql = "SELECT table_id, game_number, place, score, won, rivals, figures FROM results"
        for row in sorted(self.club.rows(sql)):
            stored.setdefault(row[:2], []).append(row[2:])
        assert self.finished.items() <= stored.items()
        goes_on = table and table.match and not table.match.over
        first = table.play.number - len(table.match.scores) if goes_on else 0
        self.finished = {
            key: rows
            for key, rows in stored.items()
            if not (goes_on and key[0] == table.id and key[1] >= first)
        }

    def check_winners(self, table):
        """The board's are the stored ones, and each stayed and played."""
        play = table.play
        sql = "SELECT user_id FROM results WHERE table_id = ? AND game_number = ? AND won"
        stored = {user_id for (user_id,) in self.club.rows(sql, table.id, play.number)}
        winners = result_of(table).winners
        named = {finish.player_id for finish in winners} if play.ranked else set()
        if table.match and table.match.holes and not table.match.has_ended:
            named = set()
        assert stored == {player_id for player_id in named if player_id > 0}
        if not table.match:
            for finish in winners:
                merit = play.tally(finish.seat).merit
                assert finish.seat in play.stayed and merit.own_moves >= merit.stand_in_moves
            rows = result_layout.picture(table).rows
            assert {row.name for row in rows if row.winner} == {
                PictureCast(table).name(finish.seat) for finish in winners
            }

    async def check_that_all_accounts_agree(self):
        club, admin = self.club, self.club.member("Admin", manage_guild=True)
        if club.table:
            await club.slash(self.people[3], "table end")
        if not self.finished:
            return
        stats = (await club.download(admin, "drinks export", index=1)).decode("utf-8-sig")
        rows = [row for row in csv.DictReader(io.StringIO(stats)) if row["kind"] == "result"]
        ranking = await club.slash(admin, "drinks leaderboard", by="games")
        recap = await club.slash(admin, "drinks recap")
        for person in self.people:
            own = [row["what"] for row in rows if row["user_id"] == str(person.id)]
            won, card = own.count("won"), await club.slash(admin, "drinks stats", member=person)
            on_card = [tuple(map(int, each)) for each in re.findall(r"\*(\d+)\*\* of (\d+)", card)]
            assert [sum(each) for each in zip((0, 0), *on_card, strict=True)] == [won, len(own)]
            name = rf"{person.name}(?: \([^)]*\))?: "
            assert re.findall(name + r"won (\d+)", ranking) == [str(won)] * bool(won)
            in_recap = re.findall(name + r"score \d+, won (\d+) of (\d+)", recap)
            assert in_recap == [(str(won), str(len(own)))] * bool(own)
            assert ("1 night won" in card) == (f"{person.name} (winner)" in recap)

    def check_result(self, table, someone_was_forgotten):
        play, state = table.play, table.play.state
        if table.match:
            cards = [card for seat in state.seats for card in seat.cards]
        elif play.moves[-1].verb == "leave":
            cards = ()
        elif table.setup.game_key == "bus":
            cards = state.ride.turned_up[-1:] if state.ride else ()
        else:
            cards = state.last.player_cards + state.last.dealer_cards
        results = [
            m.everything.replace("\\ufe0e", "")
            for m in self.club.messages()
            if " win" in m.text or "No winner" in m.text or "share" in m.text
        ]
        assert any(all(card_name(card) in text for card in cards) for text in results), "not shown"
        if someone_was_forgotten:
            return
        self.check_winners(table)
        if not play.ranked or play.had_practice:
            return
        rows = {row.name: row for row in result_layout.picture(table).rows}
        for player in (p for p in table.players if p.is_person and p.id in play.seating):
            row, game = (
                rows[PictureCast(table).player(player.id)],
                (player.id, table.id, play.number),
            )
            where = "WHERE user_id = ? AND table_id = ? AND game_number = ?"
            [(wins,)] = self.club.rows(
                f"SELECT total(value) FROM feats {where} AND name = 'wins'", *game
            )
            if table.match:
                seat = play.seating.index(player.id)
                is_own = seat in play.stayed and not play.tally(seat).merit.stand_in_moves
                assert wins == (row.winner and is_own)
            else:
                [(tab,)] = self.club.rows(
                    f"SELECT total(sips + points) FROM ledger {where} AND ranked", *game
                )
                assert int(row.cells[1].split()[0]) == tab
                assert wins == row.winner or not table.game.is_won_whole

    def check_bookings(self, before, after):
        for booking in after.play.bookings if after.play else ():
            player = after.at(booking.seat)
            if booking.sips and booking.serial > before.so_far.drinks_booked:
                assert not (player.gone or player.misses or after.setup.points_only)

    def check_table(self, table):
        club, play, board = self.club, table.play, self.club.board
        assert table.host in [p.id for p in table.seated if p.is_person]
        assert len(table.seated) <= 10
        sql = "SELECT serial, sips, points FROM ledger WHERE table_id = ?"
        booked = {serial: amounts for serial, *amounts in club.rows(sql, table.id)}
        for booking in play.bookings:
            if table.at(booking.seat).is_person:
                assert booked[booking.serial] == [booking.sips, booking.points]
        if table.phase in Phase.UNDER_WAY and table.setup.game_key == "golf":
            state = play.state
            hidden = [card for seat in state.seats for card in seat.cards] + list(state.stock)
            hidden += [state.held] if state.held and not state.held_is_public else []
            for card in hidden:
                if card not in [seat.last.card for seat in state.seats if seat.last]:
                    assert card_name(card) not in board.text
        if table.phase in Phase.UNDER_WAY and table.setup.game_key == "bus" and not play.state.ride:
            assert cards_in(board.text).isdisjoint(ADAPTERS["bus"].unseen(play.state, None))

    def poured(self):
        """By person: sips so far, and the most that they would take now."""
        rows = self.club.rows(
            "SELECT user_id,"
            " (SELECT total(sips + struck) FROM ledger WHERE user_id = people.user_id),"
            " min(coalesce(sip_limit, 48), 48) * NOT for_points FROM people"
        )
        return {user_id: figures for user_id, *figures in rows}


@pytest.mark.thorough
@pytest.mark.parametrize("seed", SEEDS)
async def test_a_random_evening(club, caplog, seed):
    evening, trail = Evening(club, seed), []
    for _ in range(STEPS):
        before = evening.poured()
        trail.append(did := await evening.step())
        try:
            assert not [record for record in caplog.records if record.levelno >= logging.ERROR]
            evening.check(did)
            for user_id, (sips, limit) in evening.poured().items():
                assert sips <= max(limit, *before.get(user_id, (0,)))
        except AssertionError:
            print(*trail[-12:], sep="\n")
            raise
    await evening.check_that_all_accounts_agree()
