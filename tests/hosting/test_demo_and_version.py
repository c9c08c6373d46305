import socket
import subprocess
import sys
import tomllib
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from bot.cli import main


@pytest.fixture
def run_demo(monkeypatch):
    stand_in = Mock()
    monkeypatch.setitem(sys.modules, "bot.demo", SimpleNamespace(run_demo=stand_in))
    return stand_in


def test_the_demo_gets_its_options_whatever_the_settings(run_demo):
    Path(".env").write_text("SHARD_COUNT=nonsense")
    assert main(["demo"]) == 0
    run_demo.assert_called_with(port=None, open_browser=True, game="golf", language="en-US")
    assert (
        main(
            [
                "demo",
                "--port",
                "8019",
                "--no-browser",
                "--game",
                "braindamage",
                "--language",
                "es-419",
            ]
        )
        == 0
    )
    run_demo.assert_called_with(port=8019, open_browser=False, game="braindamage", language="es-ES")


def test_a_port_in_use_gets_the_fix():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        command = [sys.executable, "-m", "bot.cli", "demo", "--no-browser", "--port", str(port)]
        done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert done.returncode == 2
    assert f"Port {port} is taken" in done.stderr


def test_an_impossible_port_is_refused(run_demo, capsys):
    with pytest.raises(SystemExit):
        main(["demo", "--port", "70000"])
    assert "up to 65535" in capsys.readouterr().err


def test_without_simcord_the_demo_says_how_to_get_it(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "simcord", None)
    assert main(["demo"]) == 2
    assert '".[demo]"' in capsys.readouterr().err


def test_the_version_is_the_projects(capsys):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    assert main(["--version"]) == 0
    assert capsys.readouterr().out == f"Nineteenth Hole {project['project']['version']}\n"
