"""The part of migration 3 that SQL cannot say. It knows stored shapes only, and no running code."""

import json
import secrets
import sqlite3
from typing import Any

Stored = dict[str, Any]

_BY_SEAT = ("wins", "points", "absent_wins", "absent_points", "furthest_behind")


def snapshot(db: sqlite3.Connection, stored: bytes, unsent_peeks: str) -> str | None:
    """None for one that cannot be read. It stays as it is, and is set aside at the start."""
    try:
        table = json.loads(stored)
        if "match_over" in table:
            _from_format_1(table)
        _from_format_2(table)
        if table["play"]:
            _share_out_practice(db, table, table["play"])
        for game_number, seat, slot in json.loads(unsent_peeks):
            _owe_peek(table, game_number, seat, slot)
        return json.dumps(table, separators=(",", ":"))
    except (ValueError, LookupError, TypeError, AttributeError):
        return None


def group_nights(db: sqlite3.Connection) -> None:
    nights: list[list[float]] = []
    for guild_id, at in db.execute("SELECT DISTINCT guild_id, at FROM results ORDER BY 1, 2"):
        server, began, ended = nights[-1] if nights else (None, 0, 0)
        if server == guild_id and at - ended < 6 * 3600 and at - began <= 24 * 3600:
            nights[-1][2] = at
        else:
            nights.append([guild_id, at, at])
    for night in nights:
        made = db.execute("INSERT INTO nights (guild_id, began, ended) VALUES (?, ?, ?)", night)
        db.execute(
            "UPDATE results SET night = ? WHERE guild_id = ? AND at BETWEEN ? AND ?",
            (made.lastrowid, *night),
        )
    # Only a night that still has a table open has its recap to come.
    db.execute(
        "UPDATE nights SET is_recapped = id NOT IN"
        " (SELECT night FROM results JOIN tables ON tables.id = table_id)"
    )
    db.execute(
        "UPDATE results SET crowned = 1 WHERE rowid IN (SELECT first FROM ("
        " SELECT min(rowid) AS first, sum(won * rivals) AS score, rank() OVER"
        " (PARTITION BY night ORDER BY sum(won * rivals) DESC, avg(place)) AS standing"
        " FROM results GROUP BY night, user_id) WHERE standing = 1 AND score)"
    )


def _from_format_1(table: Stored) -> None:
    scores, is_over, play = table.pop("scores"), table.pop("match_over"), table["play"]
    if play is None:
        return
    play["ranked"] = len({player_id for player_id in play["seating"] if player_id > 0}) > 1
    # It kept sentences, which go on being shown as they are until newer news pushes them out.
    play["news"] = [{"what": line, "serial": None, "step": None} for line in play.pop("recent")]
    if table["game_key"] == "braindamage":
        play["wins"] = {str(at): seat["wins"] for at, seat in enumerate(play["state"]["seats"])}
    if count := play.pop("count_off"):
        owed = [booking for booking in play["bookings"] if booking["reason"] == count["reason"]]
        count["stops"] = {booking["seat"]: booking["sips"] for booking in owed if booking["sips"]}
        count["top"] = max(count["stops"].values(), default=0)
        count["count"] = int(count["count"])
    if table["game_key"] == "golf" or scores:
        match = {"holes": table["holes"], "scores": scores, "count_off": count, "over": is_over}
        play["match"] = match


def _from_format_2(table: Stored) -> None:
    nudged, overdue = table.pop("nudged"), table.pop("overdue", False)
    table["clock"] = {"since": table.pop("waiting_since"), "nudged": nudged, "overdue": overdue}
    table.pop("last_commitment", None)
    table["next_secret"] = table.get("next_secret") or secrets.token_hex(32)
    _keep_choices(table)
    if play := table["play"]:
        _gather_tallies(table, play)
        _name_backers(table, play)
        if match := play.get("match"):
            people = {int(each) for hole in match["scores"] for each in hole if int(each) > 0}
            match["contenders"] = [int(each) for hole in match["scores"][-1:] for each in hole]
            match["people"], match["ranked"] = len(people), match.get("ranked") or len(people) > 1
        for position, news in enumerate(play["news"], 1):
            news["step"] = -position if news["step"] is None else news["step"]


def _keep_choices(table: Stored) -> None:
    """Which of its settings a host chose was not kept, so they all count as chosen."""
    earlier = table.pop("earlier_games")
    rules = {key: own for key, (own, _holes) in earlier.items()} | {
        table["game_key"]: table["rules"]
    }
    if "golf" in rules:
        rules["golf"].setdefault("counts_per_sip", 1)
        rules["golf"]["stock_ends_hole"] = False
    if table["game_key"] == "golf" and table["play"]:
        table["play"]["state"]["rules"].setdefault("counts_per_sip", 1)
    elif table["game_key"] != "golf" and "golf" in earlier:
        table["holes"] = earlier["golf"][1]
    timer, language = table["turn_seconds"], table.get("language", "en-US")
    table["choices"] = {"rules": rules, "turn_seconds": timer, "language": language}


def _gather_tallies(table: Stored, play: Stored) -> None:
    tallies: Stored = {str(seat): {} for seat in range(len(play["seating"]))}
    for figure in _BY_SEAT:
        for seat, value in play.pop(figure, {}).items():
            tallies[seat][figure] = value
    for seat, is_final in play.pop("walkouts", {}).items():
        tallies[seat]["walkout"] = "final" if is_final else "revocable"
    for seat, player_id in enumerate(play["seating"]):
        # Who made each move was not kept, so they are all taken for that of whoever plays it now.
        [player] = [each for each in table["players"] if each["id"] == player_id]
        whose = "stand_in_moves" if player["misses"] > 1 and player_id > 0 else "own_moves"
        tallies[str(seat)]["merit"] = {whose: sum(move[0] == seat for move in play["moves"])}
        if table["game_key"] == "braindamage":
            tallies[str(seat)]["has_left"] = not play["state"]["seats"][seat]["playing"]
    play["tallies"] = tallies


def _share_out_practice(db: sqlite3.Connection, table: Stored, play: Stored) -> None:
    """Only the total was kept. A person's part is what their stats lack; computers had the rest."""
    left, tallies = play.pop("practice_wins", 0), play["tallies"]
    if table["game_key"] != "braindamage" or play["state"]["phase"] == "over":
        return
    wins = [tallies[str(seat)].get("wins", 0) for seat in range(len(play["seating"]))]
    if not play["ranked"]:
        left = sum(wins)
    people_first = sorted(range(len(wins)), key=lambda at: (play["seating"][at] < 0, -wins[at]))
    for seat in people_first:
        if not left:
            return
        [(in_stats,)] = db.execute(
            "SELECT coalesce(sum(value), 0) FROM feats"
            " WHERE (user_id, guild_id, name, table_id, game_number) = (?, ?, 'wins', ?, ?)",
            (play["seating"][seat], table["guild_id"], table["id"], play["number"]),
        )
        tallies[str(seat)]["practice_wins"] = own = min(left, max(0, wins[seat] - in_stats))
        left -= own


def _name_backers(table: Stored, play: Stored) -> None:
    backing, names = play.pop("backing", None), {p["id"]: p["name"] for p in table["players"]}
    play["backers"] = [
        {
            "user_id": (user_id := play["seating"][int(seat)]),
            "name": names[user_id],
            "contest": backing["contest"] if seat in backing["calls"] else -1,
            "seat": backing["calls"].get(seat, 0),
            "right": backing["right"].get(seat, 0),
        }
        for seat in (backing["right"] | backing["calls"] if backing else ())
    ]


def _owe_peek(table: Stored, game_number: int, seat: int, slot: int) -> None:
    play = table["play"]
    if table["game_key"] == "golf" and play and play["number"] == game_number:
        card = play["state"]["seats"][seat]["cards"][slot - 1]
        what = {"key": "golf.slot", "numbers": [slot]}
        look = {"seat": seat, "card": card, "what": what, "after_moves": 0}
        play.setdefault("looks", []).append(look)
