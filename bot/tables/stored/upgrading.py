"""Bringing a snapshot that an earlier release stored into today's shape."""

from typing import Any

from bot.games.registry import GAMES


def upgraded(table: dict[str, Any]) -> dict[str, Any]:
    if "match_over" in table and table["play"]:
        _from_format_1(table, table["play"])
    return table


def _from_format_1(table: dict[str, Any], play: dict[str, Any]) -> None:
    play["ranked"] = len({player_id for player_id in play["seating"] if player_id > 0}) > 1
    # It kept sentences, which go on being shown as they are until newer news pushes them out.
    play["news"] = [{"what": line} for line in play["recent"]]
    if table["game_key"] == "braindamage":
        play["wins"] = {at: seat["wins"] for at, seat in enumerate(play["state"]["seats"])}
    if count := play["count_off"]:
        owed = [booking for booking in play["bookings"] if booking["reason"] == count["reason"]]
        count["stops"] = {booking["seat"]: booking["sips"] for booking in owed if booking["sips"]}
        count["top"] = max(count["stops"].values(), default=0)
        count["count"] = int(count["count"])
    if GAMES[table["game_key"]].hole_result:
        play["match"] = {
            "holes": table["holes"],
            "scores": table["scores"],
            "count_off": count,
            "over": table["match_over"],
        }
