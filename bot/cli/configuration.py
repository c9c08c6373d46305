"""The settings and the database, as a command meets them."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.cli.console import Failure, Misconfigured
from bot.env_file import SettingsError
from bot.settings import Settings
from bot.storage.errors import StorageError

PORTAL = "https://discord.com/developers/applications"


def load_settings() -> Settings:
    try:
        return Settings()
    except SettingsError as error:
        raise Misconfigured(str(error)) from None


def require_token(settings: Settings) -> str:
    if settings.discord_token is None:
        raise Misconfigured(
            "DISCORD_TOKEN is not set. To get a token:\n"
            f"  1. Open {PORTAL} and choose New Application.\n"
            "  2. On its Bot page, choose Reset Token and copy the token.\n"
            f"  3. Put this line in {Path('.env').absolute()} (not .env.txt):\n"
            "       DISCORD_TOKEN=the-token-you-copied\n"
            "`nineteenth setup` (in a clone, `./run setup`) takes you through that.\n"
            "To try the games without a token, run `nineteenth demo` (in a clone, `./run demo`)."
        )
    return settings.discord_token.get_secret_value()


@contextmanager
def failing_with(outcome: str) -> Iterator[None]:
    """A storage error ends the command, in those words and then its own."""
    try:
        yield
    except StorageError as error:
        raise Failure(f"{outcome} {error}".strip()) from None
