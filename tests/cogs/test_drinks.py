"""Drinking is a choice, and the tab is worth checking."""

import io
import json
import re
import zipfile

import discord

from bot.drinks import ledger, people
from bot.drinks.export import Request, export_files
from bot.storage.backup import reading
from tests.cogs.club import DEAL, play_to_reveal

HOUR = 3600
DAY = 24 * HOUR


async def book(club, user_id, name, sips, *, ago=0, game="golf", wins=0):
    at, guild_id = club.env.now().timestamp() - ago, club.guild.id
    serial = len(club.rows("SELECT 1 FROM ledger"))
    entry = ledger.Entry(1, serial, 1, guild_id, user_id, game, at, sips, 0, "hand", True)
    won = ledger.credit(guild_id, user_id, game, at, "wins", wins, (1, 1))
    writes = [people.seated(guild_id, user_id, name), ledger.book(entry), won]
    await club.room.db.write(writes)


async def test_the_first_join_brings_one_private_note_that_blocks_nothing(golf):
    [note] = golf.private(golf.bob)
    assert "legal drinking age" in note.text
    assert "Any drink will do" in note.text
    await golf.tap(golf.bob, "Play for points")
    await play_to_reveal(golf)
    assert golf.tab(golf.bob) == (0, 20)
    await golf.slash(golf.ann, "table end")
    await golf.wait(600)
    await golf.start("golf")
    assert golf.private(golf.bob) == []


async def test_a_sober_player_is_never_shown_drinking_and_no_reason_is_kept(golf):
    await golf.slash(golf.bob, "drinks sober", on=True)
    await play_to_reveal(golf)
    assert "**20 penalty points:** Bob" in golf.board.text
    await golf.wait(22)
    assert "Next to stop: Ann, at 17." in golf.board.text
    assert not re.search("sober|limit", golf.board.everything + golf.dump(), re.IGNORECASE)
    assert golf.rows("SELECT DISTINCT reason FROM ledger") == [("hand",)]


async def test_a_points_only_server_hears_of_no_drinks(club):
    admin = club.member("Admin", manage_guild=True)
    await club.slash(admin, "houserules points_only", on=True)
    club.stack(DEAL)
    await club.start("golf")
    await club.slash(admin, "houserules points_only", on=False)
    await play_to_reveal(club)
    assert not re.search("drink|sip", club.board.everything, re.IGNORECASE)
    assert (club.tab(club.ann), club.tab(club.bob)) == ((0, 17), (0, 20))


async def test_drinks_do_not_come_back_to_a_table_that_went_points_only(golf):
    admin = golf.member("Admin", manage_guild=True)
    await golf.slash(admin, "houserules points_only", on=True)
    await golf.slash(admin, "houserules reset")
    await play_to_reveal(golf)
    assert golf.tab(golf.bob) == (0, 20)


async def test_the_leaderboard_filters_by_period_game_and_measure(club):
    await book(club, 1, "Tonight", 1, ago=11 * HOUR, wins=4)
    await book(club, 2, "Week", 2, ago=13 * HOUR, wins=3, game="braindamage")
    await book(club, 3, "Month", 3, ago=8 * DAY, wins=2)
    await book(club, 4, "Long gone", 4, ago=31 * DAY, wins=1)

    async def names(**options):
        await club.wait(15)  # Within the limit on charts.
        ranking = await club.slash(club.ann, "drinks leaderboard", **options)
        return re.findall(r"\. ([\w ]+) \([^)]*#", ranking)

    everyone = ["Long gone", "Month", "Week", "Tonight"]
    for skipped, period in enumerate(("all", "month", "week", "tonight")):
        assert await names(period=period) == everyone[skipped:]
        assert await names(period=period, by="wins") == everyone[skipped:][::-1]
    assert await names(game="braindamage") == ["Week"]
    assert await names(game="golf", period="week") == ["Tonight"]


async def test_ties_paging_and_the_callers_own_rank(club):
    for number in range(1, 13):
        await book(club, number, f"Guest {number}", 50 if number < 3 else 40 - number)
    await book(club, club.ann.id, "Ann", 1)
    first = await club.slash(club.ann, "drinks leaderboard")
    assert re.findall(r"#(\d+)", first) == ["13", "1", "1", *map(str, range(3, 11))]
    second = await club.tap(club.ann, "Next")
    assert re.findall(r"#(\d+)", second) == ["11", "12", "13"]
    [board] = club.messages()
    assert "Guest 11" in board.stored.attachments[0]["description"]


async def test_stats(club):
    await club.hole()
    stats = await club.slash(club.bob, "drinks stats", member=club.ann)
    for figure in (
        "won **1** of 1",
        "Holes won: 1",
        "so far: 17",
        "Best hand: 17",
        "Calls won: 1",
    ):
        assert figure in stats
    assert "No games on file" in await club.slash(club.cy, "drinks stats")


async def test_export_is_ones_own_rows_or_with_manage_server_everyones(club):
    await club.hole()
    [own] = await club.export(club.bob)
    assert list(own)[:5] == ["time", "user_id", "game", "sips", "reason"]
    assert (own["user_id"], own["game"], own["sips"]) == (str(club.bob.id), "golf", "20")
    assert len(await club.export(club.member("Admin", manage_guild=True))) == 2


async def test_a_moderators_export_does_not_tell_who_is_sober(club):
    club.ann = club.member("Ann", manage_guild=True)
    await club.slash(club.bob, "drinks sober", on=True)
    await club.hole()
    rows = await club.export(club.ann)
    amounts = {row["name"]: (row["sips"], row["points"], row["owed"]) for row in rows}
    assert amounts == {"Ann": ("17", "0", "17"), "Bob": ("", "", "20")}
    workbook = zipfile.ZipFile(io.BytesIO(await club.download(club.ann, "drinks export", index=2)))
    sheet = workbook.read("xl/worksheets/sheet1.xml").decode()
    assert re.findall(r'<c r="([DFI][23])"><v>', sheet) == ["D2", "F2", "I2", "I3"]
    assert "&quot;UTC&quot;" in workbook.read("xl/styles.xml").decode()


async def test_export_keeps_any_alphabet_and_runs_no_formula(club):
    names = ["Живаго 李 ✨", '=HYPERLINK("x")', "+1", "-2", "@SUM(A1)", "a;=1+1", 'b,"c"']
    for number, name in enumerate(names, 1):
        await book(club, number, name, 1)
    admin = club.member("Admin", manage_guild=True)
    assert (await club.download(admin, "drinks export")).startswith(b"\xef\xbb\xbftime,")
    exported = [row["name"] for row in await club.export(admin)]
    assert exported == [names[0], *(f"'{name}" for name in names[1:5]), "a =1+1", names[6]]


async def test_a_tab_too_large_for_discord_is_zipped(club):
    entry = ledger.Entry(1, 0, 1, club.guild.id, 1, "golf", 5.0, 9, 0, "hand", True)
    await club.room.db.write([ledger.book(entry._replace(serial=n)) for n in range(4500)])
    everyone = Request(club.guild.id, asker=1, is_for_everyone=True)
    results = [
        (await export_files(club.room.db, everyone, n, 10**7))[0] for n in (10**6, 10**4, 99)
    ]
    assert [result and (result.filename, result.rows) for result in results] == [
        ("drinks.csv", 4500),
        ("drinks.zip", 4500),
        None,
    ]
    whole = await export_files(club.room.db, everyone, 10**6, 10**7)
    for one_request in (len(whole[0].data) + 1000, 10**4):
        files = await export_files(club.room.db, everyone, 10**6, one_request)
        assert whole[2] and files[0].rows == 4500 and files[2] is None
        assert sum(len(file.data) for file in files if file) <= one_request


async def test_costly_commands_are_limited_per_person(club):
    await club.hole()
    for _ in range(5):
        await club.export(club.ann)
        await club.slash(club.ann, "drinks leaderboard")
    assert "Try again in 60 seconds" in await club.refused(club.ann, "drinks export")
    assert "No chart this time" in await club.slash(club.ann, "drinks leaderboard")
    assert await club.export(club.bob)
    await club.wait(61)
    assert await club.export(club.ann)


async def test_forget_leaves_no_trace_even_of_a_seat_in_a_live_game(club):
    bob = club.bob = club.member("Bartholomew")
    await club.hole()
    await club.tap(club.ann, "End count")
    await club.tap(club.ann, "Rematch")
    await club.tap(bob, "Draw")
    await club.slash(bob, "drinks forget")
    assert club.tab(bob) == (20, 0)
    await club.tap(bob, "Yes, forget me")
    assert "Bartholomew" not in club.dump()
    assert str(bob.id) not in club.dump()
    files = b"".join(
        path.read_bytes() for path in club.database.parent.glob("*.sqlite3*") if path.is_file()
    )
    assert b"Bartholomew" not in files
    record = json.loads(await club.download(club.ann, "table record"))
    assert record["players"] == ["Ann", "Former player"]
    await club.wait(2)
    assert "**Ann**," in club.board.text


async def test_servers_never_see_each_others_data_and_removal_deletes_one(club):
    await club.hole()
    await club.slash(club.member("Admin", manage_guild=True), "houserules golf", must_swap=True)
    other = club.env.create_guild("Elsewhere")
    elsewhere = other.create_text_channel("cards")
    admin = other.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
    ann = other.add_member(club.ann.user, roles=[admin])
    assert "Nothing on the tab" in await club.slash(ann, "drinks leaderboard", elsewhere)
    assert "No games on file" in await club.slash(ann, "drinks stats", elsewhere)
    assert await club.export(ann, elsewhere) == []
    assert "No discarding" not in await club.slash(ann, "golf start", elsewhere)

    club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id), "unavailable": True})
    await club.env.settle()
    assert club.tab(club.ann) == (17, 0)
    club.env.backend.remove_guild(club.guild.id)
    await club.wait(7 * DAY - 1)
    assert club.tab(club.ann) == (17, 0)
    await club.wait(3602)
    assert str(club.guild.id) not in club.dump()
    assert "Bob" not in club.dump()
    assert str(other.id) in club.dump()


async def test_a_removal_while_the_bot_was_down_deletes_the_data_after_a_week(club):
    await club.room.db.write([people.seated(404, 1, "Stranded")])
    await club.restart()
    await club.wait(6 * DAY)
    assert "Stranded" in club.dump()
    await club.wait(DAY + 1)
    assert club.dump() == ""


async def test_records_go_after_ninety_days_and_the_tab_stays(club):
    await club.hole()
    await club.slash(club.ann, "table end")
    await club.restart(down_for=89 * DAY)
    assert await club.download(club.ann, "table record")
    await club.wait(2 * DAY)
    assert "No finished game" in await club.refused(club.ann, "table record")
    assert club.rows("SELECT * FROM record_seats") == []
    assert club.tab(club.ann) == (17, 0)


async def test_names_stay_text_and_ping_nobody(club):
    club.ann, club.bob = club.member("@everyone"), club.member("**x** <@1> {0}")
    await club.hole()
    for _ in range(6):  # The last is past the limit on charts, and so has the names in text.
        await club.slash(club.ann, "drinks leaderboard")
    for message in (club.board, club.messages()[-1]):
        assert "@\u200beveryone" in message.text
        assert "\\*\\*x\\*\\*" in message.text
        assert "<@1>" not in message.markdown
    sent = [
        call.json.get("data", call.json)
        for call in club.env.http_requests
        if type(call.json) is dict
    ]
    mentions = [body["allowed_mentions"] for body in sent if "components" in body]
    assert mentions
    assert all(allowed == {"parse": [], "users": []} for allowed in mentions)


async def test_a_removed_member_is_off_the_leaderboards_until_they_play_again(club):
    await club.hole()
    admin = club.member("Admin", manage_guild=True)
    assert "Manage Server" in await club.refused(club.bob, "drinks remove", member=club.ann)
    assert "no leaderboard" in await club.refused(admin, "drinks remove", member=club.cy)
    await club.slash(admin, "drinks remove", member=club.ann)
    for options in ({}, {"by": "wins"}, {"period": "tonight"}):
        assert "Ann" not in await club.slash(admin, "drinks leaderboard", **options)
    assert club.tab(club.ann) == (17, 0)
    await club.hole()
    assert "Ann (#2): sips or points 34" in await club.slash(admin, "drinks leaderboard")


async def test_a_renamed_member_sees_their_new_name(club):
    await club.hole()
    await club.slash(club.ann, "table end")
    club.env.backend.get_guild(club.guild.id).members[club.bob.id].nick = "Robert"
    assert "Robert" in await club.slash(club.bob, "drinks leaderboard")


async def test_forget_empties_the_log_once_a_backup_lets_go_of_it(club):
    def stored_bytes():
        return b"".join(
            path.read_bytes() for path in club.database.parent.glob("*.sqlite3*") if path.is_file()
        )

    club.bob = club.member("Bartholomew")
    await club.hole()
    await club.slash(club.ann, "table end")
    with reading(club.database) as backup:
        backup.executescript("BEGIN; SELECT * FROM people")
        await club.slash(club.bob, "drinks forget")
        await club.press(club.bob, "forget")
        assert b"Bartholomew" in stored_bytes()
    await club.wait(11)
    assert b"Bartholomew" not in stored_bytes()


async def test_a_forget_that_waits_for_another_process_keeps_what_was_chosen_since(golf):
    bob, table = golf.bob, golf.table
    # The asking process has deleted all that it could, and left this for the table's own.
    golf.rows("DELETE FROM people WHERE user_id = ?", bob.id)
    golf.rows(
        "INSERT INTO erasures VALUES (?, ?, ?, ?)",
        *(table.guild_id, table.channel_id, bob.id, table.id),
    )
    await play_to_reveal(golf)
    await golf.slash(bob, "drinks sober", on=True)
    await golf.restart()
    assert golf.table.find(bob.id) is None
    assert golf.tab(bob) == (0, 0)
    assert golf.rows("SELECT * FROM totals WHERE user_id = ?", bob.id) == []
    assert golf.rows("SELECT for_points FROM people WHERE user_id = ?", bob.id) == [(1,)]
