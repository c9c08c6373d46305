"""Nights, their recaps and champions, the stats card and the export."""

import io
import re
import zipfile

import pytest

from bot.drinks import people, results
from tests.cogs.test_winning import HOUR, WALKOVER, walkover

DAY = 24 * HOUR


async def played(club, *order, hours_ago):
    """Stores one game. The first of these people won it."""
    number = len(club.rows("SELECT 1 FROM results"))
    entries = [results.Entry(who.id, at, 0, at == 1, {}) for at, who in enumerate(order, 1)]
    at = club.env.now().timestamp() - hours_ago * HOUR
    saved = results.save(
        guild_id=club.guild.id,
        at=at,
        table_id=number,
        games=range(1, 2),
        game="golf",
        people=len(order),
        right_calls={},
        entries=entries,
    )
    names = [people.seated(club.guild.id, who.id, who.name) for who in order]
    await club.room.db.write([*names, *saved])


async def recap(club, **options):
    await club.wait(15)  # Pictures are rationed.
    return await club.slash(club.spectator, "drinks recap", **options)


async def test_beating_nine_outweighs_four_wins_against_one(club):
    ten = [club.member(f"Guest {number}") for number in range(10)]
    await played(club, *ten, hours_ago=3)
    for _ in range(4):
        await played(club, club.ann, club.bob, hours_ago=2)
    told = await recap(club)
    assert "Guest 0 wins the night. 5 games, 12 players" in told
    assert "A win scores 1 for each other person" in told
    assert all(who.name in told for who in (*ten, club.ann, club.bob))

    await played(club, club.cy, club.bob, hours_ago=1)
    assert "And 1 more" in await recap(club)


async def test_a_tie_goes_to_the_average_place_and_is_then_shared(club):
    await played(club, club.ann, club.bob, club.cy, hours_ago=3)
    await played(club, club.bob, club.ann, club.cy, hours_ago=2)
    told = await recap(club)
    assert "Ann and Bob share the night" in told and "Level on score and average place" in told
    await played(club, club.cy, club.bob, club.ann, hours_ago=1)
    told = await recap(club)
    assert "Bob wins the night" in told and "the better average place decides" in told


async def test_a_night_reads_the_same_at_every_later_hour(club):
    for hours_ago, order in ((9, "ann bob"), (5, "ann bob"), (0, "bob ann")):
        await played(club, *(getattr(club, name) for name in order.split()), hours_ago=hours_ago)
    first = await recap(club)
    assert "Ann wins the night. 3 games" in first
    for hours in (3, 4, 1, 24, 24 * 400):
        await club.restart(hours * HOUR)
        assert await recap(club) == first

    await played(club, club.bob, club.ann, hours_ago=0)
    assert re.search("(?s)Bob wins the night.*Last time: Ann", await recap(club))
    assert await recap(club, ago=1) == first
    assert "no night that far back" in await recap(club, ago=2)


@pytest.mark.parametrize(
    ("hours_ago", "games"),
    [((6, 0), 1), ((5.9, 0), 2), ((25, 20, 15, 10, 5, 0), 1), ((0, 1), 2)],
    ids=["six hours apart", "less", "over a day", "a clock put back"],
)
async def test_where_a_night_ends(club, hours_ago, games):
    for ago in hours_ago:
        await played(club, club.ann, club.bob, hours_ago=ago)
    assert re.search(rf"\. {games} games?, ", await recap(club))


async def test_nobody_is_crowned_while_another_table_plays(club):
    await club.start("golf", club.cy, club.spectator, timer=0)
    main, club.channel = club.channel, club.guild.create_text_channel("side")
    await club.hole()
    await club.slash(club.ann, "table end")
    assert not club.sees(club.ann, "the night")
    assert "Ann leads the night" in await recap(club)
    assert "still being played" in await club.slash(club.ann, "drinks champions")
    assert "night won" not in await club.slash(club.ann, "drinks stats")

    club.channel = main
    await club.slash(club.cy, "table end")
    assert "Ann wins the night" in club.messages()[-1].text, "though this table finished nothing"
    assert "1 night won" in await club.slash(club.ann, "drinks stats")


async def test_champions_counts_nights_and_names_the_latest(club):
    assert "No game with two people" in await club.slash(club.ann, "drinks champions")
    fox = club.member("🦊🦊")
    for weeks_ago, winner in ((3, club.ann), (2, club.ann), (1, fox), (0, club.bob)):
        await played(club, winner, club.cy, hours_ago=weeks_ago * 7 * 24)
    await club.slash(club.cy, "drinks champions")
    posted = club.messages()[-1]
    assert len(posted.stored.attachments) == 1
    assert "Ann (winner): nights won 2" in posted.text and "Cy" not in posted.text
    assert "Night 4: Bob" in posted.text and len(re.findall(r"<t:\d+:d>", posted.text)) == 4
    assert not re.search("sip|drink|tab", posted.text)

    await recap(club)
    assert re.search(r"In the picture, Player \d = 🦊🦊", club.messages()[-1].markdown)


async def test_the_stats_card_compares_two_friends_and_is_shared_without_the_tab(club):
    await club.slash(club.bob, "drinks sober", on=True)
    await club.hole()
    await played(club, club.ann, club.bob, hours_ago=0)
    await played(club, club.bob, club.ann, hours_ago=0)
    bobs = await club.slash(club.ann, "drinks stats", member=club.bob)
    assert "Finished ahead: you **2**, Bob **1**" in bobs
    assert "so far: 20\n" in bobs and "penalty" not in bobs
    assert "Share" not in club.private(club.ann)[0].labels

    assert "so far: 17 sips" in await club.slash(club.ann, "drinks stats")
    await club.tap(club.ann, "Share")
    shared = club.messages()[-1].text
    assert "**Golf** won **2** of 3" in shared and not re.search("(?i)sip|point|tab", shared)
    assert club.private(club.ann) == []


async def test_the_leaderboard_shows_the_sober_like_everyone_else(club):
    await club.slash(club.bob, "drinks sober", on=True)
    await club.hole()
    for _ in range(6):  # The last comes in words.
        told = await club.slash(club.cy, "drinks leaderboard")
        told = told.replace("Penalty points count the same as sips", "")
        told = told.replace("sips or points", "")
        assert "20" in told and "17" in told and not re.search("sip|point", told)


async def test_someone_elses_tap_leaves_my_leaderboard_alone(club):
    await club.hole()
    await club.slash(club.ann, "drinks leaderboard")
    mine = club.messages()[-1]
    assert "Holes and hands won" in await club.tap(club.bob, "By wins", mine)
    assert club.messages()[-1].everything == mine.everything
    await club.tap(club.bob, "By games")
    assert "Games won" in club.told(club.bob)
    await club.tap(club.ann, "By wins", mine)
    assert "Holes and hands won" in club.messages()[-1].text


async def test_long_names_are_cut_where_they_are_alike(club):
    mia, leo = (club.member(f"Captain Marvellous {name} [EU]") for name in ("Mia", "Leo"))
    await club.start("golf", mia, leo)
    await played(club, mia, leo, hours_ago=0)
    for told in (club.board.text, await recap(club)):
        assert "Capt…Mia" in told and "Capt…Leo" in told


async def test_an_earlier_record_is_found_by_how_long_ago(club):
    await club.hole()
    club.stack(WALKOVER)
    await club.start("golf", holes=1)
    await walkover(club, club.ann, club.bob)
    for ago, top in ((0, b'["AS"'), (1, b'["5S"')):
        result = await club.cy.slash(club.channel, "table record", ago=ago)
        assert b'"shuffles":[' + top in await result.response.attachments[0].read()
    assert "no game that far back" in await club.slash(club.cy, "table record", ago=2)


async def test_the_workbook_has_text_for_ids_and_names_and_dates_for_times(club):
    club.ann = club.member("=1+1")
    await club.hole()
    await club.hole()
    await club.slash(club.ann, "table end")
    with zipfile.ZipFile(io.BytesIO(await club.download(club.ann, "drinks export", index=2))) as z:
        drinks, stats = (z.read(f"xl/worksheets/sheet{n}.xml").decode() for n in (1, 2))
    heading, *rows = re.findall("<row.*?</row>", drinks)
    assert re.findall("<t>(.*?)</t>", heading) == [*(await club.export(club.ann))[0], "game_id"]
    texts = [re.findall("<t>(.*?)</t>", row) for row in rows]
    assert [each[:4] for each in texts] == [[str(club.ann.id), "golf", "hand", "=1+1"]] * 2
    assert texts[0][-1] != texts[1][-1] and texts[0][-1] in stats
    days = float(re.search(r'<c r="A2" s="\d+"><v>(.*?)</v>', drinks)[1])
    assert (days - 25569) * DAY == pytest.approx(club.rows("SELECT at FROM ledger")[0][0], abs=1)
    assert "<f>" not in drinks + stats and "first place" in stats
