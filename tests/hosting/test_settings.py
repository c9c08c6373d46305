"""A .env as people really save it works, or gets a message that names the line."""

import re
from pathlib import Path

import pytest

from bot import env_file
from bot.env_file import MAX_BYTES, SettingsError
from bot.settings import Settings

TOKEN = f"{'a' * 26}.{'b' * 6}.{'c' * 38}"
PLAIN = f"DISCORD_TOKEN={TOKEN}\nDATABASE_PATH=café.db\n"
EXAMPLE = Path(__file__).parents[2] / ".env.example"


def read(text, encoding="utf-8"):
    Path(".env").write_bytes(text.encode(encoding))
    return Settings()


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings_and_line_ends(encoding, line_end):
    settings = read(PLAIN.replace("\n", line_end), encoding)
    assert settings.discord_token.get_secret_value() == TOKEN
    assert settings.database_path == Path("café.db")


@pytest.mark.parametrize(
    "text",
    [
        'DISCORD_TOKEN="{}"',
        "DISCORD_TOKEN='{}' # Ann's bot",
        "DISCORD_TOKEN=“{}”",
        "  DISCORD_TOKEN = {}\u00a0 ",
        "DISCORD_TOKEN=\u200b{}",
        "export DISCORD_TOKEN={}",
        "D\0I\0S\0CORD_TOKEN={}\0",  # As PowerShell's >> adds a line to a UTF-8 file.
        "discord_token={} # mine",
        'DISCORD_TOKEN="Bot {}"',
        "DISCORD_TOKEN=old\nDISCORD_TOKEN={}\nDISCORD_TOKEN=",
        'DATABASE_URL=x\nKEY="two\nlines"\n[section]\nDISCORD_TOKEN={}\nDISCORD_TOKEN2=spare',
    ],
)
def test_ways_to_write_the_token(text):
    assert read(text.format(TOKEN)).discord_token.get_secret_value() == TOKEN


@pytest.mark.parametrize("quote", ["", '"', "'"])
@pytest.mark.parametrize("path", [r"C:\new\table #1\bot.db", r"\\nas\O’Neil\a.db"])
def test_backslashes_are_not_escapes(path, quote):
    path = path if quote else path.replace(" #", "#")
    assert str(read(f"DATABASE_PATH={quote}{path}{quote}").database_path) == path


@pytest.mark.parametrize("home", ["~", "$HOME", "${HOME}"])
def test_the_home_folder_is_expanded(home):
    assert read(f"DATABASE_PATH={home}/a.db").database_path == Path.home() / "a.db"


@pytest.mark.parametrize("ids", ["0,1", "[0, 1]", '"1, 0,"', "0 1", "0,1,1"])
def test_ways_to_list_shards(ids, monkeypatch):
    assert read(f"SHARD_COUNT=4\nSHARD_IDS={ids}").shard_ids == [0, 1]
    monkeypatch.setenv("SHARD_IDS", ids)
    assert read("SHARD_COUNT=4").shard_ids == [0, 1]


@pytest.mark.parametrize("nothing", ["", " ", '""', " # none"])
def test_empty_values_mean_the_defaults(nothing):
    text = "".join(f"{name.upper()}={nothing}\n" for name in Settings.model_fields)
    assert read(text) == Settings(_env_file=None)


def test_the_example_explains_every_setting_and_changes_none():
    text = EXAMPLE.read_text(encoding="utf-8")
    explained = re.findall(r"^#.+\n(\w+)=", text, re.MULTILINE)
    assert explained == [name.upper() for name in Settings.model_fields]
    assert read(text) == Settings(_env_file=None)


def test_arguments_beat_the_environment_which_beats_the_file(monkeypatch):
    monkeypatch.setenv("LOG_LEVEL", '"warn"')
    monkeypatch.setenv("DEV_GUILD_ID", "")
    settings = read("LOG_LEVEL=nonsense\nDEV_GUILD_ID=7")
    assert (settings.log_level, settings.dev_guild_id) == ("WARNING", 7)
    assert Settings(log_level="ERROR").log_level == "ERROR"
    assert Settings(_env_file=None).dev_guild_id is None


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("DISCORD_TOKEN: {}", "Write NAME=value"),
        ("DISCORD TOKEN={}", "Write NAME=value"),
        ("DISCORD_TOKN={}", "Is it DISCORD_TOKEN?"),
        ('DISCORD_TOKEN="{}', "a quote at both ends"),
        ("DISCORD_TOKEN={} and more", "the token alone"),
        ("DISCORD_TOKEN={}…", "the token alone"),
        ("two words", "cannot be read"),
        ('OTHER="open\nLOG_LEVEL=INFO\nLAST=shut"', "a quote is not closed"),
        ("DEV_GUILD_ID={}", "DEV_GUILD_ID must be a server's id"),
        ("LOG_LEVEL=loud", "LOG_LEVEL must be DEBUG"),
        ("AGE_RESTRICTED_COMMANDS=maybe", "true or false"),
        ("SHARD_COUNT=0\nSHARD_IDS=0", "SHARD_COUNT must be a whole number"),
        ("SHARD_IDS=0", "with SHARD_COUNT set"),
        ("SHARD_IDS=2\nSHARD_COUNT=2", "from 0 to SHARD_COUNT - 1"),
        ("SHARD_IDS=0-1\nSHARD_COUNT=2", "numbers such as 0,1"),
    ],
)
def test_a_fault_is_named_with_its_line_and_without_the_token(line, fault):
    with pytest.raises(SettingsError) as raised:
        read("# Settings\r\n\r\n" + line.format(TOKEN))
    [message] = str(raised.value).splitlines()
    assert message.startswith(".env, line 3: ")
    assert fault in message
    assert TOKEN not in message


def test_a_fault_in_the_environment_is_not_blamed_on_the_file(monkeypatch):
    monkeypatch.setenv("SHARD_COUNT", "many")
    with pytest.raises(SettingsError, match="In the environment: SHARD_COUNT"):
        read("SHARD_COUNT=2")


def test_a_file_saved_as_env_txt_is_pointed_out():
    Path(".env.txt").write_text(PLAIN, encoding="utf-8")
    with pytest.raises(SettingsError, match=r"\.env\.txt\. Rename"):
        Settings()


def test_a_virtual_environment_called_env_is_passed_over():
    Path(".env").mkdir()
    assert Settings().discord_token is None


def test_a_file_past_the_limit_is_refused_unread():
    assert read("ab12" * (MAX_BYTES // 4)) == Settings(_env_file=None)
    with Path(".env").open("wb") as sparse:
        sparse.truncate(10**10)
    with pytest.raises(SettingsError, match="over 64 kB"):
        Settings()


@pytest.mark.parametrize("path", ["data/x.sqlite3 # a remark", "x.db #mine", "x # y", "# none"])
def test_a_remark_that_docker_hands_over_never_names_a_database(monkeypatch, path):
    monkeypatch.setenv("BACKUPS_KEPT", "3 # days")
    monkeypatch.setenv("LOG_LEVEL", "# as usual")
    assert (Settings().backups_kept, Settings().log_level) == (3, "INFO")
    monkeypatch.setenv("DATABASE_PATH", path)
    with pytest.raises(SettingsError, match="DATABASE_PATH has a remark"):
        Settings()


@pytest.mark.parametrize("path", ["Bot #2/x.db", "bot #2.db", '"x # y"'])
def test_a_name_can_still_hold_a_number_sign(monkeypatch, path):
    monkeypatch.setenv("DATABASE_PATH", path)
    assert Settings().database_path == Path(path.strip('"'))


def test_saving_leaves_a_virtual_environment_called_env_alone(tmp_path):
    (folder := tmp_path / ".env").mkdir()
    mode = folder.stat().st_mode
    with pytest.raises(env_file.SettingsError, match="is a folder"):
        env_file.save(folder, {"DISCORD_TOKEN": "x"})
    assert folder.stat().st_mode == mode
