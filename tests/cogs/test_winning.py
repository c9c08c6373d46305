"""Standings, badges and the night's recap."""

import re

import pytest

from bot.drinks.badges import every_badge
from bot.games.brain_damage import BRAIN_DAMAGE
from bot.games.golf import GOLF
from tests.cogs.club import DEAL, play_to_reveal
from tests.games.scripted import Script

HOUR = 3600
# The first seat holds four aces, and the second four kings.
WALKOVER = "AS AH AD AC  KS KH KD KC  QS  QH"


async def walkover(club, winner, loser):
    await club.move(winner, "call")
    await club.move(loser, "draw")
    await club.move(loser, "discard")


async def comeback_match(club):
    """Ann loses the first hole by 20, and wins the second by 36."""
    club.stack("KS KH 5D 5C  AS 2H 3D 4C  QS  QH", "KS KH KD KC  AS AH AD AC  QS  QH")
    await club.start("golf", holes=2, counts_per_sip=10)
    await walkover(club, club.ann, club.bob)
    assert club.rows("SELECT * FROM results") == []
    await club.slash(club.ann, "table next")
    await walkover(club, club.bob, club.ann)
    await club.wait(120)


def standings(club):
    return club.rows(
        "SELECT name, place, score, won FROM results JOIN people USING (user_id) ORDER BY at, place"
    )


async def test_a_match_is_stored_with_its_standings_and_counts_as_one_game(club):
    await comeback_match(club)
    assert standings(club) == [("Ann", 1, 34, 1), ("Bob", 2, 50, 0)]
    assert "🏅 New badges for Ann: Champion, Comeback" in club.board.text
    ranking = await club.slash(club.cy, "drinks leaderboard", by="games", period="tonight")
    assert "Ann (winner, #1): won 1." in ranking
    assert "Bob" not in ranking
    tab = await club.slash(club.cy, "drinks leaderboard")
    assert "The tab" in tab and "winner" not in tab
    stats = await club.slash(club.ann, "drinks stats")
    assert "**Golf** won **1** of 1\n-# Holes won: 1 · " in stats
    assert "counted from" not in stats


async def test_a_match_of_no_set_length_counts_as_it_stands(club):
    club.stack(DEAL, WALKOVER)
    await club.start("golf")
    await play_to_reveal(club)
    await club.slash(club.ann, "table next")
    await walkover(club, club.bob, club.ann)
    await club.slash(club.ann, "table end")
    assert standings(club) == [("Bob", 1, 24, 1), ("Ann", 2, 57, 0)]


@pytest.mark.parametrize("finished", [False, True])
async def test_a_match_that_is_cut_short_counts_only_if_the_host_calls_for_its_scorecard(
    club, finished
):
    await club.start("golf", holes=9, points_only=True)
    await walkover(club, club.ann, club.bob)
    await club.slash(club.ann, "table next")
    await walkover(club, club.ann, club.bob)
    await (club.tap(club.ann, "Final scorecard") if finished else club.slash(club.ann, "table end"))
    assert len(standings(club)) == 2 * finished


async def test_a_match_of_no_set_length_has_a_champion_once_its_scorecard_is_called(club):
    club.stack(DEAL, WALKOVER)
    await club.start("golf", points_only=True)
    await play_to_reveal(club)
    await club.tap(club.ann, "Next hole")
    await walkover(club, club.bob, club.ann)
    assert ("champion",) not in club.rows("SELECT badge FROM badges")
    await club.tap(club.ann, "Final scorecard")
    assert "Bob: Champion" in club.board.text


async def test_coming_late_is_no_comeback(club):
    club.stack("AS 2H 3D 4C  KS KH 5D 5C  QS  QH", "KS KH KD KC  AS AH AD AC  JS JH JD JC  QS")
    await club.start("golf", holes=2, points_only=True)
    await walkover(club, club.ann, club.bob)
    await club.tap(club.cy, "Join")
    await club.tap(club.ann, "Next hole")
    await club.move(club.bob, "call")
    for who in (club.cy, club.ann):
        await club.move(who, "draw")
        await club.move(who, "discard")
    assert club.rows("SELECT user_id, comeback FROM results WHERE won") == [(club.cy.id, 0)]
    await club.slash(club.ann, "table end")
    assert "Champion" in await club.slash(club.cy, "drinks stats")


async def test_ending_a_table_says_what_will_not_count(club):
    await club.start("golf", holes=9, points_only=True)
    await club.tap(club.ann, "More")
    await club.tap(club.ann, "End table")
    assert "Nobody wins the game" in club.told(club.ann)
    await walkover(club, club.ann, club.bob)
    await club.tap(club.ann, "More")
    await club.tap(club.ann, "End table")
    assert "unless you tap **Final scorecard**" in club.told(club.ann)


async def test_a_game_of_brain_damage_is_won_on_its_score(club):
    await club.start("braindamage", club.ann, club.bob, club.cy, hands_per_dealer=3)
    await club.play_out(club.ann, club.bob, club.cy)
    seats = club.table.play.state.seats
    wins = [seat.wins for seat in seats]
    scores = [seat.wins - seat.sips for seat in seats]  # Every bet was 1.
    stored = {name: (score, won) for name, _, score, won in standings(club)}
    names = "Ann", "Bob", "Cy"
    assert stored == {name: (n, n == max(scores)) for name, n in zip(names, scores, strict=True)}
    assert f"Hands won: {wins[1]}" in await club.slash(club.bob, "drinks stats")


async def test_practice_earns_nothing(club):
    club.stack(WALKOVER)
    await club.start("golf", club.ann, computers=1, holes=1)
    await club.finish_hole(club.ann)
    await club.slash(club.ann, "table end")
    assert club.rows("SELECT * FROM results") == club.rows("SELECT * FROM badges") == []
    assert "No game with two people" in await club.refused(club.ann, "drinks recap")
    assert len(club.messages()) == 1


async def test_a_badge_is_announced_once_and_kept(club):
    announced = []
    for _ in range(2):
        club.stack(WALKOVER)
        await club.start("golf", holes=1)
        await walkover(club, club.ann, club.bob)
        await club.tap(club.ann, "End count")
        announced.append(re.findall("🏅 (.*)", club.board.text))
        await club.restart()
    assert announced == [["New badges for Ann: Eagle, Called It, Blind Luck"], []]
    assert "**Eagle**: a hand of 6 or less" in await club.slash(
        club.bob, "drinks stats", member=club.ann
    )


@pytest.mark.parametrize(
    ("game", "stacks", "moves", "earned"),
    [
        (
            GOLF,
            ["2S 3S 4S 5S  2H 3D 4H 6H"],
            "Bob call, Ann draw, Ann discard",
            {"photo_finish", "blind_luck", "flush"},
        ),
        (BRAIN_DAMAGE, ["7S 4S", "KS 5C KH QH JH 2D"], "Bob bet 1" + ", Bob hit" * 4, {"charlie"}),
        (
            BRAIN_DAMAGE,
            ["7S 4S", "7D 5C KH"],
            "Bob bet 1, Bob hit, Bob stand, Ann stand",
            {"bullseye"},
        ),
        (BRAIN_DAMAGE, ["7S 4S", "10S 5C"], "Bob bet 1, Bob stand, Ann stand", set()),
        (BRAIN_DAMAGE, ["7S 4S", "2D 5C 6H"], "Bob bet 1, Bob stand, Ann hit", {"poker_face"}),
    ],
)
def test_what_earns_a_badge(game, stacks, moves, earned):
    script = Script(game, 2, stacks)
    script.play(moves if game is GOLF else f"Ann deal, {moves}")
    assert {feat.name for feat in game.honours(script.state)} & every_badge().keys() == earned


async def test_the_recap_names_the_champion_and_what_was_earned_and_no_drinks(club):
    await club.slash(club.bob, "drinks sober", on=True)
    await comeback_match(club)
    await club.wait(HOUR / 2)
    await club.tap(club.bob, "Recap")
    recap = club.messages()[-1].text
    assert "Ann wins the night. 1 game, 2 players. Ann (winner): score 1, won 1 of 1" in recap
    for award in (
        "Best hand: Ann, with a total of 4",
        "Worst call: Bob, called and lost by 36",
        "Comeback: Ann, won from 20 behind",
    ):
        assert award in recap
    assert not re.search("Boldest|Five-card|picks|sip|point|drink|tab", recap)
    assert "Last time" not in recap
    assert "just been posted" in await club.tap(club.ann, "Recap")


async def test_a_table_closes_on_the_recap_set_against_the_last_night(club):
    await club.hole()
    await club.wait(13 * HOUR)
    assert club.table is None
    assert "Ann wins the night" in club.messages()[-1].text
    await club.wait(48 * HOUR)
    club.stack(WALKOVER)
    await club.start("golf", club.bob, club.ann, holes=1)
    await walkover(club, club.bob, club.ann)
    await club.slash(club.bob, "table end")
    closing = club.messages()[-1]
    assert "Bob wins the night" in closing.text
    assert "Last time: Ann" in closing.text
    assert len(closing.stored.attachments) == 1


async def test_a_recap_in_words_keeps_names_as_text(club):
    club.ann = club.member("@everyone *{0}")
    await club.hole()
    for _ in range(6):  # The last is past the limit on pictures.
        words = await club.slash(club.cy, "drinks recap")
    assert "### 🏆 @\u200beveryone \\*{0} leads the night" in words


async def test_export_forget_and_removal_cover_results_and_badges(club):
    await comeback_match(club)
    stats = (await club.download(club.ann, "drinks export", index=1)).decode("utf-8-sig")
    for row in (
        "Ann,golf,result,won,34,1,20",
        "Ann,golf,badge,eagle",
        "Ann,golf,stat,losing_call,20",
    ):
        assert row in stats
    assert "Bob" not in stats
    await club.slash(club.bob, "table leave")
    await club.slash(club.ann, "drinks forget")
    await club.tap(club.ann, "Yes, forget me")
    assert str(club.ann.id) not in club.dump()
    assert "Former player wins the night" in club.messages()[-1].text
    club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id)})
    await club.wait(8 * 24 * HOUR)
    assert str(club.guild.id) not in club.dump()
