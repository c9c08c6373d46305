"""Game records: reading and writing the JSON format."""

import json
from collections.abc import Container, Sequence
from dataclasses import asdict
from typing import Annotated, NamedTuple

from pydantic import (
    AfterValidator,
    BaseModel,
    FailFast,
    Field,
    StrictInt,
    StrictStr,
    ValidationError,
)
from pydantic_core import ErrorDetails

from bot.games.cards import FULL_DECK, Cards
from bot.games.contract import JOIN, MAX_PLAYERS, MIN_PLAYERS, Rules
from bot.games.events import Move, Refusal
from bot.games.fairness import Proof
from bot.games.registry import GAMES

FORMAT = 1
MAX_BYTES = 1_000_000


def _among(known: Container[str]) -> AfterValidator:
    def check(value: str) -> str:
        if value not in known:
            raise ValueError("unknown")
        return value

    return AfterValidator(check)


_Card = Annotated[StrictStr, AfterValidator(str.upper), _among(frozenset(FULL_DECK))]
_Move = tuple[StrictInt, StrictStr] | tuple[StrictInt, StrictStr, StrictInt | StrictStr]


class BadRecord(Exception):
    """The file is no valid record. The message names the fault."""


class Record(NamedTuple):
    game: str
    rules: Rules
    players: tuple[str, ...]
    shuffles: tuple[Cards, ...]
    moves: tuple[Move, ...]
    proof: Proof | None = None

    def renamed(self, names: Sequence[str]) -> "Record":
        """The same game under other names, given by seat with the latecomers last."""
        moves = tuple(
            move._replace(argument=names[move.seat]) if move.verb == JOIN else move
            for move in self.moves
        )
        return self._replace(players=tuple(names[: len(self.players)]), moves=moves)

    def to_json(self) -> str:
        moves = [move[:2] if move.argument is None else move for move in self.moves]
        document = {
            "format": FORMAT,
            **self._asdict(),
            "moves": moves,
            "proof": self.proof and asdict(self.proof),
        }
        present = {key: value for key, value in document.items() if value is not None}
        return json.dumps(present, ensure_ascii=False, separators=(",", ":"))


class _Stored(BaseModel):
    format: Annotated[StrictInt, Field(ge=FORMAT, le=FORMAT)]
    game: Annotated[StrictStr, _among(GAMES)]
    rules: dict[str, object] = {}
    players: tuple[StrictStr, ...] = Field(min_length=MIN_PLAYERS, max_length=MAX_PLAYERS)
    shuffles: tuple[Annotated[tuple[_Card, ...], FailFast()], ...] = Field(fail_fast=True)
    moves: tuple[_Move, ...] = Field(fail_fast=True)
    proof: Proof | None = None


# By the key at fault, and how deep within it.
_FAULTS = {
    "format": ["Unknown format {found}. It must be the integer 1."],
    "game": ["Unknown game {found}. Use {games}."],
    "rules": ['"rules" must be an object of house rules.'],
    "players": [
        '"players" must be a list of 2 to 10 names, not {found}.',
        "Each name must be text.",
    ],
    "shuffles": [
        '"shuffles" must be a list.',
        "Shuffle {number} must be a list of cards.",
        "Shuffle {number} holds {found}. Cards read AS, 10C, QH, 7D.",
    ],
    "moves": [
        '"moves" must be a list.',
        "Move {number} must be [seat, verb] or [seat, verb, argument].",
    ],
    "proof": ['"proof" must hold a secret, a commitment and a salt, each as text.'],
}


def parse_record(data: bytes) -> Record:
    try:
        stored = _Stored.model_validate(_document(data))
        rules = GAMES[stored.game].rules_from(stored.rules)
    except ValidationError as error:
        raise BadRecord(_in_words(error.errors()[0])) from None
    except Refusal as refusal:
        raise BadRecord(str(refusal)) from None
    moves = tuple(Move(*move) for move in stored.moves)
    return Record(stored.game, rules, stored.players, stored.shuffles, moves, stored.proof)


def _in_words(fault: ErrorDetails) -> str:
    key, *within = fault["loc"]
    if fault["type"] == "missing" and not within:
        return f'The key "{key}" is missing.'
    found = fault.get("ctx", {}).get("actual_length", fault["input"])
    number = within[0] + 1 if within and isinstance(within[0], int) else None
    words = _FAULTS[str(key)][: len(within) + 1][-1]
    return words.format(found=_quoted(found), number=number, games=" or ".join(GAMES))


def _document(data: bytes) -> dict[str, object]:
    if len(data) > MAX_BYTES:
        raise BadRecord("The file is over 1 MB, more than any game needs.")
    if not data.strip():
        raise BadRecord("The file is empty.")
    try:
        # Given bytes, json detects a BOM and UTF-16 by itself.
        document = json.loads(data, object_pairs_hook=_without_repeats)
    except RecursionError:
        raise BadRecord("The JSON is nested too deeply to be a record.") from None
    except UnicodeDecodeError:
        raise BadRecord("The file is not UTF-8 text. Save it as UTF-8.") from None
    except json.JSONDecodeError as error:
        raise BadRecord(f"Not JSON at line {error.lineno}: {error.msg}.") from None
    except ValueError:
        raise BadRecord("The file holds a number too long to read.") from None
    if not isinstance(document, dict):
        raise BadRecord("A record is a JSON object, with keys such as game and moves.")
    return document


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise BadRecord(f"The key {_quoted(key)} appears twice. Keep one.")
        found[key] = value
    return found


def _quoted(value: object) -> str:
    if isinstance(value, list | dict):
        return "(a nested value)"
    return json.dumps(value)[:40]
