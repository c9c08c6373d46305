"""Game records: reading and writing the JSON format."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

from bot.games.cards import FULL_DECK, Cards
from bot.games.contract import JOIN, MAX_PLAYERS, MIN_PLAYERS, Rules
from bot.games.events import Move, Refusal
from bot.games.fairness import Proof
from bot.games.registry import GAMES

FORMAT = 1
MAX_BYTES = 1_000_000
_CARDS = frozenset(FULL_DECK)


class BadRecord(Exception):
    """The file is no valid record. The message names the fault."""


@dataclass(frozen=True, slots=True)
class Record:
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
        return replace(self, players=tuple(names[: len(self.players)]), moves=moves)

    def to_json(self) -> str:
        return json.dumps(
            {
                "format": FORMAT,
                "game": self.game,
                "rules": self.rules,
                "players": self.players,
                "shuffles": self.shuffles,
                "moves": [move[:2] if move.argument is None else move for move in self.moves],
                **({"proof": asdict(self.proof)} if self.proof else {}),
            },
            ensure_ascii=False,
            separators=(",", ":"),
        )


def parse_record(data: bytes) -> Record:
    document = _document(data)
    for key in ("format", "game", "players", "shuffles", "moves"):
        if key not in document:
            raise BadRecord(f'The key "{key}" is missing.')
    if type(document["format"]) is not int or document["format"] != FORMAT:
        raise BadRecord(f"Unknown format {_quoted(document['format'])}. It must be the integer 1.")
    game = document["game"]
    if not isinstance(game, str) or game not in GAMES:
        raise BadRecord(f"Unknown game {_quoted(game)}. Use {' or '.join(GAMES)}.")
    chosen = document.get("rules", {})
    if not isinstance(chosen, dict):
        raise BadRecord('"rules" must be an object of house rules.')
    try:
        rules = GAMES[game].rules_from(chosen)
    except Refusal as refusal:
        raise BadRecord(str(refusal)) from None
    return Record(
        game=game,
        rules=rules,
        players=_players(_list(document, "players")),
        shuffles=tuple(_shuffle(*item) for item in enumerate(_list(document, "shuffles"), 1)),
        moves=tuple(_move(*item) for item in enumerate(_list(document, "moves"), 1)),
        proof=_proof(document.get("proof")),
    )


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


def _list(document: dict[str, object], key: str) -> list[object]:
    value = document[key]
    if not isinstance(value, list):
        raise BadRecord(f'"{key}" must be a list.')
    return value


def _players(names: list[object]) -> tuple[str, ...]:
    if not MIN_PLAYERS <= len(names) <= MAX_PLAYERS:
        raise BadRecord(f'"players" must hold 2 to 10 names, not {len(names)}.')
    if not all(isinstance(name, str) for name in names):
        raise BadRecord('Each name in "players" must be text.')
    return tuple(map(str, names))


def _proof(proof: object) -> Proof | None:
    match proof:
        case None:
            return None
        case {"secret": str(secret), "commitment": str(commitment), "salt": str(salt)}:
            return Proof(secret, commitment, salt)
    raise BadRecord('"proof" must hold a secret, a commitment and a salt, each as text.')


def _shuffle(number: int, cards: object) -> Cards:
    if not isinstance(cards, list):
        raise BadRecord(f"Shuffle {number} must be a list of cards.")
    for card in cards:
        if not isinstance(card, str) or card.upper() not in _CARDS:
            raise BadRecord(f"Shuffle {number} holds {_quoted(card)}. Cards read AS, 10C, QH, 7D.")
    return tuple(card.upper() for card in cards)


def _move(number: int, move: object) -> Move:
    if isinstance(move, list) and not any(isinstance(part, bool) for part in move):
        match move:
            case [int(seat), str(verb)]:
                return Move(seat, verb)
            case [int(seat), str(verb), int() | str() as argument]:
                return Move(seat, verb, argument)
    raise BadRecord(f"Move {number} must be [seat, verb] or [seat, verb, argument].")
