import codecs
import json
import re
from pathlib import Path

import pytest

from bot.games.brain_damage import deck
from bot.games.cards import FULL_DECK
from bot.games.record import MAX_BYTES, BadRecord, parse_record
from bot.games.replay import narrate, replay

HERE = Path(__file__).parent
SAMPLES = {path.name: path.read_bytes() for path in sorted((HERE / "records").glob("*.json"))}
EXPECTED = json.loads((HERE / "records-expected.json").read_bytes())

SAVED_AS = {
    "plain": lambda data: data,
    "BOM": lambda data: codecs.BOM_UTF8 + data,
    "CRLF": lambda data: data.replace(b"\n", b"\r\n"),
    "lower case": bytes.lower,
    "UTF-16": lambda data: data.decode().encode("utf-16"),
}
ESCAPES = "\x1b[2J\r\n\x07\x7f\x9b\u202e\ud800"


def golf(**changes) -> bytes:
    record = {
        "format": 1,
        "game": "golf",
        "rules": {},
        "players": ["Ann", "Bob"],
        "shuffles": [FULL_DECK],
        "moves": [],
    } | changes
    return json.dumps({key: value for key, value in record.items() if value is not ...}).encode()


def brain_damage(**changes) -> bytes:
    """Bob cuts higher and deals first."""
    return golf(**{"game": "braindamage", "shuffles": [deck.DECK, deck.DECK]} | changes)


def result(data: bytes):
    return replay(parse_record(data)).result()


def story(data: bytes) -> list[str]:
    return narrate(replay(parse_record(data)))


def test_every_sample_has_an_expected_result():
    assert SAMPLES.keys() == EXPECTED.keys()


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_gives_its_result_however_it_was_saved(name):
    results = {how: result(save(SAMPLES[name])) for how, save in SAVED_AS.items()}
    assert results == dict.fromkeys(SAVED_AS, EXPECTED[name])


MALFORMED = [
    (b" \r\n", "empty"),
    (b'{\n"format": 1,\n"game" "golf"}', "Not JSON at line 3"),
    (b'{"players": ["Zo\xeb"]}', "not UTF-8"),
    (b"[]", "JSON object"),
    (b"[" * 100_000, "nested too deeply"),
    (b'{"a":' * 100_000, "nested too deeply"),
    (b'{"format": ' + b"1" * 5_000 + b"}", "number too long"),
    (b'{"game": "golf", "game": "golf"}', '"game" appears twice'),
    (golf().ljust(MAX_BYTES + 1), "over 1 MB"),
    *[
        (golf(**{key: ...}), f'"{key}" is missing')
        for key in ("format", "game", "players", "shuffles", "moves")
    ],
    *[(golf(**{key: {}}), f'"{key}" must be a list') for key in ("players", "shuffles", "moves")],
    (golf(format=2), "Unknown format 2"),
    (golf(format="1"), 'Unknown format "1". It must be the integer 1'),
    (golf(format=True), "Unknown format true"),
    (golf(game="poker"), 'Unknown game "poker"'),
    (golf(game=["golf"]), "Unknown game"),
    (golf(rules=[]), '"rules" must be an object'),
    (golf(rules={"bet_limit": 5}), "Unknown house rule 'bet_limit'"),
    (golf(rules={"must_swap": 1}), "must_swap must be true or false"),
    (golf(rules={"opening_peeks": True}), "opening_peeks must be a whole number from 1 to 2"),
    (golf(rules={"opening_peeks": 3}), "opening_peeks must be a whole number from 1 to 2"),
    (brain_damage(rules={"bet_limit": 0}), "bet_limit must be a whole number from 1 to 20"),
    (brain_damage(rules={"hands_per_dealer": 21}), "from 0 to 20"),
    (golf(players=["Ann"]), "2 to 10 names, not 1"),
    (golf(players=["Ann"] * 11), "2 to 10 names, not 11"),
    (golf(players=["Ann", 7]), "must be text"),
    (golf(shuffles=[]), "Shuffle 1 is missing"),
    (brain_damage(shuffles=[deck.DECK]), "Shuffle 2 is missing"),
    (golf(shuffles=["AS 2S"]), "Shuffle 1 must be a list"),
    (golf(shuffles=[["1S"]]), 'Shuffle 1 holds "1S"'),
    (golf(shuffles=[[["AS"]]]), "Shuffle 1 holds (a nested value)"),
    (golf(shuffles=[FULL_DECK[1:]]), "Shuffle 1 has the wrong cards: missing AS."),
    (golf(shuffles=[["KC", *FULL_DECK[1:]]]), "missing AS; extra KC."),
    (brain_damage(shuffles=[deck.DECK, FULL_DECK]), "Shuffle 2 has the wrong cards: extra 8S"),
    *[
        (golf(moves=[[0, "draw"], move]), "Move 2 must be")
        for move in (
            "draw",
            [0],
            ["0", "discard"],
            [False, "discard"],
            [0, 1],
            [0, "swap", True],
            [0, "swap", 1.5],
            [0, "swap", [1]],
            [0, "swap", 1, 2],
        )
    ],
]


@pytest.mark.parametrize(("data", "fault"), MALFORMED, ids=[fault for _, fault in MALFORMED])
def test_a_malformed_record_is_refused_with_its_fault(data, fault):
    with pytest.raises(BadRecord, match=re.escape(fault)):
        result(data)


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(golf(rules=...), id="no rules"),
        pytest.param(golf(comment="Bob cheated"), id="an unknown key"),
        pytest.param(golf(shuffles=[FULL_DECK, ["AS"]]), id="a surplus shuffle"),
        pytest.param(golf().ljust(MAX_BYTES), id="exactly 1 MB"),
    ],
)
def test_harmless_oddities_are_read(data):
    assert result(data) == {"finished": False, "sips": [0, 0], "wins": [0, 0]}


@pytest.mark.parametrize(
    ("record", "opening"), [(golf, [0, "draw"]), (brain_damage, [1, "deal"])], ids=["golf", "bd"]
)
@pytest.mark.parametrize(
    "move",
    [
        [0, "juggle"],
        [2, "call"],
        [-1, "peek", 1],
        [-2, "bet", 1],
        [0, "swap"],
        [0, "swap", "1"],
        [0, "discard", 1],
        [0, "bet", 6],
        [0, "bet", "1"],
        [2, "join"],
        [2, "join", 7],
        [9, "join", "Cat"],
    ],
    ids=str,
)
def test_a_well_formed_move_that_makes_no_sense_is_illegal(record, opening, move):
    data = record(moves=[opening, move, opening])
    assert result(data) == {"illegal_move": 2}
    assert re.fullmatch(r"Move 2 \(.+\) is illegal\. .+\.", story(data)[-1])


def test_the_work_of_an_endless_cut_grows_only_with_its_length(monkeypatch):
    in_pairs = sorted(deck.DECK, key=lambda card: deck.total((card,)))
    valued, total = [], deck.total
    monkeypatch.setattr(deck, "total", lambda cards: valued.append(cards) or total(cards))
    with pytest.raises(BadRecord, match="Shuffle 11 is missing"):
        result(brain_damage(shuffles=[in_pairs] * 10))
    assert 0 < len(valued) <= 2 * 10 * len(in_pairs)


def test_a_hole_is_told_move_by_move():
    moves = [[0, "peek", 2], [0, "call"], [1, "draw"], [1, "swap", 4]]
    assert [line.strip() for line in story(golf(moves=moves))[1:]] == [
        "Ann dealt and turned up 9♠",
        "1. Ann: peek 2",
        "Ann saw 2♠",
        "2. Ann: call",
        "Ann called GOLF!",
        "3. Bob: draw",
        "4. Bob: swap 4",
        "Bob drew, swapped card 4 and threw 8♠.",
        "Ann shows A♠ 2♠ 3♠ 4♠ for 10, wins, and owes 10 sips",
        "Bob shows 5♠ 6♠ 7♠ 10♠ for 28, and owes 28 sips",
        "Finished.",
        "Ann: 1 win, 10 sips",
        "Bob: 0 wins, 28 sips",
    ]


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_is_told_in_plain_text(name):
    assert re.findall(r"[{}*]|[\x00-\x1f]", " ".join(story(SAMPLES[name]))) == []


@pytest.mark.parametrize("last_move", [[0, ESCAPES, ESCAPES], [2, "bet", 1]], ids=["verb", "bet"])
def test_a_record_cannot_steer_the_terminal(last_move):
    moves = [[2, "join", f"Cat{ESCAPES}"], [1, "deal"], last_move]
    told = " ".join(story(brain_damage(players=[ESCAPES, "{9} {owes}"], moves=moves)))
    assert told.isprintable()
    assert "{9} {owes} dealt to Cat?" in told


@pytest.mark.parametrize(
    "changes",
    [{"game": ESCAPES}, {"format": ESCAPES}, {"rules": {ESCAPES: 1}}, {"shuffles": [[ESCAPES]]}],
    ids=lambda changes: next(iter(changes)),
)
def test_a_fault_cannot_steer_the_terminal(changes):
    with pytest.raises(BadRecord) as fault:
        result(golf(**changes))
    assert str(fault.value).isprintable()


def test_renaming_reaches_latecomers():
    record = parse_record(brain_damage(moves=[[1, "deal"], [2, "join", "Cat"]]))
    renamed = parse_record(record.renamed(["Zoë", "Yan", "Xi"]).to_json().encode())
    assert replay(renamed).names == ["Zoë", "Yan", "Xi"]
