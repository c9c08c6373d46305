"""Loading the settings for a command."""

from pathlib import Path

from bot.cli.console import Misconfigured
from bot.env_file import SettingsError
from bot.settings import Settings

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
