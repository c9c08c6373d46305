"""Text channels and threads: their messages, and the ways they can break under the bot."""

import time

from discord import Permissions

from . import errors
from .errors import ApiError
from .gateway import GUILD_MESSAGES
from .waiting import until
from .wire import BOT_ID, OWNER, encode, snowflake, timestamp

# The least a bot is invited with: view, send, embed, attach, and send in threads.
INVITE_PERMISSIONS = 309237697536
KEPT_WITHOUT_HISTORY = 20


class Channel:
    EVENT_PREFIX = "CHANNEL"

    def __init__(self, guild, name, channel_id=None):
        self.id = channel_id or snowflake()
        self.name = name
        self.guild = guild
        self.discord = guild.discord
        self.messages = {}
        self.threads = []
        self.deleted = False
        self.admits_bot = True  # False in a private thread, until someone mentions the bot there.
        self._bot_permissions = Permissions(INVITE_PERMISSIONS)
        self._work_in_progress = 0
        self._last_activity = time.monotonic()

    def __repr__(self):
        return f"<{type(self).__name__} {self.name}>"

    # What a test reads.

    def visible_to(self, member):
        """The public messages and this member's ephemerals, oldest first."""
        return [each for each in self.messages.values() if each.viewer in (None, member)]

    @property
    def public_messages(self):
        return self.visible_to(None)

    def latest_with(self, label, member=None):
        """The newest message on which that member, or else anyone, can click `label`."""
        return next((m for m in reversed(self.visible_to(member)) if label in m.labels), None)

    async def quiet(self, seconds=0.2, *, timeout=60.0):
        """Wait until no call or unanswered interaction has touched this channel for `seconds`."""
        since = time.monotonic()

        def is_quiet():
            idle = time.monotonic() - max(since, self._last_activity)
            return not self._work_in_progress and idle >= seconds

        await until(is_quiet, timeout=timeout)

    # What a test does.

    def add_thread(self, name="thread", *, private=False):
        thread = Thread(self, name, private)
        self.threads.append(thread)
        thread.open()
        return thread

    def delete(self, *, notify=True):
        """Its threads go too, and get no events of their own."""
        for thread in self.threads:
            thread.delete(notify=False)
        self.deleted = True
        self.discord.channels.pop(self.id, None)
        self.guild.channels.pop(self.id, None)
        for message in list(self.messages.values()):
            self.remove(message, notify=False)
        if notify:
            self._announce("DELETE")

    def set_bot_permissions(self, **permissions):
        """For example `send_messages=False`. Threads follow their parent."""
        self.bot_permissions.update(**permissions)
        self._announce("UPDATE")

    # What the server does.

    @property
    def bot_permissions(self):
        return self._bot_permissions

    def open(self):
        self.discord.channels[self.id] = self.guild.channels[self.id] = self
        self._announce("CREATE")

    def begin_work(self):
        self._work_in_progress += 1

    def end_work(self):
        self._work_in_progress -= 1
        self._last_activity = time.monotonic()

    def payload(self):
        granted = self.bot_permissions.value
        overwrite = {
            "id": str(BOT_ID),
            "type": 1,
            "allow": str(granted & ~INVITE_PERMISSIONS),
            "deny": str(INVITE_PERMISSIONS & ~granted),
        }
        return {
            "id": str(self.id),
            "guild_id": str(self.guild.id),
            "type": 0,
            "name": self.name,
            "position": 0,
            "permission_overwrites": [] if granted == INVITE_PERMISSIONS else [overwrite],
        }

    def bot_may_send(self):
        return self.bot_permissions.send_messages

    def post(self, message, body, uploads):
        self._check_open(message, is_edit=False)
        message.write(body, uploads, is_edit=False)
        self.messages[message.id] = message
        if not self.discord.keep_history and len(self.messages) > KEPT_WITHOUT_HISTORY:
            del self.messages[min(self.messages.values(), key=lambda each: each.changed_at).id]
        self._publish("MESSAGE_CREATE", message)
        return message

    def edit(self, message, body, uploads):
        self._check_open(message, is_edit=True)
        message.write(body, uploads, is_edit=True)
        self._publish("MESSAGE_UPDATE", message)
        return message

    def find(self, message_id):
        if self.deleted:
            raise ApiError(errors.UNKNOWN_CHANNEL)
        if message_id not in self.messages:
            raise ApiError(errors.UNKNOWN_MESSAGE)
        return self.messages[message_id]

    def remove(self, message, *, notify=True):
        if message.id not in self.messages:
            return  # A test deleting a board may lose the race with the bot.
        self.messages.pop(message.id).deleted = True
        if notify and not message.ephemeral:
            ids = {"id": message.id, "channel_id": self.id, "guild_id": self.guild.id}
            self._message_event("MESSAGE_DELETE", encode({k: str(v) for k, v in ids.items()}))

    def _check_open(self, message, *, is_edit):
        if self.deleted:
            raise ApiError(errors.UNKNOWN_CHANNEL)

    def _publish(self, event, message):
        if message.from_bot and self.discord.keep_history:
            self.discord.history.append(message.snapshot())
            self.discord.on_publish(self.discord.history[-1])
        if not message.from_bot:
            # Reading other people's words takes a privileged intent.
            self._message_event(event, encode(message.payload | {"content": ""}))
        elif not message.ephemeral:
            self._message_event(event, message.encoded)

    def _message_event(self, event, encoded):
        if self.bot_permissions.view_channel and self.admits_bot:
            self.guild.dispatch(event, encoded, GUILD_MESSAGES)

    def _announce(self, change):
        if self.admits_bot:
            self.guild.dispatch(f"{self.EVENT_PREFIX}_{change}", encode(self.payload()))


class Thread(Channel):
    EVENT_PREFIX = "THREAD"

    def __init__(self, parent, name, private=False):
        super().__init__(parent.guild, name)
        self.private, self.admits_bot = private, not private
        self.parent = parent
        self.archived = self.locked = False
        self._archive_changed_at = timestamp()

    def archive(self, *, locked=False, notify=True):
        self._set_state(archived=True, locked=locked, notify=notify)

    def reopen(self):
        self._set_state(archived=False, locked=False, notify=True)

    def set_bot_permissions(self, **permissions):
        self.parent.set_bot_permissions(**permissions)

    @property
    def bot_permissions(self):
        return self.parent.bot_permissions

    def bot_may_send(self):
        return self.bot_permissions.send_messages_in_threads

    def payload(self):
        return {
            "id": str(self.id),
            "guild_id": str(self.guild.id),
            "parent_id": str(self.parent.id),
            "owner_id": OWNER["id"],
            "type": 12 if self.private else 11,
            "name": self.name,
            "message_count": len(self.messages),
            "member_count": 1,
            "thread_metadata": {
                "archived": self.archived,
                "locked": self.locked,
                "auto_archive_duration": 1440,
                "archive_timestamp": self._archive_changed_at,
            },
        }

    def _set_state(self, *, archived, locked, notify):
        self.archived, self.locked = archived, locked
        self._archive_changed_at = timestamp()
        if notify:
            self._announce("UPDATE")

    def _check_open(self, message, *, is_edit):
        super()._check_open(message, is_edit=is_edit)
        if message.ephemeral or not self.archived:
            return
        if is_edit:
            raise ApiError(errors.THREAD_ARCHIVED)
        if self.locked:
            raise ApiError(errors.THREAD_LOCKED)
        self.reopen()
