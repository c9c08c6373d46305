"""Settings, from the environment or a .env file."""

from pathlib import Path

from pydantic import SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_file=".env", extra="ignore")

    discord_token: SecretStr | None = None
    database_path: Path = Path("data/nineteenth.sqlite3")
    log_level: str = "INFO"
    dev_guild_id: int | None = None
    age_restricted_commands: bool = False
    shard_count: int | None = None
    shard_ids: list[int] | None = None
