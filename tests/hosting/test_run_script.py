"""./run, in a stand-in clone whose Python only notes what it is asked to do."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

FAKE_PYTHON = """#!/bin/sh
case "$*" in
    "-c "* | *"pip --version") ;;
    "-m venv"*) mkdir -p "$4/bin" && cp "$0" "$4/bin/python" ;;
    *--editable*) echo "$*" >>"$INSTALLS"; echo chatter; eval "${DURING_INSTALL:-}" ;;
    "-m pip"*) ;;
    *) printf '%s\\n' "$$" "$PWD" "$@" ;;
esac
"""


class Clone:
    def __init__(self, folder):
        self.root = folder / "my clone"
        self.root.mkdir()
        for name in ("run", "pyproject.toml", "constraints.txt"):
            shutil.copy(Path(__file__).parents[2] / name, self.root)
        python = folder / "python"
        python.write_text(FAKE_PYTHON)
        python.chmod(0o755)
        self._installs = folder / "installs"
        self._installs.touch()
        self._env = os.environ | {"PYTHON": str(python), "INSTALLS": str(self._installs)}

    def run(self, *argv, **env):
        """Returns the lines of standard output."""
        self.process = subprocess.Popen(
            [self.root / "run", *argv],
            env=self._env | env,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        output, self.errors = self.process.communicate()
        return output.splitlines()

    @property
    def installs(self):
        return self._installs.read_text().splitlines()


@pytest.fixture
def clone(tmp_path):
    return Clone(tmp_path)


def test_it_becomes_the_bot_and_keeps_the_install_off_stdout(clone):
    output = clone.run("check")
    assert output == [str(clone.process.pid), str(clone.root), "-P", "-m", "bot.cli", "check"]
    assert "chatter" in clone.errors


def test_each_use_installs_what_it_lacks_once_at_the_pinned_versions(clone):
    for use in ("check", "invite", "test", "demo", "bench", "test", "check"):
        clone.run(use)
    assert [line.split()[-1] for line in clone.installs] == [".", ".[dev]", ".[dev,bench]"]
    assert all("-c constraints.txt" in line for line in clone.installs)


def test_changed_pins_or_a_moved_clone_install_again(clone):
    clone.run()
    (clone.root / "constraints.txt").write_text("pillow==99")
    clone.run()
    clone.root = clone.root.rename(clone.root.with_name("moved"))
    clone.run()
    assert len(clone.installs) == 3


@pytest.mark.parametrize("mishap", ["kill -9 $PPID", "exit 1"])
def test_an_unfinished_install_is_repaired(clone, mishap):
    assert clone.run("demo", DURING_INSTALL=mishap) == []
    assert clone.process.returncode != 0
    assert clone.run("demo")[-1] == "demo"
    clone.run("demo")
    assert ["--force-reinstall" in line for line in clone.installs] == [False, True]


def test_an_extra_that_will_not_install_does_not_stop_the_bot(clone):
    clone.run()
    clone.run("bench", DURING_INSTALL="exit 1")
    assert clone.run(DURING_INSTALL="exit 1")[-1] == "bot.cli"


def test_files_are_found_from_the_callers_folder(clone, tmp_path):
    assert clone.run("replay", "a.json")[1] == str(tmp_path)
    for command in ("backup", "restore"):
        _, folder, *_, passed, file = clone.run(command, "my copy")
        assert (folder, passed, file) == (str(clone.root), command, str(tmp_path / "my copy"))
    Path("test_mine.py").touch()
    assert clone.run("test", "test_mine.py::test_one")[1] == str(tmp_path)
    assert clone.run("test", "-k", "golf")[1] == str(clone.root)


def test_it_passes_over_an_old_python_or_says_what_is_needed(clone, tmp_path):
    tools = tmp_path / "tools"
    tools.mkdir()
    for name in ("dirname", "cat", "cksum"):
        (tools / name).symlink_to(shutil.which(name))
    (tools / "python3").write_text("#!/bin/sh\nexit 1")
    (tools / "python3").chmod(0o755)
    assert clone.run(PYTHON="", PATH=str(tools)) == []
    assert "Python 3.11 or newer is needed" in clone.errors
    (tools / "python3.13").symlink_to(tmp_path / "python")
    assert clone.run(PYTHON="", PATH=f"{tools}:/usr/bin:/bin")[-1] == "bot.cli"
