"""The part of migration 3 that SQL cannot say. It knows stored shapes only, and no running code."""

import json
import secrets
from typing import Any

Stored = dict[str, Any]

_BY_SEAT = ("wins", "points", "absent_wins", "absent_points", "furthest_behind")


def snapshot(stored: bytes, unsent_peeks: str) -> str | None:
    """None for one that cannot be read. It stays as it is, and is set aside at the start."""
    try:
        table = json.loads(stored)
        if "match_over" in table:
            _from_format_1(table)
        _from_format_2(table)
        for game_number, seat, slot in json.loads(unsent_peeks):
            _owe_peek(table, game_number, seat, slot)
        return json.dumps(table, separators=(",", ":"))
    except (ValueError, LookupError, TypeError, AttributeError):
        return None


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
    table["next_secret"] = table.get("next_secret") or secrets.token_hex(32)
    for rules in _golf_rules(table):
        rules.setdefault("counts_per_sip", 1)
    if play := table["play"]:
        _gather_tallies(play)
        for position, news in enumerate(play["news"], 1):
            news["step"] = -position if news["step"] is None else news["step"]


def _golf_rules(table: Stored) -> list[Stored]:
    found = [rules for key, (rules, _holes) in table["earlier_games"].items() if key == "golf"]
    if table["game_key"] == "golf":
        found += [table["rules"], *([table["play"]["state"]["rules"]] if table["play"] else [])]
    return found


def _gather_tallies(play: Stored) -> None:
    tallies: Stored = {str(seat): {} for seat in range(len(play["seating"]))}
    for figure in _BY_SEAT:
        for seat, value in play.pop(figure, {}).items():
            tallies[seat][figure] = value
    for seat, is_final in play.pop("walkouts", {}).items():
        tallies[seat]["walkout"] = "final" if is_final else "revocable"
    tallies["0"]["practice_wins"] = play.pop("practice_wins", 0)
    play["tallies"] = tallies


def _owe_peek(table: Stored, game_number: int, seat: int, slot: int) -> None:
    play = table["play"]
    if table["game_key"] == "golf" and play and play["number"] == game_number:
        card = play["state"]["seats"][seat]["cards"][slot - 1]
        what = {"key": "golf.slot", "numbers": [slot]}
        look = {"seat": seat, "card": card, "what": what, "after_moves": 0}
        play.setdefault("looks", []).append(look)
