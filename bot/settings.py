"""Settings, from the environment or from .env."""

import os
import re
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, SecretStr, ValidationError, ValidationInfo, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot import env_file
from bot.env_file import INVISIBLE, SettingsError

MAX_SHARDS = 4096

_QUOTES = "\"'“”„‘’«»"
_QUOTED = re.compile(rf"[{_QUOTES}](.*?)[{_QUOTES}]\s*(?:#.*)?")
_REMARK = re.compile(r"(?:^|\s)#")
_NUMBERED_NAME = re.compile(r"[^#]+#\d+([/\\][^#]+)?\.\w+")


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
        from_environment = {
            n.lower(): value
            for n, value in os.environ.items()
            if value and n.lower() in Settings.model_fields
        }
        lines = env_file.read(Path(_env_file), Settings.model_fields) if _env_file else {}
        lines = {n: line for n, line in lines.items() if n not in from_environment | values}
        values = (
            _without_remarks(from_environment)
            | {n: line.value for n, line in lines.items()}
            | values
        )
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
        text = INVISIBLE.sub("", value).strip()
        if quoted := _QUOTED.fullmatch(text):
            text = quoted[1].strip()
        elif text and (text[0] in _QUOTES or text[-1] in _QUOTES):
            raise ValueError("a quote at one end only")
        return text or cls.model_fields[str(info.field_name)].default


def _without_remarks(environment: dict[str, str]) -> dict[str, str]:
    """`docker run --env-file` hands over a line's remark as a part of its value."""
    bare = {
        name: value if _QUOTED.fullmatch(value) else _REMARK.split(value)[0]
        for name, value in environment.items()
    }
    path = environment.get("database_path", "")
    # A name can hold " #", and either guess would start an empty database if it were wrong.
    if path and bare["database_path"] != path:
        if not (_NUMBERED_NAME.fullmatch(path) or os.path.exists(path)):  # noqa: PTH110
            raise SettingsError(
                "In the environment: DATABASE_PATH has a remark after it. Take that away, or put"
                " the whole path in quotes if the # is a part of it."
            )
        bare["database_path"] = path
    return bare


def pasted_token(text: str) -> str | None:
    """The token in what someone pasted: with quotes, "Bot " or its whole line of .env."""
    found = re.fullmatch(
        rf"(?i)(?:discord_token\s*=\s*)?[{_QUOTES}]?(?:bot\s+)?([\w.-]+)[{_QUOTES}]?",
        INVISIBLE.sub("", text).strip(),
    )
    return found[1] if found and found[1].isascii() else None
