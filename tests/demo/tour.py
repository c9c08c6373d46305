"""An evening through every screen of the demo, with a stop at each for whoever is watching."""

import random

from bot.demo.server import demo_server
from bot.tables.model import Phase
from tests.cogs.club import Club
from tests.demo import party
from tests.demo.phone import phone

ORDINARY_NAMES = ("Annika", "Bobby Tables", "Dimitri", "Eleanor", "Francisco", "Cy")
LONG_NAMES = (
    *(f"The_Honourable_*Player*_Number_{number}" for number in range(6)),
    *("WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW", "@everyone **x** <@1> [a](b) ||c||"[:32]),
    *("長い名前" * 8, "لاعب باسم طويل جدا جدا جدا جدا ١"),
)


class Tour:
    """`visit(tour, name, first_message_id, is_page)` is awaited once for each screen.

    The first seat is the viewer. The third plays for points, and the last comes late.
    """

    def __init__(self, club, seats, visit, screen=None):
        self.club, self.seats, self.screen, self._visit = club, seats, screen, visit
        self.me, self.rng = seats[0], random.Random(19)
        self.club.room.tables.shuffle = lambda cards: tuple(self.rng.sample(cards, len(cards)))
        self.visited = set()

    @property
    def up(self):
        table = self.club.table
        return next(seat for seat in self.seats if seat.id == table.at(table.turn).id)

    @property
    def has_a_move(self):
        """In their private message."""
        return any("move" in message.verbs for message in self.club.private(self.me))

    async def stop(self, name, *, page=False):
        """From the live board down; or for a page, the last message alone."""
        if name not in self.visited:
            self.visited.add(name)
            first = self.club.messages(self.me)[-1] if page else self.club.board
            await self._visit(self, name, first.id, page)

    async def whole_evening(self):
        for part in (self.golf_lobby, self.golf_turns, self.golf_results, self.brain_damage):
            await part()
        await self.ride_the_bus()
        await self.pages()
        await self.at_the_extremes()

    async def close_private(self):
        for message in self.club.private(self.me):
            self.club.env.backend.delete_message(self.club.channel.id, message.id)

    async def someone_moves(self):
        verb, argument = self.club.cautious_move()
        limit = self.club.table.setup.rules.get("bet_limit")
        await self.club.move(
            self.up, verb, self.rng.randint(1, limit) if verb == "bet" else argument
        )

    async def golf_lobby(self):
        club, me, stop = self.club, self.me, self.stop
        await club.slash(me, "golf start")
        for friend in self.seats[1:]:
            await club.tap(friend, "Join")
        await club.tap(self.seats[2], "Play for points")
        await stop("golf-lobby")
        await club.tap(me, "Settings")
        await club.choose(me, "HOLES", 2)
        if len(self.seats) > len(ORDINARY_NAMES):
            await club.choose(me, "counts_per_sip", 1)  # Everyone then owes a different amount.
            await club.choose(me, "SWITCH", "stock_ends_hole off")  # Or 11 draws would end it.
        await stop("golf-settings")
        for rule in ("paid_peeks", "caller_doubles"):
            await club.choose(me, "SWITCH", f"{rule} on")
        await stop("golf-house-rules")
        await club.tap(me, "Begin")

    async def golf_turns(self):
        club, me, stop = self.club, self.me, self.stop
        await stop("tip-golf-dealt")
        await club.tap(me, "GOLF!")
        await stop("golf-call-early")
        await club.tap(me, "Draw")
        await stop("golf-first-draw")
        await club.tap(me, "Peek")
        await stop("golf-which-slot")
        await club.tap(me, "2")
        await stop("golf-peek")
        await club.wait(9)
        await stop("golf-back-to-hand")
        for _ in range(4 * len(self.seats) - 1):
            await self.someone_moves()
        await club.tap(me, "Peek")
        await stop("notice-paid-peek")
        await club.tap(me, "Card 3")
        await stop("golf-paid-peek-shown")
        await club.tap(me, "Draw")
        await stop("golf-draw")
        await club.wait(46)
        await stop("golf-nudged")
        await club.tap(me, "1")
        for _ in range(2 * len(self.seats) - 2):
            await self.someone_moves()
        await club.tap(me, "Take")
        await stop("golf-taken")
        await club.tap(me, "3")
        await club.call(me)
        await club.slash(self.seats[3], "table away")
        await stop("golf-called")
        await club.slash(me, "table pause")
        await stop("golf-paused")
        await club.tap(me, "Resume")

    async def golf_results(self):
        club, me, stop = self.club, self.me, self.stop
        for hole in (1, 2):
            while club.table.turn is not None:
                await self.someone_moves()
            await self.close_private()
            await stop(f"golf-reveal-{hole}")
            await club.wait(30)
            await stop(f"golf-count-off-{hole}")
            while club.table.phase is Phase.COUNTING:
                await club.wait(2)
            await stop(f"golf-counted-{hole}")
            await club.press(me, "again" if hole == 1 else "finish")
            if hole == 1:
                if len(self.seats) > len(ORDINARY_NAMES):
                    club.rows("DELETE FROM ledger")  # Or the pace would leave nobody to count for.
                while self.up is not me:
                    await self.someone_moves()
                await club.tap(me, "Draw")
                await stop("golf-second-hole")
                await club.wait(46)
                await stop("golf-second-hole-nudged")
                await club.tap(me, "More")
                await stop("notice-more-over-a-card")
                await club.tap(me, "4")
                await club.call(me)
        await stop("golf-scorecard")

    async def brain_damage(self):
        club, me, late = self.club, self.me, self.seats[-1]
        await club.slash(late, "table leave")
        await club.switch(me, "braindamage")
        await club.tap(me, "Settings")
        await self.stop("brain-damage-settings")
        await club.tap(me, "Begin")
        await self.stop("brain-damage-cut")
        await club.tap(late, "Join")
        while club.table.turn is not None:
            name = self._moment()
            await self._watchers_back()
            if name not in self.visited:
                await self.close_private()
                duel = club.table.play.state.duel
                is_mine = duel and club.table.at(duel.player).id == me.id
                if is_mine and "show" in club.board.verbs:
                    await club.press(me, "show")
                if is_mine or "show" not in club.board.verbs:
                    await self.stop(name)
            await self.someone_moves()
        await self.close_private()
        await self.stop("brain-damage-summary")

    async def _watchers_back(self):
        """In the first deal only, which is enough to fill the screens."""
        club, play = self.club, self.club.table.play
        if play.state.phase == "bet" and not play.state.deals_done:
            board, in_hand = club.board, (play.state.dealer, play.state.duel.player)
            sides = [each for each in board.ids if each.startswith("nh:side:")]
            watchers = [who for who in self.seats if play.seat_of(who.id) not in in_hand]
            await club.at_once(*((who, board, self.rng.choice(sides)) for who in watchers))
            await club.wait(1)

    def _moment(self):
        play = self.club.table.play
        state, duel = play.state, play.state.duel
        if duel and duel.showdown:
            return f"brain-damage-showdown-{state.phase}"
        if duel:
            cards = duel.player_cards + duel.dealer_cards * (state.phase == "dealer")
            wild = "-wild" * any(card.startswith("10") for card in cards)
            return f"brain-damage-{state.phase}{'-hit' * (len(duel.player_cards) > 1)}{wild}"
        news = play.news[-1].what.key.partition(".")[2]
        return f"brain-damage-{'running-low' if state.count_hidden else news}".replace("_", "-")

    async def ride_the_bus(self):
        """Everyone gives a card in one round, which is the most that a board has to tell."""
        club, me, stop = self.club, self.me, self.stop
        club.rows("DELETE FROM ledger")  # Or the pace would leave nobody to drink.
        await club.switch(me, "bus")
        await stop("bus-lobby")
        await club.tap(me, "Begin")
        await stop("bus-dealt")
        for number in range(4):
            await self._the_others_choose(self.seats[1:3])
            await stop(f"bus-question-{number + 1}")
            await club.press(me, "move")
            await club.wait(1)
            await stop(f"bus-guessed-{number + 1}")
            await self._the_others_choose(self.seats[3:])
        await stop("bus-pyramid")
        await self._the_others_choose(self.seats[len(ORDINARY_NAMES) :])
        await club.wait(30)
        await stop("bus-nudged")
        await club.tap(me, "Hold")
        await self._the_others_choose(self.seats[1:])
        await club.press(me, "ask")
        await stop("bus-to-whom")
        await club.press(me, "move")
        await club.wait(1)
        await stop("bus-given")
        for at, giver in enumerate(self.seats[1:], 1):
            await club.slash(giver, "bus play", slot=1, seat=1 if at < 3 else at)
        await stop("bus-doubt")
        await club.press(me, "move")
        await self._the_others_choose(self.seats[1:], doubting=True)
        await stop("bus-verdicts")
        await club.press(me, "ask")
        await stop("bus-verdicts-to-whom")
        await club.tap(me, "Cancel")
        await club.tap(me, "More")
        await stop("notice-more-over-a-hand")
        await club.tap(me, "Close")
        await club.play_out(*self.seats, until=lambda table: table.play.state.ride)
        await self.close_private()
        await stop("bus-ride")
        await club.play_out(*self.seats, until=lambda table: table.play.state.ride.guesses[2:])
        await stop("bus-riding")
        await club.play_out(*self.seats)
        await self.close_private()
        await stop("bus-summary")
        await club.switch(me, "braindamage")
        await club.tap(me, "Begin")

    async def _the_others_choose(self, people, doubting=False):
        club = self.club
        for who in [each for each in people if club.table.find(each.id) in club.table.awaited]:
            doubts = doubting and who is not self.seats[1]
            await (
                club.slash(who, "bus doubt") if doubts else club.move(who, *club.cautious_move(who))
            )
        await club.wait(1)

    async def pages(self):
        club, me = self.club, self.me
        commands = [
            "drinks stats",
            "golf rules",
            "braindamage rules",
            "bus rules",
            "help",
            "houserules show",
        ]
        for command in (
            *commands,
            "drinks privacy",
            "table fair",
            "table record",
            "drinks leaderboard",
            "drinks recap",
        ):
            await club.slash(me, command)
            await self.stop(command.replace(" ", "-"), page=True)
        for game in ("golf", "braindamage", "bus"):
            await club.slash(me, f"{game} rules")
            await club.tap(me, "All the details")
            await self.stop(f"long-{game}-details", page=True)
        await club.tap(me, "More")
        await self.stop("more", page=True)
        await club.slash(me, "table leave")
        await self.stop("ways-out", page=True)
        await club.slash(me, "table end")
        await club.wait(15)
        await self.stop("closed", page=True)
        await club.slash(me, "drinks champions")
        await self.stop("drinks-champions", page=True)

    async def at_the_extremes(self):
        """Every house rule at once, a drink that does not fit, and the most bets."""
        club, me, stop = self.club, self.me, self.stop
        club.rows("DELETE FROM ledger")
        await club.slash(me, "drinks limit", sips=2)
        rules = dict.fromkeys(("must_swap", "paid_peeks", "caller_doubles"), True)
        await club.slash(me, "golf start", counts_per_sip=1, opening_peeks=2, holes=9, **rules)
        for friend in self.seats[1:]:
            await club.tap(friend, "Join")
        await club.tap(me, "Settings")
        await stop("golf-every-rule")
        await club.tap(me, "Begin")
        await club.tap(me, "More")
        await stop("notice-more")
        await club.tap(me, "Close")
        await club.move(me, "call")
        while club.table.turn is not None:
            await self.someone_moves()
        await club.wait(15)
        await stop("notice-limit")
        await club.tap(me, "Skip my drink")
        await stop("notice-refusal")
        await self.close_private()
        await stop("golf-traditional")

        await club.slash(me, "table end")
        await club.start("golf", *self.seats, holes=1, counts_per_sip=None)
        await club.finish_hole(*self.seats)
        await club.wait(90)
        await self.close_private()
        await stop("golf-one-hole")
        await club.slash(me, "table end")

        await club.start("braindamage", *self.seats, bet_limit=20, hands_per_dealer=2)
        while self.up is not me or club.table.play.state.phase != "bet":
            await self.someone_moves()
        await club.press(me, "show")
        await stop("brain-damage-most-bets")
        await club.wait(46)
        await stop("brain-damage-most-bets-nudged")


async def whole_evening(names, visit, scale=1, language="en-US"):
    """In the browser. Returns the names of the screens."""
    async with (
        demo_server(names=names, open_table=False, language=language) as demo,
        phone(demo.preview.url, scale=scale, polls_on_demand=True) as screen,
    ):

        async def once_drawn(*stop):
            await screen.show_latest(demo.preview)
            await visit(*stop)

        await screen.page.wait_for_function("() => window.simcordPreview?.ready")
        async with demo.live.busy:
            club = Club(demo.env, demo.bot.settings.database_path, demo.channel)
            tour = Tour(club, demo.seats, once_drawn, screen)
            await tour.whole_evening()
            if (names, language) == (ORDINARY_NAMES, "en-US"):
                await party.rare_moments(tour)
                await party.party_of_sixteen(tour)
            return tour.visited
