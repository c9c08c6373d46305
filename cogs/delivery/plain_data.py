"""A `Message` as the arguments that discord.py's calls take.

Screens are plain data, so that they can be compared. These two classes hand that data over as it
is, where discord.py would have us build an object for each component.
"""

import io
from typing import Any

import discord

from cogs.screens.components import Message, Upload


class _Components(discord.ui.LayoutView):
    def __init__(self, message: Message) -> None:
        super().__init__(timeout=None)
        self._message = message
        self.stop()  # So discord.py does not keep it. One listener hears every button.

    def to_components(self) -> list[dict[str, Any]]:
        return list(self._message.components)

    def has_components_v2(self) -> bool:
        return not self._message.content


class _Kept(discord.Attachment):
    """An edit must list the files that it keeps, but a V2 message's reply does not list them."""

    def __init__(self, upload: Upload) -> None:
        self.id, self.filename = upload.id or 0, upload.filename

    def to_dict(self) -> Any:
        return {"id": str(self.id), "filename": self.filename}


def to_send(message: Message) -> dict[str, Any]:
    return _content(message) | ({"files": _files(message)} if message.uploads else {})


def to_edit(message: Message) -> dict[str, Any]:
    return _content(message) | {"attachments": [*_files(message), *map(_Kept, message.kept)]}


def picture_id(sent: discord.Message) -> int | None:
    """The attachment that its gallery shows."""
    for part in sent.components:
        for inner in part.children if isinstance(part, discord.Container) else (part,):
            if isinstance(inner, discord.MediaGalleryComponent):
                return inner.items[0].media.attachment_id
    return None


def _content(message: Message) -> dict[str, Any]:
    pinged = [discord.Object(user_id) for user_id in message.pings]
    mentions = discord.AllowedMentions(
        everyone=False, roles=False, users=pinged, replied_user=False
    )
    arguments: dict[str, Any] = {"allowed_mentions": mentions}
    if message.content:
        arguments["content"] = message.content
    if message.components:
        arguments["view"] = _Components(message)
    return arguments


def _files(message: Message) -> list[discord.File]:
    return [
        discord.File(io.BytesIO(upload.data), upload.filename, description=upload.alt_text)
        for upload in message.uploads
    ]
