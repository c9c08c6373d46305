"""A simulated server with the real bot in it, and shorthand for playing there."""

import csv
import io
import re
import sqlite3
from contextlib import closing
from functools import lru_cache

import discord
import orjson
import simcord
from simcord import interactions
from simcord.backend import serializers

from bot.app import create_bot
from bot.games.bus.guesses import QUESTIONS
from bot.games.cards import FULL_DECK
from bot.languages import _, speaking
from bot.settings import Settings
from bot.tables.model import Phase
from cogs.screens.components import walk

# Ann holds 5 9 K 2 (26) and Bob 3 4 Q 7 (24). The pile starts on 8♦; the stock on A♥ 6♣ J♦.
DEAL = "5S 9S KS 2S  3H 4H QH 7H  8D  AH 6C JD"

_UNDER_MORE = ("Join", "Rules", "Skip my drink", "Settings")


async def play_to_reveal(club):
    """From DEAL, Ann ends on 17 and Bob on 20."""
    for who, *move in (
        *((club.ann, "draw"), (club.ann, "swap", 3), (club.ann, "call")),
        *((club.bob, "draw"), (club.bob, "swap", 3)),
    ):
        await club.move(who, *move)


def stacked(*tops):
    """A shuffle that puts the given cards on top, one string for each shuffle in turn."""
    queue = [top.split() for top in tops]

    def shuffle(cards):
        top = queue.pop(0) if queue else []
        return (*top, *(card for card in cards if card not in top))

    return shuffle


@lru_cache(maxsize=512)
def _read(content, encoded):
    # Without the invisible marks that keep suits from turning into emojis, and words together.
    plain = encoded.decode().replace("\ufe0e", "").replace("\u00a0", " ")
    parts = list(walk(orjson.loads(plain)))
    markdown = "\n".join([content or "", *(part.get("content", "") for part in parts)])
    alt_texts = [item["description"] for part in parts for item in part.get("items", ())]
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    return {
        "parts": parts,
        "markdown": markdown,
        "text": "\n".join([markdown, *alt_texts]),
        "labels": [part["label"] for part in parts if "label" in part],
        "ids": ids,
        "verbs": [custom_id.split(":")[1] for custom_id in ids],
        "everything": f"{content} {orjson.loads(encoded)}",
    }


class Seen:
    """One message, as it stands now."""

    def __init__(self, stored):
        self.id = stored.id
        self.stored = stored
        self.private = bool(stored.flags & 64)
        vars(self).update(_read(stored.content, orjson.dumps(stored.components)))
        self.everything += f" {stored.attachments}"

    def id_of(self, verb):
        return self.ids[self.verbs.index(verb)]


class Club:
    def __init__(self, env, database, channel=None):
        self.env = env
        self.database = database
        self.guild = env.guild if channel else env.create_guild()
        self.channel = channel or self.guild.create_text_channel("cards")
        self.ann, self.bob, self.cy, self.spectator = map(self.member, ("Ann", "Bob", "Cy", "Sam"))

    @staticmethod
    def make_bot(database, **settings):
        return create_bot(Settings(_env_file=None, database_path=database, **settings))

    @property
    def room(self):
        return self.env.bot.room

    @property
    def table(self):
        return self.room.tables.at(self.channel.id)

    def member(self, name, guild=None, **permissions):
        guild = guild or self.guild
        roles = [guild.create_role(name, permissions=discord.Permissions(**permissions))]
        return guild.add_member(self.env.create_user(name), roles=roles if permissions else ())

    def go_to(self, channel_id):
        self.channel = simcord.ChannelHandle(
            self.env, self.guild, self.env.backend.channels[channel_id]
        )

    def stack(self, *tops):
        assert all(card in FULL_DECK for top in tops for card in top.split())
        self.room.tables.shuffle = stacked(*tops)

    async def restart(self, down_for=0):
        """As after a crash: the old bot gets no chance to tidy up."""
        old = self.env.bot
        old.room.tasks.closing = True
        await self.env.advance_time(down_for)
        await self.env.restart_bot(self.make_bot(self.database))
        await old.close()

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    def messages(self, viewer=None, channel=None):
        stored = self.env.backend.messages.get((channel or self.channel).id, {}).values()
        return [Seen(m) for m in stored if m.visible_to((viewer or self.spectator).id)]

    def private(self, viewer):
        return [message for message in self.messages(viewer) if message.private]

    def sees(self, viewer, words):
        return any(words in message.everything for message in self.messages(viewer))

    @property
    def board(self):
        [live] = [message for message in self.messages() if "menu" in message.verbs]
        return live

    async def slash(self, who, command, channel=None, **options):
        """Returns the text of the answer."""
        result = await who.slash(channel or self.channel, command, **options)
        return self.answer(result)

    async def tap(self, who, label, on=None):
        """Taps the newest button with that label that the person can see, or finds under More."""
        if on is None:
            if label in _UNDER_MORE and not self._offers(who, label):
                await self.tap(who, "More")
            offers = self._offers(who, label)
            assert offers, f"no {label!r} button in {[m.labels for m in self.messages(who)]}"
            on = offers[-1]
        custom_id = next(p["custom_id"] for p in on.parts if self._is(label, p.get("label", "")))
        return self.answer(await who.click(self.handle(who, on), custom_id=custom_id))

    def _offers(self, who, label):
        return [m for m in self.messages(who) if any(self._is(label, x) for x in m.labels)]

    async def select(self, who, verb, value):
        """From the newest menu for that verb."""
        on = [message for message in self.messages(who) if verb in message.verbs][-1]
        handle = self.handle(who, on)
        return self.answer(await who.select(handle, [str(value)], custom_id=on.id_of(verb)))

    async def switch(self, who, game):
        if not any("switch" in message.verbs for message in self.messages(who)):
            await self.tap(who, "Settings")
            await self._turn_to(who, "nh:switch:")
        return await self.select(who, "switch", game)

    async def _turn_to(self, who, menu):
        """Pages through Settings. Returns their private message, and that menu's id."""
        for _page in range(4):
            [panel] = self.private(who)
            if found := [each for each in panel.ids if each.startswith(menu)]:
                return panel, found[0]
            await self.tap(who, "More settings")
        raise LookupError(menu)

    async def press(self, who, verb):
        """Taps the newest button for that verb, whatever its label."""
        on = [message for message in self.messages(who) if verb in message.verbs][-1]
        return self.answer(await who.click(self.handle(who, on), custom_id=on.id_of(verb)))

    async def choose(self, who, setting, value):
        """From a menu in their private message: a lobby's setting, or a move's verb."""
        panel, custom_id = await self._turn_to(who, (f"nh:set:{setting}:", f"nh:move:{setting}:"))
        await who.select(self.handle(who, panel), [str(value)], custom_id=custom_id)

    async def peek(self, who, slot):
        """By button. Returns the text of the last answer."""
        answer = await self.tap(who, "Peek")
        offered = [m for m in self.private(who) if any(self._is(str(slot), x) for x in m.labels)]
        return await self.tap(who, str(slot), offered[-1]) if offered else answer

    async def call(self, who):
        await self.tap(who, "GOLF!")
        if any(":move:call:" in each for m in self.private(who) for each in m.ids):
            await self.tap(who, "Yes, call it")

    def payload_of(self, who, message, custom_id):
        backend = self.env.backend
        record, payload = interactions.base_payload(
            backend,
            type=3,
            channel_id=message.stored.channel_id,
            guild_id=self.guild.id,
            user_id=who.id,
            data={"custom_id": custom_id, "component_type": 2},
        )
        record.source_message_id = message.id
        return payload | {"message": dict(serializers.message_payload(backend, message.stored))}

    async def at_once(self, *taps):
        """Each is (who, message, custom id). All arrive before the bot has answered any."""
        for tap in taps:
            self.env.backend.emit("INTERACTION_CREATE", self.payload_of(*tap))
        await self.env.settle()

    def told(self, who):
        """All that the person now sees in private."""
        return "\n".join(message.text for message in self.private(who))

    def handle(self, who, seen):
        return next(m for m in self.channel.history(viewer=who) if m.id == seen.id)

    async def refused(self, who, command, **options):
        """Runs a command that must change nothing and be answered in private."""
        before = self.rows("SELECT * FROM tables"), self.rows("SELECT * FROM ledger")
        result = await who.slash(self.channel, command, **options)
        assert result.ephemeral
        assert (self.rows("SELECT * FROM tables"), self.rows("SELECT * FROM ledger")) == before
        return self.answer(result)

    async def start(self, game, *players, **options):
        """Golf is at Traditional strength unless told otherwise, so that sips equal totals."""
        host, *others = players or (self.ann, self.bob)
        if game == "golf":
            options = {k: v for k, v in ({"counts_per_sip": 1} | options).items() if v is not None}
        await self.slash(host, f"{game} start", **options)
        if self.table.phase is Phase.COUNTING:
            await self.tap(host, "End it and start")
        for player in others:
            await self.tap(player, "Join")
        await self.tap(host, "Begin")

    async def move(self, who, verb, argument=None):
        """A move as a record has it, made by slash command."""
        group = "table" if verb == "leave" else self.table.setup.game_key
        if group == "bus" and any(verb in answers for answers in QUESTIONS):
            return await self.slash(who, "bus guess", answer=verb)
        option = {"peek": "slot", "swap": "slot", "bet": "sips", "pick": "card"}.get(verb)
        return await self.slash(who, f"{group} {verb}", **({option: argument} if option else {}))

    def cautious_move(self, who=None):
        """The verb and argument of a sensible move, by default for whoever is up."""
        table = self.table
        seat = table.play.seat_of(who.id) if who else table.turn
        return table.game.cautious_move(table.play.state, seat)[1:]

    async def hole(self, **options):
        """A whole hole from DEAL, at a new table."""
        self.stack(DEAL)
        await self.start("golf", **{"holes": 1} | options)
        await play_to_reveal(self)

    async def play_out(self, *people, until=lambda table: False):
        """Sensible moves by those people, and time for the computer's, to the game's end."""
        while (table := self.table).turn is not None and not until(table):
            there = {player.id for player in table.awaited if not player.gone}
            up = next((who for who in people if who.id in there), None)
            await (self.move(up, *self.cautious_move(up)) if up else self.wait(2))

    async def finish_hole(self, caller, *others):
        await self.move(caller, "call")
        await self.play_out(caller, *others)

    def dump(self):
        """Everything in the database about servers and people, as text."""
        with closing(sqlite3.connect(self.database)) as connection:
            rows = [line for line in connection.iterdump() if line.startswith("INSERT")]
        return "\n".join(row for row in rows if not re.search("synced_commands|marks", row))

    def rows(self, sql, *parameters):
        with closing(sqlite3.connect(self.database)) as connection, connection:
            return connection.execute(sql, parameters).fetchall()

    def tab(self, who):
        """(sips, points) in the ledger."""
        sql = "SELECT total(sips), total(points) FROM ledger WHERE user_id = ?"
        return self.rows(sql, who.id)[0]

    async def download(self, who, command, channel=None, index=0):
        result = await who.slash(channel or self.channel, command)
        assert result.ephemeral
        return await result.response.attachments[index].read()

    async def export(self, who, channel=None):
        data = await self.download(who, "drinks export", channel)
        return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))

    def _is(self, wanted, label):
        languages = {
            "en-US",
            *getattr(self.env, "locales", {}).values(),
            self.table.setup.language if self.table else "",
        }
        return any(_reads_as(wanted, label, language) for language in languages)

    def answer(self, result):
        assert result.acknowledged
        return Seen(result.response._message).text if result.response else ""


def _reads_as(wanted, label, language):
    """`wanted` is the English label, less any card or price."""
    with speaking(language):
        if wanted == "Take":
            return re.fullmatch(_("Take {card}", card="[0-9AJQK]+[♠♥♦♣]"), label) is not None
        words = [_(wanted)]
        if wanted == "Believe":
            return re.match("Believe( both| all)?(:|$)", label) is not None
        if wanted == "Doubt":
            return label.startswith("Doubt")
        if wanted == "Join":
            words.append(_("Get in line"))
        if (slot := wanted.removeprefix("Card ")).isdigit():
            words.append(_("Card {number}", number=slot))
    words = [each.replace("\u00a0", " ") for each in words]
    return label in words or label.partition(" · ")[0] in words
