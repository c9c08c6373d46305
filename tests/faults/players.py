"""People who play any game by button, knowing only what is on their screens.

players = await Players.sit_down(guild.add_channel(), "golf", people=4, seed=1)
await players.play(moves=20)    # As fast as the bot answers,
step = players.step()           # or one tap now, on the caller's own schedule.
"""

import asyncio
import random
import re
import time
from typing import NamedTuple

from bot.games.display import SHOW_HAND
from cogs.screens.buttons import ASK, MOVE, ButtonId
from tests.loopback import DEFERRED_UPDATE, REPLY, UPDATE, Interaction, until
from tests.loopback.components import ROW, TEXT

NAMES = ("Ann", "Bob", "Cat", "Dev", "Eve", "Fay", "Gus", "Hal", "Ivy", "Jon")
OFF_TURN = ("peek", "call")
WAIT_SECONDS = 60
# How long people look at a board that has not moved before they tap it again.
_PATIENCE_SECONDS = 2
_PANEL = re.compile(
    r"###|-# 💡|\*\*(You|From)|Your guess|Is your|Give away"
    r"|You (keep|g[ia]ve|doubt|believe|have no cards)"
)
_CUSTOM_ID = re.compile(r'"custom_id":"([^"]*)"')


def buttons_on(message):
    parsed = map(ButtonId.parse, _CUSTOM_ID.findall(message.encoded))
    return [button for button in parsed if button]


def move_of(button):
    """Such as "swap" for the move "swap 2"; None for a button that is no move."""
    return button.argument.partition(" ")[0] if button.verb in (MOVE, ASK) else None


def is_board(message):
    """A board with buttons, as opposed to a keepsake, a nudge or a leaderboard."""
    return not message.ephemeral and any(button.table_id for button in buttons_on(message))


def is_a_round(board):
    """Of Ride the Bus, in which several choose at once."""
    is_in_play = any(button.verb in (MOVE, SHOW_HAND) for button in buttons_on(board))
    return is_in_play and "🚌" in board.text and "**," not in board.text and "⏸️" not in board.text


def steps_on(message):
    """The (game, step) of each button that is for one moment only."""
    steady = ("pass", "side", SHOW_HAND, ASK)
    timed = (b for b in buttons_on(message) if b.verb not in steady and move_of(b) not in OFF_TURN)
    return {(button.game_number, button.step) for button in timed if button.game_number}


class Step(NamedTuple):
    interaction: Interaction
    button: ButtonId

    @property
    def is_move(self):
        """GOLF! is one too, when it is not asked about."""
        answer = self.interaction.answer
        at_once = self.button[:2] == (ASK, "call") and answer and answer.type == UPDATE
        return self.button.verb == MOVE or bool(at_once)

    @property
    def accepted(self):
        """Whether the first answer showed that it worked. A late or deferred one shows nothing."""
        answer = self.interaction.answer
        return (
            answer is not None
            and answer.type in (REPLY, UPDATE, DEFERRED_UPDATE)
            and not self.refused
        )

    @property
    def refused(self):
        """A refusal is a few private words: alone, or above the person's hand."""
        answer = self.interaction.answer
        if not (answer and answer.type in (REPLY, UPDATE) and answer.message.ephemeral):
            return False
        parts = answer.message.payload["components"]
        kinds, words = [part["type"] for part in parts], parts[0].get("content", "")
        is_a_card = "Gone in" in words or _PANEL.match(words)
        return kinds[0] == TEXT and kinds[1:2] != [ROW] and not is_a_card


class Players:
    def __init__(self, channel, members, seed=0):
        self.channel = channel
        self.seat(members)
        self.steps = []  # Empty when history is off.
        self._random = random.Random(seed)
        self._last = None
        self._spent_position, self._spent_at = None, 0.0
        self._game_number = self._turns_before_call = 0
        self._peeked = set()
        self._chosen = {}  # By member, their latest choice, and when they made it.
        self.ever_call = True

    @classmethod
    async def sit_down(
        cls, channel, game, *, people=3, seed=0, begin=True, tips=True, **start_options
    ):
        members = [channel.guild.add_member(name) for name in NAMES[:people]]
        players = cls(channel, members, seed)
        for member in [] if tips else members:
            await member.slash(channel, "drinks tips", on=False)
        await players.host.slash(channel, f"{game} start", **start_options)
        await players.wait_for("join")
        for member in members[1:]:
            await players.press(member, "join").interaction
        if begin:
            await players.press(players.host, "begin").interaction
            await players.wait_for(MOVE)
        return players

    def seat(self, members):
        self.members, self.host = members, members[0]
        self._names = re.compile(rf"\*\*({'|'.join(m.name for m in members)})(?:\*\*,|'s turn)")

    @property
    def board(self):
        return next(filter(is_board, reversed(self.channel.messages.values())), None)

    def button(self, verb, argument=None, *, on=None):
        """The first such button on a message, by default the board, or None."""
        message = on or self.board
        for button in buttons_on(message) if message else ():
            if button.verb == verb and argument in (None, button.argument):
                return button
        return None

    async def wait_for(self, verb, argument=None):
        return await until(lambda: self.button(verb, argument), timeout=WAIT_SECONDS)

    def whose_turn(self):
        board = self.board
        named = any(map(_takes_a_turn, buttons_on(board))) and self._names.search(board.text)
        return named and next(each for each in self.members if each.name == named[1])

    async def choose_peek(self, member, slot):
        """Opens the slots, and returns the choice of one untapped."""
        slots = (await self.press(member, ASK, "peek").interaction).message
        slots = self.channel.messages[slots.id]
        return member, slots, self.button(MOVE, f"peek {slot}", on=slots)

    async def peek(self, member, slot):
        """Returns the tap on the slot, which may be unanswered yet."""
        return self.tap(*await self.choose_peek(member, slot))

    def press(self, member, verb, argument=None, *, on=None):
        message = on or self.board
        button = self.button(verb, argument, on=message)
        if button is None:
            raise LookupError(f"no button for {verb} {argument} on {message!r}")
        return self.tap(member, message, button)

    def tap(self, member, message, button, **how):
        step = Step(member.click(message, custom_id=str(button), **how), button)
        if self.channel.discord.keep_history:
            self.steps.append(step)
        return step

    def choose(self):
        """The next tap as (member, message, button), or None while there is nothing to tap."""
        board = self.board
        if board is None:
            return None
        buttons = buttons_on(board)
        if is_a_round(board):
            return next(filter(None, map(self.in_round, self.members)), None)
        patient = time.monotonic() < self._spent_at + _PATIENCE_SECONDS
        if patient and self._position() == self._spent_position:
            return None
        if member := self.whose_turn():
            return member, *self._on_turn(member, board, buttons)
        for verb in ("skip", "again", "back"):
            if button := self.button(verb, on=board):
                return self._random.choice(self.members), board, button
        return None

    def in_round(self, member):
        """Their next tap in a round of Ride the Bus, if they have one."""
        board, (chosen, at) = self.board, self._chosen.get(member, (None, 0))
        own = (each for each in reversed(self.channel.messages.values()) if each.viewer is member)
        panel = next(own, None)
        private = buttons_on(panel) if panel else []
        # The messages can be a second behind.
        is_patient = time.monotonic() < at + _PATIENCE_SECONDS
        if moves := [button for button in private if button.verb == MOVE]:
            if is_patient and chosen[2:] == moves[0][2:] and move_of(chosen) != "doubt":
                return None
            cards = [button for button in private if button.verb == ASK]
            return (
                member,
                panel,
                self._pick(cards if cards and self._random.random() < 1 / 3 else moves),
            )
        # A kill can leave a panel behind that the bot knows nothing of.
        is_named = re.search(rf"All to choose|Waiting for [^·]*{member.name}", board.text)
        if is_patient or (panel and not is_named):
            return None
        return member, board, self._pick([b for b in buttons_on(board) if _takes_a_turn(b)])

    def step(self):
        """Makes one tap and returns its `Step`; None until the last one has shown its effect."""
        if self._last and self._last.interaction.token.waiting:
            return None
        choice = self.choose()
        return choice and self.take(*choice)

    def take(self, member, message, button, **how):
        """Makes a chosen tap."""
        if button.verb not in (SHOW_HAND, ASK) and move_of(button) != "peek":
            self._spent_position = self._position()
            self._spent_at = time.monotonic()
            self._chosen[member] = button, self._spent_at
        self._last = self.tap(member, message, button, **how)
        return self._last

    async def play_up_to(self, *names):
        """Plays until such a move or button is next, and returns that choice untapped.

        By default, any move that takes a turn.
        """
        async with asyncio.timeout(5 * WAIT_SECONDS):
            while True:
                choice = await until(self.choose, timeout=WAIT_SECONDS)
                name = move_of(choice[2]) if choice[2].verb == MOVE else choice[2].verb
                if name in names or (not names and choice[2].verb == MOVE and name not in OFF_TURN):
                    return choice
                await self.take(*choice).interaction.outcome()

    async def play(self, moves=1):
        """Plays until that many more moves have been accepted."""
        give_up_at = time.monotonic() + WAIT_SECONDS
        while moves:
            step = await until(self.step, timeout=WAIT_SECONDS)
            await step.interaction.outcome()
            if step.is_move and step.accepted:
                moves, give_up_at = moves - 1, time.monotonic() + WAIT_SECONDS
            elif time.monotonic() > give_up_at:
                raise AssertionError(f"play is stuck: {step.interaction.answer} on {self.board!r}")

    def _on_turn(self, member, board, buttons):
        on_turn = [button for button in buttons if _takes_a_turn(button)]
        if on_turn[0].game_number != self._game_number:
            self._game_number, self._peeked = on_turn[0].game_number, set()
            self._turns_before_call = len(self.members) * self._random.randint(2, 4)
        moves = [button for button in on_turn if button.verb == MOVE]
        panel, panel_moves = self._panel(member, on_turn[0])
        if any(move_of(button) == "draw" for button in moves):
            if panel:
                return panel, self._pick(panel_moves)
            return self._before_drawing(member, board, buttons) or (board, self._pick(moves))
        if panel and not moves:
            return panel, self._pick(panel_moves)
        return board, self._pick(moves or on_turn)

    def _before_drawing(self, member, board, buttons):
        last = self._last
        asked = last and last.button.verb == ASK and last.interaction.original
        if asked and asked.viewer is member:
            answers = [button for button in buttons_on(asked) if move_of(button) in OFF_TURN]
            if answers:
                return asked, self._pick(answers)
        peek = self.button(ASK, "peek", on=board)
        if peek and member not in self._peeked:
            self._peeked.add(member)
            return board, peek
        self._turns_before_call -= 1
        call = self.ever_call and self._turns_before_call < 0 and self.button(ASK, "call", on=board)
        return (board, call) if call else None

    def _panel(self, member, like):
        """Their private panel and its moves, unless they have just tapped one of those."""
        for message in reversed(self.channel.messages.values()):
            if message.viewer is member:
                moves = [
                    button
                    for button in buttons_on(message)
                    if button[2:4] == like[2:4] and _takes_a_turn(button)
                ]
                if moves:
                    return message, moves
        return None, []

    def _position(self):
        """What a move must change. The board may still be catching up with an earlier peek."""
        board = self.board
        named = self._names.search(board.text)
        return steps_on(board), named and named[1], bool(self.button(SHOW_HAND)), self._panels()

    def _panels(self):
        private = (message for message in self.channel.messages.values() if message.ephemeral)
        return {(each.id, step) for each in private for step in steps_on(each)}

    def _pick(self, buttons):
        return self._random.choice(buttons)


def _takes_a_turn(button):
    return button.verb == SHOW_HAND or (button.verb == MOVE and move_of(button) not in OFF_TURN)
