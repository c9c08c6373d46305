"""What to tell the operator when Discord or the database will not have us."""

import math
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import aiohttp
import discord

from bot.cli.configuration import PORTAL
from bot.cli.console import Failure, Misconfigured
from bot.lifeline import REFUSED_SHARDS, REFUSED_TOKEN, SHARD_ADVICE
from bot.storage.errors import OtherApplication, StorageError

_REJECTED_TOKEN = (
    f"Discord rejected the token. Open {PORTAL}, choose your application, then Bot and Reset"
    " Token, and put the new token in DISCORD_TOKEN. The client secret and the public key are"
    " not the token. A DISCORD_TOKEN in the environment wins over the one in .env."
)
_TRY_LATER = "See https://discordstatus.com, and try again in a few minutes."


@contextmanager
def discord_advice() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise Misconfigured(_REJECTED_TOKEN) from None
    except discord.ConnectionClosed as error:
        if error.code == REFUSED_TOKEN:
            raise Misconfigured(_REJECTED_TOKEN) from None
        if error.code in REFUSED_SHARDS:
            raise Misconfigured(SHARD_ADVICE) from None
        raise Failure(f"Discord closed the connection (code {error.code}). {_TRY_LATER}") from None
    except discord.HTTPException as error:
        raise Failure(
            f"Discord, or a proxy on the way, answered HTTP {error.status}. {_TRY_LATER}"
        ) from None
    except discord.RateLimited as limit:
        minutes = math.ceil(limit.retry_after / 60)
        raise Failure(
            f"Discord is limiting this bot or this address. Try again in {minutes} min."
        ) from None
    except aiohttp.ClientHttpProxyError as error:
        # Its own text would quote the proxy's password.
        raise Failure(f"The proxy answered HTTP {error.status}. Check HTTPS_PROXY.") from None
    except discord.GatewayNotFound:
        raise Failure(f"Discord is not taking connections from this bot. {_TRY_LATER}") from None
    except ssl.SSLCertVerificationError:
        raise Failure(
            "Discord's certificate could not be verified. Check this machine's clock and its CA"
            " certificates; on macOS, run Python's Install Certificates.command."
        ) from None
    except (aiohttp.ClientError, OSError) as error:
        raise Failure(
            f"Discord could not be reached ({str(error) or 'no answer'}). Check the network,"
            " that no firewall blocks outgoing HTTPS, and HTTPS_PROXY if it is set."
        ) from None


@contextmanager
def storage_advice(database: Path) -> Iterator[None]:
    try:
        yield
    except OtherApplication as error:
        raise Misconfigured(str(error)) from None
    except StorageError as error:
        lines = [str(error), f"DATABASE_PATH is {database.absolute()}"]
        # The bot's own refusals carry their fix. Those passed on from the system do not.
        if error.__cause__:
            lines.append(
                "It must name the bot's own database file, which no other program holds open, in"
                " a folder with free space. This user must be able to write to both."
            )
        raise Failure("\n".join(lines)) from None


def portal_fault(application: discord.AppInfo) -> str | None:
    """A setting in the Developer Portal that stops the bot from being invited or played."""
    if application.interactions_endpoint_url:
        return (
            "It works, but Discord sends this application's commands to a web address instead of"
            f" the bot. At {PORTAL}, clear Interactions Endpoint URL under General Information."
        )
    if application.bot_require_code_grant:
        return (
            f"It works, but the invite link will not. At {PORTAL}, turn off Requires OAuth2 Code"
            " Grant on the Bot page."
        )
    return None
