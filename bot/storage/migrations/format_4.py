"""The part of migration 4 that SQL cannot say. It knows stored shapes only, and no running code."""

import json
import sqlite3
from collections.abc import Callable, Iterable
from typing import Any

Stored = dict[str, Any]

_GROUPS = {
    "setup": "game_key rules holes quick turn_seconds points_only language choices server",
    "activity": "changed_at active_at host_active_at",
    "next_deal": "secret words",
    "so_far": "games_dealt drinks_booked has_ranked_result",
}
_FIGURES: dict[str, Callable[[Iterable[int]], int]] = {
    "best_hand": min,
    "winning_call": max,
    "losing_call": max,
    "charlies": sum,
}


def rewrite_tables(db: sqlite3.Connection) -> None:
    """One that cannot be read stays as it is, and is set aside at the start."""
    for table_id, stored in db.execute("SELECT id, CAST(snapshot AS BLOB) FROM tables").fetchall():
        try:
            table = json.loads(stored)
            _rewrite(db, table)
        except (ValueError, LookupError, TypeError, AttributeError):
            continue
        snapshot = json.dumps(table, separators=(",", ":"))
        db.execute("UPDATE tables SET snapshot = ? WHERE id = ?", (snapshot, table_id))


def _rewrite(db: sqlite3.Connection, table: Stored) -> None:
    saved = db.execute("SELECT language FROM servers WHERE guild_id = ?", (table["guild_id"],))
    [language] = saved.fetchone() or [None]
    table["server"] = {"nightly_sips": table.pop("nightly_sips", 48), "language": language}
    if table["game_key"] == "bus":
        table["rules"].setdefault("stops", 10)
    if play := table["play"]:
        paid_looks = [look["paid"] for look in play.get("looks", ()) if look.get("paid")]
        for booking in play["bookings"] + paid_looks:
            booking["at"] = table["changed_at"]
        _note_who_stayed(table, play)
        _score_hands(play)
        _guess_missed_steps(table, play)
        if match := play.get("match"):
            _number_holes(play, match)
            sql = "UPDATE records SET first_game = ?1 WHERE table_id = ?2 AND game_number >= ?1"
            db.execute(sql, (match["first_game"], table["id"]))
        _recover_figures(db, table, play)
    table["secret"] = table.pop("next_secret")
    for group, names in _GROUPS.items():
        table[group] = {name: table.pop(name) for name in names.split() if name in table}


def _is_over(play: Stored) -> bool:
    state = play["state"]
    return bool(state.get("phase") == "over" or state.get("turn", 0) is None)


def _note_who_stayed(table: Stored, play: Stored) -> None:
    """A winner, or someone with a score for the hole, was there even if they have left since."""
    winners = play.pop("winners", None)
    if winners is None and not _is_over(play):
        return
    there = {player["id"] for player in table["players"] if not player["gone"]}
    if play.get("match") and play["match"]["scores"]:
        there = set(map(int, play["match"]["scores"][-1]))
    play["stayed"] = [
        seat
        for seat, player_id in enumerate(play["seating"])
        if seat in (winners or ())
        or (player_id in there and not play["tallies"].get(str(seat), {}).get("has_left"))
    ]


def _score_hands(play: Stored) -> None:
    """Each score starts from the hands won so far."""
    play["hands"], play["had_practice"] = 0, False
    for tally in play["tallies"].values():
        wins, practice = tally.pop("wins", 0), tally.pop("practice_wins", 0)
        tally.pop("points", None)
        tally["score"] = wins - practice if play["ranked"] else wins
        play["hands"] += tally["score"] + tally.pop("absent_wins", 0)
        play["had_practice"] |= bool(practice and play["ranked"])


def _guess_missed_steps(table: Stored, play: Stored) -> None:
    """Only the number of the computer's moves was kept. If they were most, none is the seat's."""
    if table["game_key"] == "braindamage" and not play["state"]["duel"]:
        return
    for tally in play["tallies"].values():
        merit = tally.get("merit", {})
        if merit.get("stand_in_moves", 0) > merit.get("own_moves", 0):
            tally["missed_steps"] = list(range(play["step"]))


def _number_holes(play: Stored, match: Stored) -> None:
    earlier = len(match["scores"]) - (1 if "stayed" in play else 0) + match.pop("redealt", 0)
    match["first_game"] = play["number"] - earlier
    match.pop("contenders", None)


def _recover_figures(db: sqlite3.Connection, table: Stored, play: Stored) -> None:
    """Before format 3, the figures for awards were in the stats alone."""
    match = play.get("match") or {"scores": []}
    for seat, player_id in enumerate(play["seating"]):
        merit = play["tallies"].setdefault(str(seat), {}).setdefault("merit", {})
        found = _figures(db, table, player_id, play["number"])
        merit["figures"] = merit.get("figures", {}) | found
        merit["figures"].pop("right_calls", None)  # The game's backers have that figure too.
    for player_id in {each for hole in match["scores"] for each in hole}:
        merit = match.setdefault("merits", {}).setdefault(player_id, {})
        found = _figures(db, table, int(player_id), match["first_game"])
        if not (found or merit):  # Format 1 did not say which game a stat came from.
            hands = (hole[player_id] for hole in match["scores"] if player_id in hole)
            found = {"best_hand": min(hands)}
        merit["figures"] = merit.get("figures", {}) | found


def _figures(db: sqlite3.Connection, table: Stored, user_id: int, first_game: int) -> Stored:
    rows = db.execute(
        "SELECT name, value FROM feats"
        " WHERE (user_id, guild_id, table_id) = (?, ?, ?) AND game_number >= ?",
        (user_id, table["guild_id"], table["id"], first_game),
    ).fetchall()
    return {
        name: best(value for feat, value in rows if feat == name)
        for name, best in _FIGURES.items()
        if any(feat == name for feat, _value in rows)
    }
