"""Components V2 messages as plain data.

Plain data can be compared, which saves needless edits, and discord.py keeps no view alive for it.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import orjson
from discord import ButtonStyle, ComponentType

Component = dict[str, Any]

TEXT_LIMIT = 4000
FELT = 0x1F7A4D
GOLD = 0xE0A526
SLATE = 0x6B7280


class Upload(NamedTuple):
    filename: str
    data: bytes
    alt_text: str | None = None
    id: int | None = None
    """Discord's, once it is attached."""


class Message(NamedTuple):
    components: tuple[Component, ...] = ()
    content: str = ""
    """With it, the message is of the older kind, whose components can only be rows."""
    uploads: tuple[Upload, ...] = ()
    pings: tuple[int, ...] = ()
    """The only users who may be notified."""
    kept: tuple[Upload, ...] = ()
    """Earlier attachments that an edit keeps. Discord wants them listed."""


def text(content: str) -> Component:
    return {"type": ComponentType.text_display.value, "content": _plain_suits(content)}


def button(
    label: str, custom_id: str, style: ButtonStyle = ButtonStyle.secondary, *, enabled: bool = True
) -> Component:
    return {
        "type": ComponentType.button.value,
        "style": style.value,
        "label": _plain_suits(label),
        "custom_id": custom_id,
        "disabled": not enabled,
    }


def disabled(part: Component) -> Component:
    """A button, or every one in a row."""
    if "components" in part:
        return part | {"components": [disabled(each) for each in part["components"]]}
    return part | {"disabled": True}


def select(
    placeholder: str, custom_id: str, options: Mapping[str, str], chosen: str = ""
) -> Component:
    """In a row of its own. `options` gives each value's label."""
    listed = [
        {"label": options[each], "value": each, "default": each == chosen} for each in options
    ]
    kind = ComponentType.select.value
    return row(
        {"type": kind, "custom_id": custom_id, "placeholder": placeholder, "options": listed}
    )


def row(*items: Component) -> Component:
    return {"type": ComponentType.action_row.value, "components": list(items)}


def rows(buttons: Sequence[Component]) -> list[Component]:
    return [row(*buttons[at : at + 5]) for at in range(0, len(buttons), 5)]


def beside_a_picture(content: str, url: str, alt_text: str) -> Component:
    small = {"type": ComponentType.thumbnail.value, "media": {"url": url}, "description": alt_text}
    return {"type": ComponentType.section.value, "components": [text(content)], "accessory": small}


def gallery(upload: Upload) -> Component:
    item = {"media": {"url": f"attachment://{upload.filename}"}, "description": upload.alt_text}
    return {"type": ComponentType.media_gallery.value, "items": [item]}


def container(parts: Iterable[Component], colour: int = FELT) -> Component:
    return {"type": ComponentType.container.value, "accent_color": colour, "components": [*parts]}


def panel(parts: Sequence[Component], colour: int = FELT) -> tuple[Component, ...]:
    """A container with its closing buttons outside it, where a phone has room for one more."""
    inside = len(parts)
    while parts[inside - 1]["type"] == ComponentType.action_row.value:
        inside -= 1
    return container(parts[:inside], colour), *parts[inside:]


def say(content: str, *rows: Component) -> Message:
    return Message((text(content), *rows))


def walk(components: Iterable[Component]) -> Iterator[Component]:
    for component in components:
        yield component
        if "components" in component:
            yield from walk(component["components"])
        if "accessory" in component:
            yield component["accessory"]


def digest(message: Message) -> int:
    """Stands in for a message that was sent, which would take 8 kB to keep."""
    return hash((orjson.dumps(message.components), message.content, message.kept))


def is_too_long(message: Message) -> bool:
    """In UTF-16 units, the stricter of the ways Discord might count."""
    if len(orjson.dumps(message.components)) <= TEXT_LIMIT:  # Most are, and this is quicker.
        return False
    words = "".join(part.get("content", "") for part in walk(message.components))
    return len(words.encode("utf-16-le")) // 2 > TEXT_LIMIT


def _plain_suits(words: str) -> str:
    """Asks for suits as letters. As emojis, ♠ and ♣ are near black on Discord's dark theme."""
    if words.isascii():
        return words
    for suit in "♠♥♦♣":
        words = words.replace(suit, suit + "\ufe0e")
    return words
