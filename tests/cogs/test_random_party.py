"""A seeded party of sixteen, with picks, second tables and restarts. SEEDS="0 40" is longer."""

import logging
import os

import pytest

from bot.tables.changes.backing import contest_at
from bot.tables.model import Phase
from tests.cogs.test_random_evening import Evening

SEEDS = range(*map(int, os.environ.get("SEEDS", "0 3").split()))
TABLES = (("golf", {}), ("bus", {}), ("braindamage", {"hands_per_dealer": 1}))


class Party(Evening):
    def __init__(self, club, seed):
        super().__init__(club, seed)
        self.people += [club.member(f"Guest {number}") for number in range(12)]
        self.main_channel, self.moderator = club.channel, self.people[3]
        self.did = set()

    async def step(self):
        club, rng = self.club, self.rng
        tables = club.room.tables.all()
        if not club.room.tables.at(self.main_channel.id):
            club.channel = self.main_channel
            game, options = TABLES[self.seed % len(TABLES)]
            await club.slash(self.moderator, f"{game} start", **options)
            for guest in self.people:
                await club.slash(guest, "table join")
            return
        club.go_to(rng.choice(tables).channel_id)
        table, roll = club.table, rng.random()
        waiting = [who for who in self.people if table.place_in_line(who.id)]
        if roll < 0.03:
            await club.restart()
            self.watch()
            self.did.add("restart")
        elif roll < 0.15 and waiting and contest_at(table):
            await club.slash(rng.choice(waiting), "table pick", seat=rng.randint(1, 10))
            self.did.add("pick")
        elif roll < 0.2 and waiting and "pick" in self.did:
            await club.slash(rng.choice(waiting), "table split")
            self.did.add("split")
        elif roll < 0.32:
            command = rng.choice(("table join", "table join", "table leave", "table away"))
            await club.slash(rng.choice(self.people), command)
        elif roll < 0.4:
            await self.tap([self.offer(rng.choice(self.people))])
        else:
            await self.play_on(table)

    async def play_on(self, table):
        club = self.club
        seated = [who for who in self.people if table.find_seated(who.id)]
        if table.phase is Phase.LOBBY:
            await club.slash(self.moderator, "table begin")
        elif table.phase is Phase.COUNTING:
            await club.tap(seated[0], "End count")
        elif table.phase in Phase.RESULT:
            await club.slash(seated[0], "table next")
        elif table.pause:
            await club.slash(seated[0], "table show")
            await club.slash(self.moderator, "table resume")
        elif table.match and self.rng.random() < 0.3:
            await club.slash(seated[0], "golf call")
        for _move in range(4):
            thinking = [who for who in seated if club.table.find(who.id) in club.table.thinking]
            await (
                club.move(thinking[0], *club.cautious_move(thinking[0]))
                if thinking
                else club.wait(2)
            )

    def check(self):
        club = self.club
        for table in club.room.tables.all():
            club.go_to(table.channel_id)
            assert sum("menu" in message.verbs for message in club.messages()) == 1
            here = [player.id for player in (*table.seated, *table.line)]
            assert len(here) == len(set(here)) and len(table.seated) <= 10
            if table.line and table.phase is Phase.LOBBY:
                assert sum(player.is_person for player in table.seated) == 10
            if (
                table.line
                and (contest := contest_at(table))
                and contest.is_open
                and not table.pause
            ):
                assert "side" in club.board.verbs, "those in line have nothing to tap"
            if table.play:
                self.check_table(table)
        for change in self.changes:
            before, after = change.before, change.after
            is_a_deal = before and after.so_far.games_dealt > before.so_far.games_dealt
            if is_a_deal and after.line:
                assert sum(player.is_person for player in after.seated) == 10
        self.changes.clear()


@pytest.mark.thorough
@pytest.mark.parametrize("seed", SEEDS)
async def test_a_random_party(club, caplog, seed):
    party = Party(club, seed)
    for _ in range(90):
        await party.step()
        await club.wait(1)
        assert not [record for record in caplog.records if record.levelno >= logging.ERROR]
        party.check()
    assert party.did == {"restart", "pick", "split"} or seed >= 3
    assert club.rows("SELECT count(*) FROM nights") <= [(1,)]
