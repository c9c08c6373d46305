"""What a game puts on screen, free of Discord: Markdown text and labelled choices."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.games.cards import Card, Cards, card_name
from bot.games.result import Result
from bot.languages import _, listed, ngettext, speaking
from bot.languages.catalogues import ENGLISH

SHOW_HAND = "show"
"""The verb of a choice that is no move: it opens the seat's private panel."""

_PLACEHOLDER = re.compile(r"\{(\d+)\}|\{(\w{2,3})\}")


@dataclass(frozen=True, slots=True)
class Choice:
    label: str
    verb: str
    argument: int | None = None
    main: bool = False
    asks: bool = False
    """The tap first opens the game's private question for this move."""
    first: tuple[str, int] | None = None
    """The verb and argument of a move that the same tap makes before this one."""
    only_asks: bool = False
    """Like `asks`, where there is always a question. It commits to nothing, so never goes stale."""


Rows = tuple[tuple[Choice, ...], ...]


class Large(NamedTuple):
    """The card that matters just now, beside words that name it."""

    card: Card
    words: str


class Tip(NamedTuple):
    """One sentence for someone who meets a kind of decision for the first time."""

    key: str
    """It is stored, and starts with the game's own."""
    words: str


@dataclass(frozen=True, slots=True)
class Scene:
    """The public board's content, top to bottom."""

    subtitle: str
    blocks: tuple[str | Large, ...]
    prompt: str = ""
    """Who is up and what they can do. It sits by the buttons, where a phone shows it."""
    rows: Rows = ()
    aside: Choice | None = None
    """A choice that must not be tapped by accident. It is kept apart from the rows."""
    opener: str = ""
    """With one, more than two choices leave the board for the private panel of the seat on turn,
    and a button with this label opens it."""
    progress: str = ""
    """The grey line at the top, in place of the game's title: "Dealer 2 of 6"."""
    standing: str = ""
    """Who leads. It shares a grey line with the clock."""
    pictured: str = ""
    """What the picture of a finished game shows. It stands in where no picture can be sent."""


@dataclass(frozen=True, slots=True)
class Question:
    """Asked in private before a move: which slot, or whether it is really meant."""

    text: str
    rows: Rows


class Line(NamedTuple):
    """Something that the table was told, in words."""

    key: str | None
    words: str


@dataclass(frozen=True, slots=True)
class Hand:
    """A seat's private panel. It can be reopened for as long as the game returns it."""

    card: Card | Cards
    text: str
    rows: Rows = ()
    secret: bool = True
    """False when the board already shows all of it, so it need not open by itself."""
    large: bool = True
    """Whether a single card is drawn large."""


class Cast:
    """Words for the seats and cards of one game. This plain version serves replays."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names = names

    def name(self, seat: int) -> str:
        return self._names[seat]

    def label(self, seat: int) -> str:
        """The name for a button, where Markdown means nothing."""
        return self.name(seat)

    def status(self, seat: int) -> str:
        """A note to follow a name in a list of seats, such as " · away"."""
        return ""

    def card(self, card: Card) -> str:
        return card_name(card)

    def art(self, card: Card) -> str:
        """The card as a picture alone. Empty where there is none."""
        return ""

    def back(self, slot: int = 0) -> str:
        return f"`{slot or '?'}`"

    def booked(self, seat: int, reason: str, sips: int) -> tuple[int, int] | None:
        """The sips and points of the seat's latest drink for this reason; None to not say."""
        return sips, 0

    def has_passed(self, seat: int, reason: str) -> bool:
        """Whether some of that drink has become points since it was poured."""
        return False

    def penalty(self, seat: int, reason: str, sips: int) -> str:
        """That drink as a sentence: "Ann drinks 3 sips."."""
        name, (drunk, points) = self.name(seat), self.booked(seat, reason, sips) or (sips, sips)
        if not points:
            return ngettext(
                "{name} drinks {count} sip.", "{name} drinks {count} sips.", drunk, name=name
            )
        if not drunk:
            return ngettext(
                "{name} gets {count} penalty point.",
                "{name} gets {count} penalty points.",
                points,
                name=name,
            )
        return ngettext(
            "{name} owed {count} sip or point.",
            "{name} owed {count} sips or points.",
            sips,
            name=name,
        )

    def amount(self, seat: int, reason: str, sips: int) -> str:
        """The same without a verb: "3 sips"."""
        booked = self.booked(seat, reason, sips)
        return amount_text(*booked) if booked and not all(booked) else either_text(sips)

    def price(self, sips: int) -> str:
        return amount_text(sips, 0)

    def tab(self, seat: int, sips: int) -> str:
        """What the seat owed in this game, without saying who drank."""
        return str(sips)

    def result(self) -> Result:
        """Of this hole or game. In play, as it stands."""
        return Result()

    def cards(self, cards: Cards) -> str:
        return " ".join(self.card(card) for card in cards)

    def recent(self, count: int) -> str:
        """The last few things that happened, in small print."""
        return ""

    def news(self, but_for: Container[str | None] = ()) -> list[Line]:
        """What the latest move brought, oldest first."""
        return []

    def notable(self, routine: Container[str | None]) -> str:
        """The news that the board does not show in some other way."""
        return stacked(*(bold(line.words) for line in self.news(routine)))

    def fill(self, template: str) -> str:
        return _PLACEHOLDER.sub(
            lambda found: self.name(int(found[1])) if found[1] else card_name(found[2]), template
        )


def stacked(*lines: str) -> str:
    return "\n".join(filter(None, lines))


def bold(words: str) -> str:
    return f"**{words}**"


def dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def labelled(label: str, value: object) -> str:
    return _("{label}: {value}", label=label, value=value)


def boldly_labelled(label: str, value: object) -> str:
    return _("**{label}:** {value}", label=label, value=value)


def small(words: str) -> str:
    return f"-# {words}" if words else ""


def sips_text(sips: int) -> str:
    return ngettext("{count} sip", "{count} sips", sips)


def players_text(players: int) -> str:
    return ngettext("{count} player", "{count} players", players)


def some_of(names: Sequence[str], most: int = 4) -> str:
    """As many as there is room for: "Ann, Bob, Cy and 4 others"."""
    if len(names) <= most:
        return listed(names)
    named = names[: most - 1]
    return listed([*named, ngettext("{count} other", "{count} others", len(names) - len(named))])


def leaders(names: Sequence[str], score: str) -> str:
    """`score` has its unit, such as "9 strokes"."""
    if len(names) > 1:
        return _("{names} lead with {total}", names=some_of(names), total=score)
    return _("{name} leads with {total}", name=names[0], total=score)


def cards_text(cards: int) -> str:
    return ngettext("{count} card", "{count} cards", cards)


def strokes_text(strokes: int) -> str:
    # Translators: the unit of a hole's score, as on a real course.
    return ngettext("{count} stroke", "{count} strokes", strokes)


def amount_text(sips: int, points: int) -> str:
    parts = [sips_text(sips)] if sips else []
    if points:
        parts.append(ngettext("{count} penalty point", "{count} penalty points", points))
    # Translators: no sips and no points.
    return " + ".join(parts) or _("nothing")


def either_text(amount: int) -> str:
    """For where it must not show who drinks."""
    return ngettext("{count} sip or point", "{count} sips or points", amount)


def owes_text(sips: int, points: int) -> str:
    """English only: it is half a sentence."""
    with speaking(ENGLISH):
        return f"{'drinks' if sips else 'gets'} {amount_text(sips, points)}"


def in_rows(choices: Sequence[Choice], width: int) -> Rows:
    return tuple(tuple(choices[at : at + width]) for at in range(0, len(choices), width))
