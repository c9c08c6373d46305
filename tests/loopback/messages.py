"""A stored message: how the bot's requests change it, and how a test reads it."""

import copy
import json
import re
import time
from typing import NamedTuple

from . import components
from .components import BUTTON, COMPONENTS_V2, EPHEMERAL, LOADING, SELECT, TEXT, flatten
from .errors import require
from .wire import BOT_USER, encode, snowflake, timestamp

_MENTION = re.compile(r"<@!?(\d+)>")


class Button(NamedTuple):
    label: str
    custom_id: str
    disabled: bool


class Select(NamedTuple):
    placeholder: str
    custom_id: str
    disabled: bool
    values_by_label: dict[str, str]


class Message:
    """Follows later edits; `snapshot()` gives a copy that does not."""

    def __init__(self, channel, *, author=BOT_USER, viewer=None, flags=0, extra=None):
        self.id = snowflake()
        self.channel = channel
        self.viewer = viewer  # The one member who sees it, if it is ephemeral.
        self.from_bot = author is BOT_USER
        self.deleted = False
        self.attachments = []  # A V2 message's payload lists none: its components hold their ids.
        self.files = {}  # Name to bytes; empty when history is off.
        self.pinged = set()  # Ids of the users notified when it was sent. Edits notify nobody.
        self.changed_at = time.monotonic()
        # Kept as text: snapshots are then free, and thousands of boards give the garbage
        # collector nothing to walk, whose pauses would count as the bot's latency.
        self.encoded = encode(
            {
                "id": str(self.id),
                "channel_id": str(channel.id),
                "guild_id": str(channel.guild.id),
                "type": 0,
                "author": author,
                "timestamp": timestamp(),
                "edited_timestamp": None,
                "flags": flags | (EPHEMERAL if viewer else 0),
                "content": "",
                "embeds": [],
                "components": [],
                "attachments": [],
                "mentions": [],
                "mention_roles": [],
                "mention_everyone": False,
                "pinned": False,
                "tts": False,
                **(extra or {}),
            }
        )

    def __repr__(self):
        audience = f"for {self.viewer.name}" if self.viewer else "public"
        return f"<Message {audience} {self.text!r} {self.labels}>"

    def snapshot(self):
        return copy.copy(self)

    @property
    def payload(self):
        return json.loads(self.encoded)

    @property
    def ephemeral(self):
        return self.viewer is not None

    @property
    def loading(self):
        """Whether it is still the "thinking…" placeholder of a deferred answer."""
        return bool(self.payload["flags"] & LOADING)

    @property
    def text(self):
        payload = self.payload
        parts = [payload["content"]]
        for embed in payload["embeds"]:
            parts += [embed.get("title"), embed.get("description")]
            parts += [f"{field['name']}\n{field['value']}" for field in embed.get("fields", ())]
        parts += [
            each["content"] for each in flatten(payload["components"]) if each["type"] == TEXT
        ]
        return "\n".join(part for part in parts if part)

    @property
    def buttons(self):
        """Those that reach the bot, so no links. One without a label goes by its emoji's name."""
        return [
            Button(
                each.get("label") or each["emoji"]["name"],
                each["custom_id"],
                each.get("disabled", False),
            )
            for each in self._components(BUTTON)
            if "custom_id" in each
        ]

    @property
    def labels(self):
        """Of the buttons that can be clicked."""
        return [button.label for button in self.buttons if not button.disabled]

    @property
    def selects(self):
        return [
            Select(
                each.get("placeholder", ""),
                each["custom_id"],
                each.get("disabled", False),
                {option["label"]: option["value"] for option in each["options"]},
            )
            for each in self._components(SELECT)
        ]

    def _components(self, kind):
        return [each for each in flatten(self.payload["components"]) if each["type"] == kind]

    def delete(self, *, notify=True):
        """As a moderator would, or the viewer of an ephemeral by dismissing it."""
        self.channel.remove(self, notify=notify)

    def write(self, body, uploads, *, is_edit):
        """Apply a request's body, or raise and change nothing."""
        payload = self.payload
        for field, empty in (("content", ""), ("embeds", []), ("components", [])):
            if field in body:
                payload[field] = body[field] or empty
        # Visibility is fixed at creation, and V2 can be switched on but never off.
        payload["flags"] |= (body.get("flags") or 0) & COMPONENTS_V2
        if is_edit:
            payload["flags"] &= ~LOADING
            payload["edited_timestamp"] = timestamp()
        is_v2 = payload["flags"] & COMPONENTS_V2
        # An edit must list what it keeps. One that lists nothing is reported to lose its files.
        listed = {"attachments": []} | body if is_v2 else body
        payload["attachments"] = attachments = _attachments_after(self.attachments, listed, uploads)
        components.check_message(payload)
        if "components" in body:
            payload["components"] = _as_stored(payload["components"], payload["attachments"])
        self.attachments = attachments
        self.encoded = encode(payload | {"attachments": []} if is_v2 else payload)
        self.changed_at = time.monotonic()
        if self.channel.discord.keep_history:
            files = self.files | dict(uploads.values())
            names = [attachment["filename"] for attachment in attachments]
            self.files = {name: files[name] for name in names}
            if not is_edit:
                self.pinged = _pinged(self.text, body.get("allowed_mentions"))


def _attachments_after(current, body, uploads):
    listed = {str(each["id"]): each for each in body.get("attachments") or ()}
    current = [each for each in current if "attachments" not in body or each["id"] in listed]
    for index, (filename, content) in uploads.items():
        description = listed.get(index, {}).get("description")
        require(len(description or "") <= 1024, "alt text is over 1024 characters")
        require(len(content) <= 10 << 20, "a file is over 10 MiB")
        attachment_id = str(snowflake())
        url = f"https://cdn.invalid/attachments/{attachment_id}/{filename}"
        current.append(
            {
                "id": attachment_id,
                "filename": filename,
                "description": description,
                "size": len(content),
                "url": url,
                "proxy_url": url,
            }
        )
    return current


def _as_stored(tree, attachments):
    """Number the components, and point attachment:// references at their files."""
    # The request's own body stays as it was sent, for the call log.
    tree = json.loads(encode(tree))
    by_reference = {f"attachment://{each['filename']}": each for each in attachments}
    for number, component in enumerate(flatten(tree), 1):
        component.setdefault("id", number)
        for media in components.media_of(component):
            if media["url"].startswith("attachment://"):
                attachment = by_reference.get(media["url"])
                require(attachment, f"{media['url']} is not attached")
                media.update(url=attachment["url"], attachment_id=attachment["id"])
    return tree


def _pinged(text, allowed):
    mentioned = {int(user_id) for user_id in _MENTION.findall(text)}
    if allowed is None or "users" in allowed.get("parse", ()):
        return mentioned
    return mentioned & {int(user_id) for user_id in allowed.get("users", ())}
