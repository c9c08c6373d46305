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
from bot.tables.draft import Draft
from bot.tables.model import Actor, Phase, Table
from cogs.delivery.tap import Tap
from cogs.screens import fair_layout, private_layout
from cogs.screens.buttons import ASK, MOVE, moves_in, table_button
from cogs.screens.cast import BoardCast
from cogs.screens.components import row, say
from cogs.screens.honours_layout import BACK_A_SIDE
from cogs.screens.lobby_layout import END_AND_CHANGE
from cogs.screens.phrases import own_phrase, worded
from cogs.ui import backing, lobby, moves
from cogs.ui.game_cog import show_rules, welcome
from cogs.ui.options import command_with_options
from cogs.ui.proofs import Proofs
from cogs.ui.room import CONFIRMATION_SECONDS, Handler, Room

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
    "fair": ("fair", N_("See the commitments that prove the deals fair")),
}


class TableCog(commands.GroupCog, group_name="table", group_description=N_("This channel's table")):
    def __init__(self, room: Room) -> None:
        self.room = room
        self._proofs = proofs = Proofs(room)
        does = self._handler
        room.buttons |= {
            MOVE: lambda tap: moves.make_move(room, tap, moves_in(tap.argument)),
            ASK: partial(moves.press_ask, room),
            BACK_A_SIDE: lambda tap: backing.back(room, tap, tap.argument.partition(" ")[0]),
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
            "resume": self._resume,
            "end": does(actions.end, N_("The table is closed.")),
            "again": self._play_on,
            "pause-count": does(count_off.pause, N_("The count is paused.")),
            "resume-count": does(count_off.resume, N_("Counting.")),
            "finish": does(actions.finish_match, N_("That's the match.")),
            "count": does(count_off.start, N_("Counting.")),
            "skip": does(count_off.skip, N_("Skipped.")),
            "pace": self._pace,
            "switch": partial(lobby.switch_game, room),
            "settings": partial(lobby.open_settings, room),
            "set": partial(lobby.choose, room),
            END_AND_CHANGE: partial(lobby.end_match_and_change, room),
            "kick": lambda tap: self._kick(tap, int(tap.argument)),
            "ask-end": self._ask_end,
            "menu": self._menu,
            "rules": self._rules,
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

    async def _as_button(
        self, verb: str, interaction: discord.Interaction, _options: object
    ) -> None:
        await self.room.command(interaction, self.room.buttons[verb])

    def _handler(self, action: Callable[[Draft, Actor], object], confirmation: str) -> Handler:
        async def handle(tap: Tap) -> None:
            await self.room.act(tap, lambda draft: action(draft, tap.actor))
            self.room.confirm(tap, _(confirmation))

        return handle

    async def _join(self, tap: Tap) -> None:
        known = await preferences(self.room.db, tap.guild_id, tap.actor.id)
        user_hash = self.room.tables.forgotten.hash_of(tap.actor.id)
        change = await self.room.act(
            tap, partial(seating.join, actor=tap.actor, user_hash=user_hash)
        )
        before, table = change.before, change.after
        seats = len(before.play.seating) if before and before.play else 0
        when, play = "", table.play
        if table.find_seated(tap.actor.id) is None:
            when = _(
                "You're number {number} in line, for the next match or game.",
                number=len(table.line),
            )
        elif play and play.seat_of(tap.actor.id) is None:
            when = _("You're in from the next deal.")
        elif play and len(play.seating) > seats:
            when = own_phrase(table.game_key, "you_joined") or _("You're in.")
        if known.welcomed and when:
            self.room.say(tap, when, CONFIRMATION_SECONDS)
        elif known.welcomed:
            self.room.confirm(tap, _("You're in."))
        else:
            if tap.button and not tap.on_private_message:
                await self.room.boards.show(tap.channel_id, tap)
            welcome(self.room, tap, when)

    async def _leave(self, tap: Tap, *, walk_out: bool = False) -> None:
        room = self.room
        try:
            change = await room.act(tap, partial(seating.leave, actor=tap.actor, walk_out=walk_out))
        except seating.SeatIsBound as rule:
            room.show(tap, private_layout.ways_out(room.table(tap), worded(rule.what)))
            return
        if (player := change.after.find(tap.actor.id)) and player.leaving:
            words = _("You leave when this hand ends, and you drink nothing for it.")
            away = table_button(change.after, _("Let the computer finish it"), "away")
            room.show(tap, say(words, row(away)))
        else:
            room.confirm(tap, _("You've left the table."))

    async def _resume(self, tap: Tap) -> None:
        if not (tap.woke_the_table and self.room.table(tap).phase is Phase.PLAYING):
            await self.room.act(tap, partial(actions.resume, actor=tap.actor))
        self.room.confirm(tap, _("Back in play."))

    async def _cover(self, tap: Tap) -> None:
        action = partial(seating.cover, step=tap.button.step if tap.button else None)
        await self._handler(action, N_("The computer plays for them until they're back."))(tap)

    async def _play_on(self, tap: Tap) -> None:
        step = tap.button.step if tap.button else None
        change = await self.room.act(tap, partial(actions.play_on, actor=tap.actor, step=step))
        dealt = change.after.phase in Phase.UNDER_WAY
        self.room.confirm(tap, _("Cards are out.") if dealt else _("That's the match."))

    async def _show(self, tap: Tap) -> None:
        self.room.table(tap)
        if board := self.room.boards.at(tap.channel_id):
            await board.bring_down(tap)

    async def _pace(self, tap: Tap) -> None:
        pace = int(tap.argument)
        await self.room.act(tap, partial(count_off.change_pace, actor=tap.actor, pace=pace))

    async def _kick(self, tap: Tap, player_id: int) -> None:
        table = self.room.table(tap)
        await self.room.act(tap, partial(seating.kick, actor=tap.actor, player_id=player_id))
        name = BoardCast(table, self.room.art).player(player_id)
        self.room.confirm(tap, _("{name} is off the table.", name=name))

    def _may_host(self, tap: Tap) -> bool:
        return presence.may_host(self.room.table(tap), tap.actor, self.room.tables.now())

    async def _ask_end(self, tap: Tap) -> None:
        if not self._may_host(tap):
            raise Refusal(presence.HOST_ONLY)
        self.room.show(tap, private_layout.confirm_end(self.room.table(tap)))

    async def _menu(self, tap: Tap) -> None:
        own = await preferences(self.room.db, tap.guild_id, user_id := tap.actor.id)
        table, hosts = self.room.table(tap), self._may_host(tap)
        menu = private_layout.menu(table, user_id, for_points=own.for_points, may_host=hosts)
        moment = _moment(table, user_id)
        self.room.show(
            tap, menu, holds=lambda now: _moment(now, user_id) == moment, above_hand=True
        )

    async def _rules(self, tap: Tap) -> None:
        await show_rules(self.room, tap, GAMES.get(tap.argument) or self.room.table(tap).game)

    async def _dismiss(self, tap: Tap) -> None:
        self.room.show_hand(tap)


def _moment(table: Table | None, user_id: int) -> object:
    """What the buttons under More depend on."""
    return table and (table.id, table.phase in Phase.UNDER_WAY, table.find_seated(user_id) is None)
