"""Guilds, and the members through whom a test acts."""

from discord import Permissions

from .channels import INVITE_PERMISSIONS, Channel, Thread
from .components import BUTTON, SELECT
from .gateway import GUILDS
from .interactions import Interaction
from .messages import Button, Message
from .wire import BOT_USER, MEMBERSHIP, OWNER, encode, snowflake, user_payload


class Guild:
    def __init__(self, discord, name, guild_id):
        self.id = guild_id
        self.name = name
        self.discord = discord
        self.channels = {}
        self.has_bot = True
        self.available = True

    def add_channel(self, name="cards", *, channel_id=None):
        channel = Channel(self, name, channel_id)
        channel.open()
        return channel

    def add_member(self, name, *, user_id=None, **permissions):
        """For example `manage_messages=True`. Pass `user_id` for one person in two guilds."""
        granted = Permissions(INVITE_PERMISSIONS)
        granted.update(use_application_commands=True, **permissions)
        if granted.administrator:
            granted = Permissions.all()
        return Member(user_id or snowflake(), name, granted.value)

    def remove_bot(self, *, notify=True):
        if notify:
            self.dispatch("GUILD_DELETE", encode({"id": str(self.id)}))
        self.has_bot = False

    def add_bot(self):
        self.has_bot = True
        self.dispatch("GUILD_CREATE", encode(self.payload()))

    def begin_outage(self):
        self.available = False
        self.dispatch("GUILD_DELETE", encode({"id": str(self.id), "unavailable": True}))

    def end_outage(self):
        self.available = True
        self.dispatch("GUILD_CREATE", encode(self.payload() | {"unavailable": False}))

    def dispatch(self, event, encoded, intent=GUILDS):
        """With commands installed but no bot member, interactions are all that arrives."""
        if self.has_bot or event == "INTERACTION_CREATE":
            self.discord.gateway.dispatch(self.id, event, encoded, intent)

    def payload(self):
        everyone = {"id": str(self.id), "name": "@everyone", "permissions": str(INVITE_PERMISSIONS)}
        channels = self.channels.values()
        return {
            "id": str(self.id),
            "name": self.name,
            "owner_id": OWNER["id"],
            "preferred_locale": "en-US",
            "member_count": 1,
            "roles": [everyone],
            "members": [MEMBERSHIP | {"user": BOT_USER}],
            "channels": [each.payload() for each in channels if not isinstance(each, Thread)],
            "threads": [
                each.payload()
                for each in channels
                if isinstance(each, Thread) and each.admits_bot and not each.archived
            ],
        }


class Member:
    """Each action is sent at once and returns an `Interaction`, to await now, later or never."""

    def __init__(self, user_id, name, permissions):
        self.id = user_id
        self.name = name
        self.permissions = permissions
        self.locale = "en-US"
        self._milliseconds_ahead = 0

    def __repr__(self):
        return f"<Member {self.name}>"

    @property
    def mention(self):
        return f"<@{self.id}>"

    def think(self):
        """What to add to an id so that taps at machine speed do not look like double taps."""
        self._milliseconds_ahead += 1000
        return self._milliseconds_ahead << 22

    def user_payload(self):
        return user_payload(self.id, self.name)

    def membership_payload(self):
        return MEMBERSHIP | {"permissions": str(self.permissions)}

    def say(self, channel, text):
        channel.admits_bot |= f"<@{BOT_USER['id']}>" in text
        return channel.post(Message(channel, author=self.user_payload()), {"content": text}, {})

    def slash(self, channel, command, /, **options):
        """For example `slash(channel, "table kick", member=bob)`."""
        data = channel.discord.commands.invocation(channel.guild, command, options)
        return Interaction(self, channel, data)

    def click(self, message, button=None, *, custom_id=None, overtaken=False):
        """Click a `Button`, or the one with that label.

        Like Discord, this refuses a button that the message no longer has, unless the click is
        `overtaken`: accepted just before an edit or a deletion.
        """
        if isinstance(button, str):
            matches = [each for each in message.buttons if each.label == button]
            if len(matches) != 1:
                raise LookupError(f"{len(matches)} buttons read {button!r} on {message!r}")
            button = matches[0]
        return self._use(message, button or Button("", custom_id, False), BUTTON, overtaken)

    def choose(self, message, *labels, placeholder=None):
        """Pick options by label, from the one select that offers them all."""
        matches = [
            select
            for select in message.selects
            if select.values_by_label.keys() >= set(labels)
            and placeholder in (None, select.placeholder)
        ]
        if len(matches) != 1:
            raise LookupError(f"{len(matches)} of {message.selects} offer {labels}")
        values = [matches[0].values_by_label[label] for label in labels]
        return self._use(message, matches[0], SELECT, values=values)

    def _use(self, message, component, component_type, overtaken=False, **data):
        if message.viewer not in (None, self):
            raise ValueError(f"{self.name} cannot see {message!r}")
        if component.disabled:
            raise ValueError(f"{component} is disabled")
        data |= {"custom_id": component.custom_id, "component_type": component_type}
        live = message.channel.messages.get(message.id)
        is_there = live and f'"custom_id":{encode(component.custom_id)}' in live.encoded
        return Interaction(
            self, message.channel, data, message, refused=not (is_there or overtaken)
        )
