"""Scripts that were written against a release's manual still work."""

import doctest
import json
import re

import dog_engine
from dog_tui.cli import main

GONE = {"--encrypted-only"}  # CHANGELOG.md has the upgrade step.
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
    "--clock": ["60"],
}


def test_the_python_examples_give_the_same_results(release):
    page = release / "python-page.txt"
    failed, tried = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (failed, tried) == (0, 14)


def test_every_python_name_is_still_there(release):
    names = re.findall(r"^\| `(\w+)` \|", (release / "python-page.txt").read_text("utf-8"), re.M)
    assert len(names) >= 19
    assert [name for name in names if not hasattr(dog_engine, name)] == []


def test_every_command_and_flag_is_still_accepted(release, capsys):
    calls = []
    for line in (release / "options.jsonl").read_text("utf-8").splitlines():
        command, flag, nargs, choices = json.loads(line)
        words = [] if command == "title" else [command, *OPERANDS.get(command, [])]
        if nargs in (0, "?") and flag not in GONE:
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
