"""Settings, from the environment or from a .env file as people really save it."""

import json
import os
import re
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field, SecretStr, ValidationError, ValidationInfo, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

MAX_SHARDS = 4096

_ASSIGNMENT = re.compile(r"(?:export\s+)?(\w+)\s*=(.*)", re.IGNORECASE)
_QUOTES = "\"'“”„‘’«»"
_QUOTED = re.compile(rf"[{_QUOTES}](.*?)[{_QUOTES}]\s*(?:#.*)?")
_COMMENT = re.compile(r"(?:^|\s)#.*")
_TOKEN_SHAPE = re.compile(r"[\w-]{20,}\.[\w-]{5,}\.[\w-]{20,}")
# Copying from a web page brings these along.
_INVISIBLE = re.compile("[\u200b-\u200f\u2060\ufeff]")


class SettingsError(Exception):
    """One line per fault. It never quotes a value, since any of them might be the token."""


class Settings(BaseSettings):
    """Each description completes the sentence "NAME must be …" when a value is refused."""

    model_config = SettingsConfigDict(
        extra="ignore", env_ignore_empty=True, hide_input_in_errors=True
    )

    discord_token: SecretStr | None = Field(
        default=None,
        description="the token alone, in one piece. Copy it again from the portal's Bot page",
    )
    database_path: Path = Field(
        default=Path("data/nineteenth.sqlite3"),
        description="the path of a file, such as data/nineteenth.sqlite3",
    )
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"] = Field(
        default="INFO", description="DEBUG, INFO, WARNING, ERROR or CRITICAL"
    )
    dev_guild_id: int | None = Field(
        default=None,
        gt=0,
        lt=2**63,
        description="a server's id, in digits only (right-click the server, Copy Server ID)",
    )
    age_restricted_commands: bool = Field(default=False, description="true or false")
    shard_count: int | None = Field(
        default=None, ge=1, le=MAX_SHARDS, description=f"a whole number from 1 to {MAX_SHARDS}"
    )
    shard_ids: Annotated[list[int] | None, NoDecode] = Field(
        default=None,
        description="numbers such as 0,1, each from 0 to SHARD_COUNT - 1, with SHARD_COUNT set",
    )
    backups_kept: int = Field(
        default=7, ge=0, le=365, description="a whole number of days from 0 to 365"
    )

    def __init__(self, _env_file: Path | str | None = ".env", **values: Any) -> None:
        """Arguments win over the environment, and the environment over the file."""
        from_environment = {name.lower() for name, value in os.environ.items() if value}
        lines = _read_env_file(Path(_env_file)) if _env_file else {}
        lines = {n: line for n, line in lines.items() if n not in from_environment | set(values)}
        values |= {name: line.value for name, line in lines.items()}
        try:
            super().__init__(**values)
        except ValidationError as error:
            faults = []
            for name in dict.fromkeys(str(fault["loc"][0]) for fault in error.errors()):
                place = lines[name].place if name in lines else "In the environment"
                wanted = Settings.model_fields[name].description
                faults.append(f"{place}: {name.upper()} must be {wanted}.")
            raise SettingsError("\n".join(faults)) from None

    @field_validator("discord_token")
    @classmethod
    def _bare_token(cls, token: SecretStr | None) -> SecretStr | None:
        if token is None:
            return None
        bare = re.sub(r"(?i)^bot\s+", "", token.get_secret_value())
        if not re.fullmatch(r"[!-~]+", bare):
            raise ValueError("not fit for an HTTP header")
        return SecretStr(bare)

    @field_validator("database_path")
    @classmethod
    def _expanded(cls, path: Path) -> Path:
        if b"\0" in os.fsencode(path):
            raise ValueError("not a name that this system can open")
        # Path.expanduser would raise for an unknown user.
        return Path(os.path.expanduser(os.path.expandvars(path)))  # noqa: PTH111

    @field_validator("log_level", mode="before")
    @classmethod
    def _level_name(cls, level: object) -> str:
        name = str(level).upper()
        return "WARNING" if name == "WARN" else name

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _split(cls, ids: object) -> object:
        return re.findall(r"[^\s,;\[\]]+", ids) if isinstance(ids, str) else ids

    @field_validator("shard_ids")
    @classmethod
    def _within_count(cls, ids: list[int] | None, info: ValidationInfo) -> list[int] | None:
        # A refused SHARD_COUNT is absent from the data, and is reported by itself.
        count = info.data.get("shard_count", MAX_SHARDS) or 0
        if ids and not all(0 <= shard < count for shard in ids):
            raise ValueError("no such shard")
        return sorted(set(ids)) if ids else None

    # Defined last so that it runs first.
    @field_validator("*", mode="before")
    @classmethod
    def _unquoted(cls, value: object, info: ValidationInfo) -> object:
        """`docker --env-file` and cmd.exe's `set` leave the quotes in the value."""
        if not isinstance(value, str):
            return value
        text = _INVISIBLE.sub("", value).strip()
        if quoted := _QUOTED.fullmatch(text):
            text = quoted[1].strip()
        return text or cls.model_fields[str(info.field_name)].default


def pasted_token(text: str) -> str | None:
    """The token in what someone pasted: with quotes, "Bot " or its whole line of .env."""
    found = re.fullmatch(
        rf"(?i)(?:discord_token\s*=\s*)?[{_QUOTES}]?(?:bot\s+)?([\w.-]+)[{_QUOTES}]?",
        _INVISIBLE.sub("", text).strip(),
    )
    return found[1] if found and found[1].isascii() else None


class _Line(NamedTuple):
    place: str
    value: str


def _read_env_file(path: Path) -> dict[str, _Line]:
    """The last value given to each setting. Other programs' lines are left alone.

    Not python-dotenv, which skips the lines it cannot parse and finds a newline in "C:\\new".
    """
    found: dict[str, _Line] = {}
    misspelt: dict[str, str] = {}
    faults = []
    for number, line in enumerate(re.split(r"\r\n|\r|\n", _read_text(path)), 1):
        place, line = f"{path}, line {number}", _INVISIBLE.sub("", line).strip()
        assignment = _ASSIGNMENT.fullmatch(line)
        if not assignment:
            if fault := _stray_line_fault(line):
                faults.append(f"{place}: {fault}")
            continue
        name, text = assignment[1].lower(), assignment[2].strip()
        if name not in Settings.model_fields:
            for meant in get_close_matches(name, Settings.model_fields, n=1, cutoff=0.91):
                misspelt[meant] = f"{place}: no setting has that name. Is it {meant.upper()}?"
        elif quoted := _QUOTED.fullmatch(text):
            if quoted[1].strip():
                found[name] = _Line(place, quoted[1])
        elif value := _COMMENT.sub("", text).strip():
            if value[0] in _QUOTES or value[-1] in _QUOTES:
                faults.append(f"{place}: {name.upper()} needs a quote at both ends, or at neither.")
            found[name] = _Line(place, value)
    faults += [fault for meant, fault in misspelt.items() if meant not in found]
    if faults:
        raise SettingsError("\n".join(faults))
    return found


def _stray_line_fault(line: str) -> str | None:
    if line.startswith(("#", ";", "//")):
        return None
    if "\0" in line:
        return "the file changes its encoding here. Type the line again, and save it as UTF-8."
    if line.startswith("{\\rtf"):
        return "the file is rich text. Save it as plain text."
    words = re.sub(r"[\s.-]+", "_", line.lower())
    for name in Settings.model_fields:
        if name in words:
            return f"write this line as {name.upper()}=value."
    if _TOKEN_SHAPE.search(line):
        return "this looks like a token. Put DISCORD_TOKEN= before it, on the same line."
    return None


def _read_text(path: Path) -> str:
    try:
        # A folder called .env is somebody's virtual environment.
        if not path.exists() or path.is_dir():
            if Path(f"{path}.txt").is_file():
                raise SettingsError(
                    f"The settings were saved as {path}.txt. Rename the file to {path.name}"
                    " (Windows may be hiding the .txt)."
                )
            return ""
        data = path.read_bytes()
    except OSError as error:
        raise SettingsError(f"{path} cannot be read: {error.strerror}.") from None
    try:
        # This knows the BOMs, and UTF-16 without one.
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        return data.decode("mbcs" if os.name == "nt" else "cp1252", errors="replace")
