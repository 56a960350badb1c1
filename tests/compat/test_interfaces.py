"""Scripts that were written against the first release's manual still work."""

import doctest
import json
import re
import sys

import dog_engine
from dog_tui.cli import main

# Runs in the first release, whose insides no longer change.
LIST_OPTIONS = """
import argparse, importlib, json
from dog_tui.cli.commands import COMMANDS

options = []
for command in ["title", *COMMANDS]:
    parser = argparse.ArgumentParser(add_help=False)
    importlib.import_module(f"dog_tui.cli.{command}").add_arguments(parser)
    for action in parser._actions:
        for flag in action.option_strings:
            options.append([command, flag, action.nargs, list(map(str, action.choices or []))])
print(json.dumps(options))
"""
OPERANDS = {
    "join": ["127.0.0.1:7364"],
    "rules": ["jack"],
    "moves": ["60/h/h/h", "0", "6"],
    "arena": ["pup", "random"],
}
VALUES = {
    "--lang": ["en", "de"],
    "--theme": ["dark", "light", "contrast", "phosphor"],
    "--pace": ["0", "0.5", "30"],
    "--bind": ["127.0.0.1"],
}


def test_the_old_machine_runs_none_of_todays_code(machine, first_release):
    packages = "dog_tui, dog_engine, dog_net, dog_themes"
    script = f"import {packages}\nfor package in ({packages}): print(package.__file__)"
    python = machine("old", "ueli").start("-c", script, program=[sys.executable])
    assert python.finish() == 0
    assert [path.startswith(str(first_release)) for path in python.text.splitlines()] == [True] * 4


def test_the_python_examples_give_the_same_results(first_release):
    page = first_release / "docs/python.md"
    failed, tried = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (failed, tried) == (0, 14)


def test_every_python_name_is_still_there(first_release):
    names = re.findall(r"^\| `(\w+)` \|", (first_release / "docs/python.md").read_text(), re.M)
    assert len(names) == 19
    assert [name for name in names if not hasattr(dog_engine, name)] == []


def test_every_command_and_flag_is_still_accepted(machine, capsys):
    python = machine("old", "ueli").start("-c", LIST_OPTIONS, program=[sys.executable])
    assert python.finish() == 0, python.text
    calls = []
    for command, flag, nargs, choices in json.loads(python.text):
        words = [] if command == "title" else [command, *OPERANDS.get(command, [])]
        if nargs in (0, "?"):
            calls.append([*words, flag])
        if nargs != 0:
            calls += [[*words, flag, value] for value in choices or VALUES.get(flag, ["2"])]
    assert len(calls) > 150

    def is_accepted(call):
        # An unknown flag keeps the command from running, and is complained of last.
        status = main([*call, "--unheard-of"])
        return status == 2 and "arguments: --unheard-of;" in capsys.readouterr().err

    assert not is_accepted(["solo", "--colour"]) and not is_accepted(["solo", "--level", "cat"])
    assert [call for call in calls if not is_accepted(call)] == []


def test_the_version_is_still_printed(machine):
    assert re.fullmatch(r"dog-tui \d\S*\n", machine("new", "ueli").run("--version").stdout)
