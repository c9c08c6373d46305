"""What is public follows the table, and what is private follows its reader."""

import subprocess
import sys

import pytest

from bot.cli import main
from bot.demo.server import demo_server
from bot.languages import _, speaking
from tests.cogs.club import DEAL, Club, play_to_reveal


def said(language, message, **values):
    with speaking(language):
        words = _(message, **values)
    assert language == "en-US" or words != message.format(**values)
    return words


@pytest.mark.parametrize(
    ("option", "saved", "opener", "spoken"),
    [
        ("pl", "fr", "de", "pl"),
        (None, "fr", "de", "fr"),
        (None, "auto", "de", "de"),
        (None, None, "es-419", "es-ES"),
        ("en-GB", None, "de", "en-US"),
        (None, None, "ja", "en-US"),
    ],
)
async def test_a_table_takes_the_option_else_the_servers_else_its_openers(
    club, option, saved, opener, spoken
):
    club.env.locales[club.ann.id] = opener
    if saved:
        admin = club.member("Admin", manage_guild=True)
        await club.slash(admin, "houserules language", language=saved)
    await club.slash(club.ann, "golf start", **({"language": option} if option else {}))
    await club.restart()
    await club.slash(club.bob, "table join")
    assert said(spoken, "Settings") in club.board.labels


async def test_the_host_changes_the_language_in_the_lobby_but_keeps_their_own(club):
    await club.slash(club.ann, "golf start")
    await club.tap(club.ann, "Settings")
    await club.choose(club.ann, "LANGUAGE", "ru")
    assert said("ru", "Settings") in club.board.labels
    assert "Done" in club.private(club.ann)[0].labels


async def test_the_language_survives_the_question_whether_to_end_a_match(club):
    await club.hole(holes=2, points_only=True)
    await club.slash(club.ann, "golf start", language="fr", points_only=True)
    await club.tap(club.ann, "End it and start")
    assert (club.table.setup.language, club.table.setup.points_only) == ("fr", True)


async def test_a_hand_stays_in_its_owners_language_through_others_moves_and_a_restart(club):
    club.env.locales = {club.ann.id: "de", club.bob.id: "fr"}
    club.stack("7S 4S", "3D 5C 2H")
    await club.start("braindamage", language="pl")
    await club.move(club.ann, "deal")
    club.env.locales[club.bob.id] = "ru"
    await club.press(club.bob, "show")
    await club.move(club.bob, "bet", 1)
    await club.restart()
    await club.slash(club.ann, "table show")
    await club.wait(40)
    assert said("ru", "Stand") in club.private(club.bob)[0].labels
    assert said("pl", "My card") in club.board.labels
    nudge = said("pl", "{name}, [your move]({link})", name=f"<@{club.bob.id}>", link="|")
    assert club.sees(club.cy, nudge.partition("|")[0])


async def test_a_leaderboard_keeps_its_language_and_a_private_copy_is_in_ones_own(club):
    club.env.locales = {club.ann.id: "de", club.bob.id: "fr"}
    await club.slash(club.ann, "drinks leaderboard")
    assert said("fr", "last 7 days") in await club.tap(club.bob, "Week")
    club.env.locales[club.ann.id] = "pl"
    await club.tap(club.ann, "Woche")
    assert said("de", "last 7 days") in club.messages()[-1].text


async def test_records_and_exports_stay_english(club):
    club.env.locales = {club.ann.id: "ru"}
    club.stack(DEAL)
    await club.start("golf")
    await play_to_reveal(club)
    for command, index in (("table record", 0), ("table record", 1), ("drinks export", 0)):
        text = (await club.download(club.ann, command, index=index)).decode("utf-8-sig")
        assert text.translate(dict.fromkeys(map(ord, "♠♥♦♣"))).isascii()


def test_a_catalogue_is_loaded_only_when_it_is_needed():
    script = (
        "import sys, bot.app; from bot.languages import _, catalogues, listed, speaking\n"
        "_('Join'), listed('ab'); assert 'babel' not in sys.modules\n"
        "with speaking('pl'): _('Join')\n"
        "assert catalogues.load.cache_info().currsize == 1"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_demo_says_which_languages_there_are(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["demo", "--language", "klingon"])
    assert "pt-BR" in capsys.readouterr().err


async def test_the_demo_opens_in_the_language_asked_for():
    async with demo_server(language="de") as demo:
        club = Club(demo.env, demo.bot.settings.database_path, demo.channel)
        assert said("de", "Begin") in club.board.labels
        assert "Du bist Ann" in club.messages()[-1].text
        assert club.private(demo.seats[0]) == []


async def test_a_table_from_before_languages_stays_english(golf):
    golf.rows("UPDATE tables SET snapshot = json_remove(snapshot, '$.setup.language')")
    golf.env.locales[golf.ann.id] = "de"
    await golf.restart()
    await golf.slash(golf.ann, "golf draw")
    assert "**Ann**, place the card" in golf.board.text
    assert said("de", "Discard") in golf.private(golf.ann)[0].labels


@pytest.mark.parametrize(("features", "language"), [(["COMMUNITY"], "fr"), ([], "de")])
async def test_a_community_servers_language_comes_before_the_openers(club, features, language):
    def as_discord_has_it(event, payload):
        if event == "INTERACTION_CREATE":
            payload["guild_locale"] = "fr" if features else "en-US"

    club.env.backend.subscribers.insert(0, as_discord_has_it)
    club.env.bot.get_guild(club.guild.id).features = features
    club.env.locales = {club.ann.id: "de"}
    assert said(language, "all time") in await club.slash(club.ann, "drinks leaderboard")
    await club.slash(club.ann, "golf start")
    assert club.table.setup.language == language
    await club.slash(club.member("Admin", manage_guild=True), "houserules language", language="pl")
    assert club.table.setup.language == "pl"
