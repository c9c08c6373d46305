"""Every released name is where it was, and takes what it took."""

import importlib
from dataclasses import asdict, dataclass, replace
from pkgutil import resolve_name

import pytest

from bot.games.brain_damage import BRAIN_DAMAGE
from bot.games.brain_damage.state import FinishedHand
from bot.games.events import Drink, Look, Refusal, Told
from bot.games.golf import GOLF
from bot.released.aliases import MOVED_MODULES
from bot.tables.model import CountOff, Play, Player, Table
from tests.games.scripted import Script
from tests.released import listing


def fault_of(line):
    name, _, released = line.partition("(")
    try:
        thing = resolve_name(name)
    except (AttributeError, ImportError):
        owner, _, attribute = name.rpartition(".")
        is_member = ":" in owner and not fault_of(owner)
        kept = is_member and attribute in listing.instance_attributes(resolve_name(owner))
        return None if kept else "is gone"
    if not released:
        return None
    old, new = released.removesuffix(")").replace(",", "").split(), listing.parameters(thing)
    if new is None:
        return None if isinstance(thing, property) else "cannot be called"
    if new == ["*args=", "**given="]:
        return None if thing.__match_args__ == tuple(p.rstrip("=") for p in old) else "has changed"
    in_order = [each for each in old if ":" not in each and "*" not in each]
    return (
        "has reordered its parameters"
        if [p.rstrip("=") for p in new[: len(in_order)]] != [p.rstrip("=") for p in in_order]
        else "has lost a parameter or a default"
        if any(p not in new and f"{p}=" not in new for p in old)
        else "needs a new argument"
        if any(not p.endswith("=") and p not in old for p in new)
        else None
    )


def test_every_listed_name_still_works():
    faults = {line: fault_of(line) for line in listing.read(listing.LISTINGS)}
    assert len(faults) > 1000
    assert [f"{line} {fault}" for line, fault in faults.items() if fault] == []


@pytest.mark.parametrize(
    "line",
    [
        "bot.nowhere:name",
        "bot.tasks:Tasks.missing",
        "bot.tasks:Tasks.later(self, job, seconds)",
        "bot.tasks:Tasks.later(self, seconds)",
        "bot.tasks:Tasks.later(self, seconds, job=)",
        "bot.games.events:Told(words)",
    ],
)
def test_the_check_notices_a_break(line):
    assert fault_of(line)


def test_no_name_became_public_by_accident():
    listed = set(map(listing.name_of, listing.read(listing.LISTINGS)))
    unlisted = [line for line in listing.public_names() if listing.name_of(line) not in listed]
    assert unlisted == [], "make these private, or run `python -m tests.released.listing`"


@pytest.mark.parametrize("old", MOVED_MODULES)
def test_a_moved_module_is_the_same_module(old):
    package, _, name = old.rpartition(".")
    moved = importlib.import_module(MOVED_MODULES[old])
    assert getattr(__import__(package, fromlist=[name]), name) is moved
    assert moved.__spec__.name == MOVED_MODULES[old]


def test_events_and_refusals_still_read_as_templates():
    golf = Script(GOLF, 2, ["5S 9S KS 2S  3H 4H QH 7H  8D  AH"], paid_peeks=True)
    [dealt], (_, look, charge) = golf.events[:], golf.play("Ann peek 1, Ann peek 2")
    assert dealt.text == "{0} dealt and turned up {8D}"
    assert (look.caption, charge.text) == ("Slot 2", "{0} peeked at slot 2: {owes}")
    with pytest.raises(Refusal, match=r"It's \{0\}'s turn"):
        golf.play("Bob draw")
    match dealt:
        case Told(text):
            assert text == dealt.text
    assert replace(dealt, text="Hello") == Told(text="Hello") == Told("Hello")
    assert {look} == {Look(0, "9S", "Slot 2")} != {Look(0, "9S", "Slot 1")}
    assert Drink(0, 1, "why", text="{owes}").text == "{owes}"
    assert Look(seat=0, card="AS", caption="Yours").caption == "Yours"

    game = Script(BRAIN_DAMAGE, 2, ["7S 4S", "7D 5C 6H"])
    game.play("Ann deal, Bob bet 1, Bob hit")
    assert game.state.last.why == "bust with 13"
    assert game.state.last == FinishedHand(0, 1, ("5C",), ("7D", "6H"), 1, 1, "bust", "bust")


def test_events_are_still_dataclasses_of_sentences():
    golf = Script(GOLF, 2, ["5S 9S KS 2S  3H 4H QH 7H  8D  AH"])
    [look] = golf.play("Ann peek 1")
    assert asdict(look) == {"seat": 0, "card": "5S", "caption": "Slot 1"}
    assert replace(look, seat=1) == Look(1, "5S", "Slot 1")
    with pytest.raises(Refusal) as refused:
        golf.play("Bob draw")
    assert refused.value.args == (str(refused.value),)

    class Aside(Told):
        pass

    @dataclass(frozen=True)
    class Shouted(Told):
        times: int = 1

    assert Aside("Psst") == Aside("Psst") != Told("Psst")
    assert Shouted(text="Fore", times=2).what == Shouted("Fore").text == "Fore"


def test_a_star_import_brings_the_names_that_moved():
    names = {}
    exec("from bot.tables.seating import *", names)
    assert {"keep_order", "join"} <= set(names)


def test_a_table_is_built_and_read_by_its_released_fields():
    count, scores = CountOff(0, "hand", 20, 0), ({1: 17},)
    play = Play(1, (1,), 1, None, (), (), 0, ("{0} waved",), (), {}, count)
    setup = (9, 8, 7, "golf", {}, 1, 90, False, 1, (Player(1, "Ann"),), 0, 0, 0, 0, False, None)
    table = Table(*setup, play, scores, False, {}, 5)
    assert (table.match.count_off, table.match.scores, table.drinks_booked) == (count, scores, 5)
    assert (table.play.count_off, table.play.recent) == (count, ("{0} waved",))
    assert table.on_last_hole
    assert (replace(table, match_over=True).match_over, table.match_over) == (True, False)
