"""Plays, tests or benchmarks this checkout on any system: `run.py TASK [ARGUMENT...]`.

Each task gets a virtual environment in the checkout, made on first use. The scripts named after
the tasks, for sh and for Windows, only find a Python and come here.
"""

import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


class SetupError(Exception):
    pass


def play(arguments: list[str]) -> int:
    # -P, since the player's working directory is no place to import from.
    return hand_over([prepared_python(".venv-play", "."), "-P", "-m", "dog_tui", *arguments])


def test(arguments: list[str]) -> int:
    python = prepared_python(".venv", ".[dev]")
    os.chdir(ROOT)
    return hand_over([python, "-m", "pytest", *arguments])


def bench(names: list[str]) -> int:
    python = prepared_python(".venv", ".[dev]")
    # A benchmark is a module that can be run; the others are their shared parts.
    modules = sorted(ROOT.glob("bench/*.py"))
    runnable = [path for path in modules if '\nif __name__ == "' in path.read_text("utf-8")]
    failed = False
    for path in [Path(name) for name in names] or runnable:
        print(f"== {path.stem}", flush=True)
        failed |= subprocess.call([python, "-m", f"bench.{path.stem}"], cwd=ROOT) != 0
    return int(failed)


def prepared_python(name: str, requirement: str) -> str:
    """Makes the environment, or brings it up to date when pyproject.toml has changed."""
    folder = ROOT / name
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    # An editable install points at the checkout, so a moved checkout needs a new one.
    recipe = os.fsencode(ROOT) + b"\n" + (ROOT / "pyproject.toml").read_bytes()
    recipe_file = folder / "recipe"
    if python.exists() and recipe_file.exists() and recipe_file.read_bytes() == recipe:
        return str(python)

    print(f"Setting up {name} (once; this takes a minute)...", file=sys.stderr)
    if not python.exists() or not pip(python, "--version"):
        try:
            venv.create(folder, clear=True, symlinks=os.name != "nt", with_pip=True)
        except (OSError, subprocess.CalledProcessError, SystemExit) as error:
            cure = "on Debian and Ubuntu, install python3-venv"
            raise SetupError(f"cannot make {folder}: {error} ({cure})") from error
    if not pip(python, "install", "--quiet", "--prefer-binary", "--editable", requirement):
        raise SetupError("pip could not install the game; its message is above")
    recipe_file.write_bytes(recipe)
    return str(python)


def pip(python: Path, *arguments: str) -> bool:
    # Standard input and output may be a player's pipes, which pip must leave alone.
    command = [python, "-m", "pip", "--disable-pip-version-check", *arguments]
    nowhere = subprocess.DEVNULL
    return subprocess.call(command, cwd=ROOT, stdin=nowhere, stdout=nowhere) == 0


def hand_over(command: list[str]) -> int:
    if os.name != "nt":
        os.execv(command[0], command)
    # There `execv` would give the prompt back at once. Ctrl+C is the child's to answer.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def main(arguments: list[str]) -> int:
    tasks = {"play": play, "test": test, "bench": bench}
    try:
        if not arguments or arguments[0] not in tasks:
            raise SetupError(f"run.py needs a task: {', '.join(tasks)}")
        return tasks[arguments[0]](arguments[1:])
    except SetupError as error:
        print(f"dog-tui: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
