import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from bot.cli import main

GAMES = Path(__file__).parents[1] / "games"
EXPECTED = json.loads((GAMES / "records-expected.json").read_text())
LEGAL = str(GAMES / "records" / "golf-whole-game-default-rules.json")
ILLEGAL = str(GAMES / "records" / "golf-second-peek-refused.json")


def replay_apart(*argv, python_options=(), **options):
    command = [sys.executable, *python_options, "-m", "bot.cli", "replay", *argv]
    options.setdefault("stdout", subprocess.PIPE)
    return subprocess.run(command, stderr=subprocess.PIPE, text=True, **options)


def test_json_is_one_line_per_file_in_order(capsys):
    main(["replay", "--json", "missing", *(str(GAMES / "records" / name) for name in EXPECTED)])
    missing, *results = map(json.loads, capsys.readouterr().out.splitlines())
    assert list(missing) == ["error"]
    assert results == list(EXPECTED.values())


@pytest.mark.parametrize("options", [[], ["--json"]])
@pytest.mark.parametrize(
    ("files", "code"), [([LEGAL], 0), ([ILLEGAL, LEGAL], 1), ([".", ILLEGAL, LEGAL], 2)]
)
def test_the_worst_file_sets_the_exit_code(options, files, code):
    assert main(["replay", *options, *files]) == code


def test_two_players_with_one_name_are_told_apart(tmp_path, capsys):
    record = json.loads(Path(LEGAL).read_bytes())
    record["players"][:2] = "Sam", "Sam"
    path = tmp_path / "record.json"
    path.write_text(json.dumps(record))
    assert main(["replay", str(path)]) == 0
    story = capsys.readouterr().out
    assert "Sam (seat 1)" in story and "Sam (seat 2)" in story
    assert story.count("Sam") == story.count("Sam (seat")


def test_an_endless_file_is_refused_as_too_large(capsys):
    assert main(["replay", "/dev/zero"]) == 2
    assert "/dev/zero: The file is over 1 MB" in capsys.readouterr().err


def test_it_needs_no_settings_database_or_discord():
    Path(".env").write_text("SHARD_COUNT=nonsense")
    done = replay_apart(LEGAL, python_options=["-X", "importtime"])
    assert done.returncode == 0
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "bot.games.replay" in imported
    assert not imported & {"discord", "sqlite3", "PIL"}


def test_a_pipe_gets_utf_8_whatever_the_code_page():
    done = replay_apart(LEGAL, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, encoding="utf-8")
    assert "♠" in done.stdout


def test_a_closed_pipe_changes_neither_the_exit_code_nor_stderr():
    reader, writer = os.pipe()
    os.close(reader)
    done = replay_apart(LEGAL, LEGAL, stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, "")
