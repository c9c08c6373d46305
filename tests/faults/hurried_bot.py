"""The bot with one of its waits shortened: `main(["module.CONSTANT", "seconds"])`."""

import json
from unittest.mock import patch

from bot import cli

HURRIED_BOT = f"{__name__}:main"


def main(argv):
    constant, seconds = argv
    with patch(constant, json.loads(seconds)):
        return cli.main([])
