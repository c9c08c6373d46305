"""/table, and the board's buttons that are not game moves."""

from collections.abc import Callable
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.drinks.people import preferences
from bot.games.display import SHOW_HAND
from bot.games.events import Refusal
from bot.games.fairness import LONGEST_WORD
from bot.games.registry import GAMES
from bot.languages import N_, _
from bot.tables.changes import actions, count_off, presence, seating
from bot.tables.changes.backing import contest_at, may_pick
from bot.tables.draft import Draft
from bot.tables.model import Actor, Phase, Table
from bot.tables.service import Change
from cogs.delivery.answers import Answer, Done, Hand, Page, TheBoard, Words
from cogs.delivery.tap import Tap
from cogs.screens import fair_layout, line_layout, private_layout, rules_layout
from cogs.screens.buttons import ASK, MOVE, moves_in, table_button
from cogs.screens.cast import BoardCast, PictureCast
from cogs.screens.components import row, say
from cogs.screens.lobby_layout import END_AND_CHANGE
from cogs.screens.phrases import own_phrase, worded
from cogs.screens.picks_layout import BACK_A_SIDE
from cogs.ui import guests, lobby, moves
from cogs.ui.autocomplete import matching
from cogs.ui.game_cog import show_fine_print, show_rules, welcome
from cogs.ui.options import command_with_options
from cogs.ui.proofs import Proofs
from cogs.ui.room import Handler, Room

# By command, the verb of the button that does the same.
_LIKE_BUTTONS = {
    "join": ("join", N_("Take a seat at this channel's table")),
    "leave": ("leave", N_("Give up your seat; your cards stay in play")),
    "away": ("away", N_("Let the computer play for you until you tap anything")),
    "cover": ("cover", N_("Let the computer play for someone who missed their nudge")),
    "show": ("bring-down", N_("Bring the board to the bottom of the channel")),
    "begin": ("begin", N_("Host: deal the first game")),
    "next": ("again", N_("Deal the next hole, or a rematch")),
    "pause": ("pause", N_("Host: stop the clock and the game")),
    "resume": ("resume", N_("Host: go on after a pause")),
    "end": ("end", N_("Host: close this table at once")),
    "fair": ("fair", N_("See the codes that prove the deals fair")),
    "split": (line_layout.SPLIT, N_("In line: open a second table for the line, in a thread")),
}


class TableCog(commands.GroupCog, group_name="table", group_description=N_("This channel's table")):
    def __init__(self, room: Room) -> None:
        self.room = room
        self._proofs = proofs = Proofs(room)
        does = self._handler
        room.buttons |= {
            MOVE: lambda tap: moves.make_move(room, tap, moves_in(tap.argument)),
            ASK: partial(moves.press_ask, room),
            BACK_A_SIDE: lambda tap: guests.back(room, tap, tap.argument.partition(" ")[0]),
            SHOW_HAND: partial(moves.show_hand, room),
            "join": self._join,
            "leave": self._leave,
            "walk-out": partial(self._leave, walk_out=True),
            "away": does(seating.go_away, N_("The computer plays for you until you tap anything.")),
            "cover": self._cover,
            "computer": does(seating.invite_computer, N_("A computer has sat down.")),
            "back": does(
                lambda draft, actor: presence.require_seated(draft.table, actor),
                N_("Welcome back."),
            ),
            "begin": does(actions.begin, N_("Cards are out.")),
            "pause": does(
                actions.pause,
                N_("Paused. After 10 quiet minutes, anyone seated can resume as host."),
            ),
            "resume": does(actions.resume, N_("Back in play.")),
            "end": does(actions.end, N_("The table is closed.")),
            "again": self._play_on,
            "pause-count": does(count_off.pause, N_("The count is paused.")),
            "resume-count": does(count_off.resume, N_("Counting.")),
            "finish": does(actions.finish_match, N_("That's the match.")),
            "count": does(count_off.start, N_("Counting.")),
            "skip": does(count_off.skip, N_("The count was skipped.")),
            "pace": self._pace,
            "switch": partial(lobby.switch_game, room),
            "settings": partial(lobby.open_settings, room),
            "set": partial(lobby.choose, room),
            END_AND_CHANGE: partial(lobby.end_match_and_change, room),
            "kick": lambda tap: self._kick(tap, int(tap.argument)),
            "ask-end": self._ask_end,
            "menu": self._menu,
            "rules": self._rules,
            rules_layout.FINE_PRINT: lambda tap: show_fine_print(room, tap, GAMES[tap.argument]),
            line_layout.SPLIT: partial(guests.split, room),
            "record": proofs.send_record,
            "fair": proofs.show_page,
            fair_layout.ASK_WORD: proofs.ask_word,
            fair_layout.WORD: lambda tap: proofs.add_word(tap, tap.argument),
            private_layout.OPEN: lambda tap: room.buttons[tap.argument](tap),
            "dismiss": self._dismiss,
            "bring-down": self._show,
        }
        assert self.app_command
        for name, (verb, description) in _LIKE_BUTTONS.items():
            run = partial(self._as_button, verb)
            self.app_command.add_command(command_with_options(name, description, (), run))

    @app_commands.command(
        description=N_("Host: remove a player; the computer plays out their cards")
    )
    @app_commands.describe(member=N_("Who to remove"))
    async def kick(self, interaction: discord.Interaction, member: discord.User) -> None:
        await self.room.command(interaction, self._kick, member.id)

    @app_commands.command(description=N_("Get this channel's last finished game, move by move"))
    @app_commands.describe(ago=N_("1 is the one before the last"))
    async def record(
        self, interaction: discord.Interaction, ago: app_commands.Range[int, 0, 100_000] = 0
    ) -> None:
        await self.room.command(interaction, self._proofs.send_record, ago)

    @app_commands.command(
        description=N_("Add a word to the next deal, so that the bot cannot choose the cards")
    )
    @app_commands.describe(word=N_("Any word. Everyone will see it"))
    async def shuffle(
        self, interaction: discord.Interaction, word: app_commands.Range[str, 1, LONGEST_WORD]
    ) -> None:
        await self.room.command(interaction, self._proofs.add_word, word)

    @app_commands.command(description=N_("Not playing: pick the winner; it costs nothing"))
    @app_commands.describe(seat=N_("Who you think will win"))
    async def pick(
        self, interaction: discord.Interaction, seat: app_commands.Range[int, 1, 100]
    ) -> None:
        await self.room.command(interaction, partial(guests.pick, self.room), seat)

    @pick.autocomplete("seat")
    async def _contenders(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[int]]:
        table = self.room.tables.at(interaction.channel_id or 0)
        if not (table and (contest := contest_at(table))):
            return []
        cast = PictureCast(table)
        return matching(typed, {seat + 1: cast.label(seat) for seat in contest.sides.values()})

    async def _as_button(
        self, verb: str, interaction: discord.Interaction, _options: object
    ) -> None:
        await self.room.command(interaction, self.room.buttons[verb])

    def _handler(self, action: Callable[[Draft, Actor], object], confirmation: str) -> Handler:
        async def handle(tap: Tap) -> Answer:
            await self.room.act(tap, lambda draft: action(draft, tap.actor))
            return Done(_(confirmation))

        return handle

    async def _join(self, tap: Tap) -> Answer:
        known = await preferences(self.room.db, tap.guild_id, tap.actor.id)
        user_hash = self.room.tables.forgotten.hash_of(tap.actor.id)
        change = await self.room.act(
            tap, partial(seating.join, actor=tap.actor, user_hash=user_hash)
        )
        when = _when_they_play(change, tap.actor.id)
        if not known.welcomed:
            return TheBoard(then=welcome(self.room, tap, when))
        if change.after.place_in_line(tap.actor.id):
            return _place_in_line(change.after, tap.actor.id)
        return Words(when) if when else Done(_("You're in."))

    async def _leave(self, tap: Tap, *, walk_out: bool = False) -> Answer:
        room = self.room
        try:
            change = await room.act(tap, partial(seating.leave, actor=tap.actor, walk_out=walk_out))
        except seating.SeatIsBound as rule:
            return Page(private_layout.ways_out(room.table(tap), worded(rule.what)))
        if (player := change.after.find(tap.actor.id)) and player.leaving:
            words = _("You leave when this hand ends, and you drink nothing for it.")
            away = table_button(change.after, _("Let the computer finish it"), "away")
            return Page(say(words, row(away)))
        if change.before and change.before.place_in_line(tap.actor.id):
            return Done(_("You've left the line."))
        return Done(_("You've left the table."))

    async def _cover(self, tap: Tap) -> Answer:
        step = tap.button.step if tap.button else None
        await self.room.act(tap, partial(seating.cover, actor=tap.actor, step=step))
        return Done(_("The computer plays for them until they're back."))

    async def _play_on(self, tap: Tap) -> Answer:
        step = tap.button.step if tap.button else None
        change = await self.room.act(tap, partial(actions.play_on, actor=tap.actor, step=step))
        dealt = change.after.phase in Phase.UNDER_WAY
        return Done(_("Cards are out.") if dealt else _("That's the match."))

    async def _show(self, tap: Tap) -> Answer:
        self.room.table(tap)
        return TheBoard(at_the_bottom=True)

    async def _pace(self, tap: Tap) -> Answer:
        pace = int(tap.argument)
        await self.room.act(tap, partial(count_off.change_pace, actor=tap.actor, pace=pace))
        return Done(_("Counting."))

    async def _kick(self, tap: Tap, player_id: int) -> Answer:
        table = self.room.table(tap)
        await self.room.act(tap, partial(seating.kick, actor=tap.actor, player_id=player_id))
        name = BoardCast(table, self.room.art).player(player_id)
        if table.place_in_line(player_id):
            return Done(_("{name} is out of the line.", name=name))
        return Done(_("{name} is off the table.", name=name))

    def _may_host(self, tap: Tap) -> bool:
        return presence.may_host(self.room.table(tap), tap.actor, self.room.tables.now())

    async def _ask_end(self, tap: Tap) -> Answer:
        if not self._may_host(tap):
            raise Refusal(presence.HOST_ONLY)
        return Page(private_layout.confirm_end(self.room.table(tap)))

    async def _menu(self, tap: Tap) -> Answer:
        own = await preferences(self.room.db, tap.guild_id, user_id := tap.actor.id)
        table, hosts = self.room.table(tap), self._may_host(tap)
        wants_tips = (await self.room.learners.of(user_id)).wants_tips
        menu = private_layout.menu(
            table, user_id, for_points=own.for_points, wants_tips=wants_tips, may_host=hosts
        )
        return Page(menu, holds=_while_the_moment_lasts(table, user_id), above_hand=True)

    async def _rules(self, tap: Tap) -> Answer:
        game = GAMES.get(tap.argument) or self.room.table(tap).game
        return await show_rules(self.room, tap, game)

    async def _dismiss(self, tap: Tap) -> Answer:
        return Hand()


def _when_they_play(change: Change, user_id: int) -> str:
    """Empty if it is as plain as a seat in a lobby."""
    before, table, play = change.before, change.after, change.after.play
    if table.find_seated(user_id) is None:
        return line_layout.place(table, user_id)
    if play and play.seat_of(user_id) is None:
        return _("You're in from the next deal.")
    if play and before and before.play and len(play.seating) > len(before.play.seating):
        return own_phrase(table.setup.game_key, "you_joined") or _("You're in.")
    return ""


def _place_in_line(table: Table, user_id: int) -> Page:
    return Page(line_layout.own_page(table, user_id), holds=_while_the_moment_lasts(table, user_id))


def _while_the_moment_lasts(table: Table, user_id: int) -> Callable[[Table | None], bool]:
    moment = _moment(table, user_id)
    return lambda now: _moment(now, user_id) == moment


def _moment(table: Table | None, user_id: int) -> object:
    """What the buttons under More depend on."""
    if table is None:
        return None
    offers_a_pick = may_pick(table, user_id) and not table.game.is_scored_by_hands
    where = bool(table.find_seated(user_id)), table.place_in_line(user_id)
    return table.id, table.phase in Phase.UNDER_WAY, where, offers_a_pick
