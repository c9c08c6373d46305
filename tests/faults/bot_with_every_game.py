"""The bot as it is shipped, with the tests' third game added."""

from bot import cli
from tests.games.registering import every_game_registered

WITH_EVERY_GAME = f"{__name__}:main"


def main(argv):
    with every_game_registered():
        return cli.main(argv)
