"""The commitment comes first, the secret last, and the manual's check proves the deal."""

import hashlib
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from bot.cli import main
from bot.games.fairness import new_secret
from bot.games.record import BadRecord, parse_record

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "tests" / "games" / "records"


async def commitments(club):
    return re.findall(r"Code: `([0-9a-f]{64})`", await club.slash(club.spectator, "table fair"))


def manuals_check(folder, record):
    [lines] = re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs/records.md").read_text("utf-8"))
    (folder / "check.py").write_text(lines)
    command = [sys.executable, "-I", "-S", folder / "check.py", record]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()[0]


@pytest.mark.parametrize("game", ["golf", "braindamage"])
async def test_a_game_is_committed_to_before_it_is_dealt_and_proved_after(
    club, caplog, tmp_path, game
):
    caplog.set_level("DEBUG")
    await club.slash(
        club.ann, f"{game} start", **{"holes" if game == "golf" else "hands_per_dealer": 1}
    )
    await club.tap(club.bob, "Join")
    [promised] = await commitments(club)
    assert promised[:16] not in club.board.text
    secrets = [club.table.next_deal.secret]
    await club.restart()
    dealing = await club.ann.slash(club.channel, "table begin")
    this_game, next_game = await commitments(club)
    assert this_game == promised != next_game
    secrets.append(club.table.next_deal.secret)
    await club.restart()
    if game == "golf":
        await club.move(club.ann, "call")
    await club.play_out(club.ann, club.bob)
    await club.wait(60)
    # The bot's own log keeps libraries at INFO, and at DEBUG aiosqlite quotes the snapshots.
    ours = "".join(r.getMessage() for r in caplog.records if not r.name.startswith("aiosqlite"))
    told = f"{[call.json for call in club.env.http_requests]} {ours} {club.table}"
    assert promised in told
    assert not any(secret in told for secret in secrets)

    path = tmp_path / "record.json"
    path.write_bytes(await club.download(club.bob, "table record"))
    proof = json.loads(path.read_bytes())["proof"]
    assert hashlib.sha256(proof["secret"].encode()).hexdigest() == promised
    assert proof["salt"] == str(dealing._interaction.id)
    assert secrets[1] not in path.read_text("utf-8")
    assert (main(["replay", str(path)]), manuals_check(tmp_path, path)) == (0, "fair")
    await club.press(club.bob, "again")
    assert (await commitments(club))[:2] == [promised, next_game]


def test_no_two_secrets_are_alike():
    drawn = {new_secret() for _ in range(100)}
    assert len(drawn) == 100
    assert all(re.fullmatch("[0-9a-f]{64}", secret) for secret in drawn)


async def test_a_record_comes_with_the_game_in_words(club):
    await club.hole()
    story = (await club.download(club.cy, "table record", index=1)).decode("utf-8-sig")
    assert "Bob shows 3♥ 4♥ 6♣ 7♥ for 20" in story
    assert "Fair deal" not in story, "a stacked deck has no proof"


@pytest.mark.parametrize("tampered", ["secret", "commitment", "salt", "shuffle"])
def test_any_tampering_is_unfair(tmp_path, capsys, tampered):
    record = json.loads((SAMPLES / "braindamage-fair-deal.json").read_bytes())
    if tampered == "shuffle":
        last = record["shuffles"][-1]
        last[-2:] = last[-1], last[-2]
    else:
        record["proof"][tampered] += "0"
    path = tmp_path / "record.json"
    path.write_text(json.dumps(record))
    assert main(["replay", "--json", str(path)]) == 1
    assert json.loads(capsys.readouterr().out)["fair"] is False
    assert manuals_check(tmp_path, path) == "UNFAIR"


@pytest.mark.parametrize(
    "proof", [[], "x", {"secret": "a"}, {"secret": "", "commitment": "", "salt": 1}]
)
def test_a_proof_of_the_wrong_shape_is_named(proof):
    record = json.loads((SAMPLES / "golf-fair-deal.json").read_bytes()) | {"proof": proof}
    with pytest.raises(BadRecord, match="proof"):
        parse_record(json.dumps(record).encode())


async def test_words_salt_the_next_deal_and_only_then_is_more_claimed(club, tmp_path, capsys):
    async def hole_and_its_story():
        await club.finish_hole(club.ann, club.bob)
        (path := tmp_path / "record.json").write_bytes(await club.download(club.cy, "table record"))
        shown = club.told(club.cy)
        assert main(["replay", str(path)]) == 0
        story = (await club.download(club.cy, "table record", index=1)).decode("utf-8-sig")
        assert story.strip() in capsys.readouterr().out
        return json.loads(path.read_bytes())["proof"], shown, story

    await club.start("golf", holes=1, points_only=True)
    _this_game, promised = await commitments(club)
    assert "not at this table" in await club.refused(club.cy, "table shuffle", word="x")
    await club.slash(club.ann, "table shuffle", word=" *banana* ")
    assert "Ann added a word to the next shuffle: **\\*banana\\***" in club.messages()[-1].text
    assert promised[:16] in club.messages()[-1].text
    assert "added your word" in await club.refused(club.ann, "table shuffle", word="again")
    await club.slash(club.bob, "table fair")
    [page] = club.private(club.bob)
    form = await club.bob.click(club.handle(club.bob, page), custom_id=page.id_of("ask-word"))
    await club.bob.submit_modal(form, {"word": "42"})
    await club.restart()

    proof, _shown, story = await hole_and_its_story()
    assert proof["salt"].isdecimal() and "does not show that the bot could not choose" in story
    await club.tap(club.ann, "Rematch")
    proof, shown, story = await hole_and_its_story()
    assert (proof["salt"], proof["commitment"]) == ("+*banana*+42", promised)
    assert promised in shown and proof["secret"] in shown
    assert f"Commitment: {promised}" in story and "Words: +*banana* +42" in story
    assert "does not show" not in story
    assert manuals_check(tmp_path, tmp_path / "record.json") == "fair"


async def test_an_abandoned_game_gives_up_its_proof_once_its_table_has_closed(club):
    await club.start("golf")
    promised, _next_game = await commitments(club)
    assert "stays secret" in await club.refused(club.ann, "table record")
    await club.slash(club.ann, "table end")
    assert await commitments(club) == [promised]
    proof = json.loads(await club.download(club.bob, "table record"))["proof"]
    assert hashlib.sha256(proof["secret"].encode()).hexdigest() == promised


async def test_every_hole_of_a_match_is_listed_with_its_code_words_and_secret(club):
    await club.slash(club.ann, "golf start", holes=18, points_only=True)
    await club.tap(club.bob, "Join")
    await club.slash(club.ann, "table shuffle", word="banana")
    [noted] = await commitments(club)
    secrets = [club.table.next_deal.secret]
    assert club.sees(club.cy, "added a word")
    await club.tap(club.ann, "Begin")
    assert not club.sees(club.cy, "added a word")
    for _hole in range(18):
        secrets.append(club.table.next_deal.secret)
        page = await club.slash(club.cy, "table fair")
        assert not any(secret in page for secret in secrets[-2:])
        await club.finish_hole(club.ann, club.bob)
        await club.slash(club.ann, "table next")
    await club.slash(club.ann, "table end")
    pages = await club.slash(club.cy, "table fair") + await club.tap(club.cy, "Later holes")
    assert f"**Hole 1** · words: banana\n-# Code: `{noted}`" in pages
    assert re.findall(r"Secret: `(\w+)`", pages) == secrets[:18]
