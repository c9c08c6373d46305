"""The bot with one of its waits shortened: `main(["module.CONSTANT", "seconds"])`."""

from unittest.mock import patch

from bot import cli

HURRIED_BOT = f"{__name__}:main"


def main(argv):
    constant, seconds = argv
    with patch(constant, float(seconds)):
        return cli.main([])
