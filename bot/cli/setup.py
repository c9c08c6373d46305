"""`nineteenth setup`: from nothing to an invite link, by answering questions."""

import getpass
import os
import sys
from contextlib import suppress
from pathlib import Path

import discord

from bot import env_file
from bot.cli.advice import portal_fault
from bot.cli.configuration import PORTAL, load_settings
from bot.cli.console import Failure, Misconfigured, complain, say
from bot.cli.invite import look_up_application
from bot.env_file import SettingsError
from bot.settings import Settings, pasted_token
from cogs.delivery.invitation import invite_link

_STEPS = f"""\
First make the bot's account on Discord:
  1. Open {PORTAL} and choose New Application.
  2. Under General Information, label it age-restricted.
  3. Under Bot, choose Reset Token and copy the token. Leave the privileged intents off."""
_CTRL_V = "\x16"
_AGE_QUESTION = "Hide the commands outside age-restricted channels?"


def offer_setup() -> None:
    """For a start on a terminal. Declined, the start fails as it does anywhere else."""
    if load_settings().discord_token is None and _agrees("There is no token. Set it up now?", True):
        setup(starts_next=True)


def setup(*, starts_next: bool = False) -> None:
    earlier = _earlier_settings()
    token, application = _working_token(earlier)
    is_restricted = _agrees(_AGE_QUESTION, earlier.age_restricted_commands)
    values = {"DISCORD_TOKEN": token, "AGE_RESTRICTED_COMMANDS": str(is_restricted).lower()}
    try:
        env_file.save(Path(".env"), values)
    except SettingsError as error:
        raise Failure(str(error)) from None
    say(f"Saved in {Path('.env').absolute()}. Keep that file to yourself.")
    for name in (name for name in values if os.environ.get(name, "") not in ("", values[name])):
        complain(f"{name} is also set in the environment, and that wins. Unset it.")
    if fault := portal_fault(application):
        complain(fault)
    say(f"Open this link to add the bot to your server:\n  {invite_link(application.id)}")
    if not starts_next:
        say("Then run `nineteenth` (in a clone, `./run`), and type /help in a channel.")


def _earlier_settings() -> Settings:
    """A faulty token is about to be replaced. Any other fault must be put right first."""
    with suppress(SettingsError):
        return Settings()
    try:
        return Settings(discord_token=None)
    except SettingsError as error:
        raise Misconfigured(f"{error}\nPut that right, then run setup again.") from None


def _working_token(earlier: Settings) -> tuple[str, discord.AppInfo]:
    token = None
    if earlier.discord_token and _agrees("A token is already set. Keep it?", True):
        token = earlier.discord_token.get_secret_value()
    else:
        say(_STEPS)
    while True:
        token = token or _ask_for_token()
        try:
            application = look_up_application(token)
        except Misconfigured:
            complain(
                "Discord rejected that token. The client secret and the public key are not it:"
                " choose Bot, then Reset Token."
            )
            token = None
        else:
            say(f"Discord accepts it, for the application {application.name}.")
            return token, application


def _ask_for_token() -> str:
    is_hidden = sys.stdin.isatty()
    while True:
        question = f"Paste the token{' (it stays hidden)' if is_hidden else ''}, then press Enter: "
        try:
            typed = getpass.getpass(question) if is_hidden else input(question)
        except EOFError:
            raise Misconfigured("\nNo working token was given, and nothing was saved.") from None
        if token := pasted_token(typed.replace(_CTRL_V, "")):
            return token
        if _CTRL_V in typed:
            is_hidden = False
            complain("This console cannot paste into a hidden prompt, so the next one shows it.")
        else:
            complain("That is not a token. It is one long word with two dots in it.")


def _agrees(question: str, default: bool) -> bool:
    while True:
        try:
            answer = input(f"{question} {'[Y/n]' if default else '[y/N]'} ").strip().lower()
        except EOFError:
            return default
        if answer in ("", "y", "yes", "n", "no"):
            return answer.startswith("y") if answer else default
        complain("Answer y or n.")
