"""`dog-tui moves`, `advise` and `arena`, as a script would use them."""

import io
import json
import re
import shlex
import subprocess
import sys
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

import pytest

from dog_engine import Give, Level, Play, Rules, board_after, choose, play_game, position_text
from dog_engine.bots import arena
from dog_engine.bots.pup import pup
from dog_engine.cards import DECK
from dog_engine.notation import NotationError
from dog_engine.view import view_of
from dog_tui.cli import main
from dog_tui.cli.advise import answer_request

DOG_TUI = [sys.executable, "-m", "dog_tui"]
SPARSE = {"position": "60/h/h/h", "seat": 0, "hand": ["8", "Q"]}
BARN = {"card": "8", "result": "b4/h/h/h"}


class Ran(NamedTuple):
    status: int
    out: list[str]
    err: list[str]


Run = Callable[..., Ran]


@pytest.fixture
def run(monkeypatch: pytest.MonkeyPatch, capsys: pytest.CaptureFixture[str]) -> Run:
    def run(command: str, stdin: bytes = b"") -> Ran:
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        status = main(shlex.split(command))
        out, err = capsys.readouterr()
        return Ran(status, out.splitlines(), err.splitlines())

    return run


def advice(run: Run, options: str, *questions: object) -> list[dict]:
    ran = run(f"advise {options}", "".join(json.dumps(q) + "\n" for q in questions).encode())
    assert (ran.status, ran.err) == (0, [])
    return list(map(json.loads, ran.out))


def test_the_examples_in_the_docs(run: Run) -> None:
    page = (Path(__file__).parents[3] / "docs" / "developers" / "scripting.md").read_text("utf-8")
    examples = re.findall(r"^\$ (?:echo '(.*)' \| )?dog-tui (.*)\n((?:[^$`].*\n)+)", page, re.M)
    assert len(examples) >= 3
    for stdin, command, output in examples:
        assert run(command, stdin.encode()) == (0, output.splitlines(), [])


@pytest.mark.parametrize("language", ["en", "de"])
def test_moves_words_every_kind_of_move(run: Run, language: str) -> None:
    question = "s,60,b1/61,62/h/h 0 W --rule canadian-seven"
    results = json.loads(run(f"moves {question} --json").out[0])["results"]
    lines = run(f"moves {question} --lang {language}").out
    assert [line.split()[0] for line in lines[1:]] == results
    assert all(len(line.split()) > 5 for line in lines)


def test_moves_says_why_there_is_none(run: Run) -> None:
    assert run("moves 14/s/h/h 0 5").out == [
        "Seat 0 cannot play a 5 in 14/s/h/h: a fresh marble is in the way (rule 10)."
    ]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("moves h/h/h/h 0", "POSITION SEAT CARD"),
        ("moves h/h/h/h 4 K", "not a seat"),
        ("moves h/h/h/h 0 11", "not a card"),
        ("moves 3/3/h/h 0 K", "two marbles"),
        ("moves h/h/h 0 K --teams pairs", "pairs need 4 or 6 seats"),
        ("arena pup pup --teams trios", "trios need 6 seats"),
        ("arena pup pup --players 7", "--players"),
        ("arena pup cat", "cat"),
        ("arena pup pup --games 0", "--games"),
        ("advise --level random", "random"),
    ],
)
def test_a_wrong_call_gets_one_line_with_its_cause(run: Run, command: str, cause: str) -> None:
    ran = run(command)
    assert (ran.status, ran.out, len(ran.err)) == (2, [], 1)
    assert cause in ran.err[0]


def test_moves_keeps_its_answers_in_step_around_a_bad_line(run: Run) -> None:
    ran = run("moves --json", b"\xef\xbb\xbfh/h/h/h 0 k\r\n\xff 0 K\n\n 5 , b4 /h/h/h 0 2")
    first, bad, last = map(json.loads, ran.out)
    assert (first, last) == ({"results": ["s/h/h/h"]}, {"results": ["7,b4/h/h/h"]})
    assert (ran.status, ran.err) == (2, [f"dog-tui: line 2: {bad['error']}"])


@pytest.mark.parametrize("level", Level)
def test_advise_answers_sparse_and_inconsistent_questions(run: Run, level: Level) -> None:
    extras = [
        {},
        {"hand": [8, "q"], "unknown": 1, "round": None, "seen": None, "gave": None},
        {"seen": list(DECK) * 2, "gave": "W"},
        {"hand_sizes": [0, 6, 0, 6], "leader": 3, "gave": "9"},
    ]
    questions = [SPARSE | extra for extra in extras]
    *answers, last = advice(run, f"--level {level} --seed 1", *questions)
    assert answers == [BARN] * len(answers)
    # No deal leads to the last question, so any legal move will do.
    assert (last["card"], last["result"].split("/")[0]) in {("8", "b4"), ("8", "4"), ("Q", "8")}


@pytest.mark.parametrize("number", ["first", 0])
def test_advise_refuses_a_round_that_cannot_be(number) -> None:
    with pytest.raises(NotationError, match="round"):
        answer_request(json.dumps(SPARSE | {"round": number}), frozenset(), Level.PUP, Random(1))


def test_advise_gives_folds_and_idles(run: Run) -> None:
    stuck = {"position": "s/h/h/h", "seat": 0, "hand": ["J"]}
    give = SPARSE | {"phase": "give", "hand": ["K", "8"]}
    nothing = {"card": None}
    assert advice(run, "", give, stuck, stuck | {"hand": []}) == [{"card": "K"}, nothing, nothing]
    assert advice(run, "--rules braendi", stuck) == [{"card": "J", "result": "s/h/h/h"}]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"position": "1"}, "2 to 6 seats"),
        ({"seat": True}, "seat"),
        ({"seat": -1}, "not a seat"),
        ({"leader": 4}, "not a seat"),
        ({"hand": ["X"]}, "not a card"),
        ({"hand": ["2"] * 7}, "hand"),
        ({"hand": [], "phase": "give"}, "empty hand"),
        ({"phase": "deal"}, "phase"),
        ({"hand_sizes": [1, 2]}, "4 numbers"),
        ({"hand_sizes": [1, 2, 3, 999]}, "hand_sizes"),
    ],
)
def test_advise_names_what_is_wrong_and_goes_on(run: Run, change: dict, cause: str) -> None:
    bad, good = advice(run, "--level pup", SPARSE | change, SPARSE)
    assert cause in bad["error"]
    assert good == BARN


def test_advise_plays_for_the_teams_given(run: Run) -> None:
    give = {"phase": "give", "position": "5/h/h/h", "seat": 0, "hand": ["K", "8"]}
    assert advice(run, "--teams pairs", give) == [{"card": "K"}]
    assert advice(run, "--teams singles", give) == [{"card": "8"}]
    assert advice(run, "--teams trios", give) == [{"error": "trios need 6 seats, not 4"}]


def test_moves_answers_the_lines_that_fit_the_teams(run: Run) -> None:
    ran = run("moves --json --teams pairs", b"h/h 0 K\nh/h/h/h 0 K")
    assert (ran.status, [list(json.loads(line)) for line in ran.out]) == (
        2,
        [["error"], ["results"]],
    )


def test_advise_answers_every_line_that_is_not_json(run: Run) -> None:
    ran = run("advise", b"\n\xff\n[]\n" + b'{"x":' + b"[" * 100_000)
    assert [list(json.loads(line)) for line in ran.out] == [["error"]] * 4


@pytest.mark.parametrize("level", Level)
def test_a_question_carries_all_that_a_bot_goes_by(level: Level) -> None:
    rules = Rules()
    for moment in islice(play_game(rules, [pup] * 4, 5), 1, 200, 11):
        for seat in moment.after.waiting_for[:1]:
            view = view_of(moment.after, seat)
            question = {
                "phase": view.phase,
                "position": position_text(rules, view.board),
                "seat": seat,
                "hand": view.hand,
                "hand_sizes": view.hand_sizes,
                "leader": view.leader,
                "seen": sorted(view.discards),
                "gave": view.gift,
                "round": view.round,
            }
            action = choose(level, view, Random(1))
            expected = {"card": action.card if isinstance(action, Give | Play) else None}
            if isinstance(action, Play):
                expected["result"] = position_text(rules, board_after(view, action))
            assert answer_request(json.dumps(question), rules.house, level, Random(1)) == expected


def test_advise_answers_before_its_input_ends() -> None:
    pipe = subprocess.PIPE
    with subprocess.Popen([*DOG_TUI, "advise"], stdin=pipe, stdout=pipe, text=True) as bot:
        print(json.dumps(SPARSE), file=bot.stdin, flush=True)
        assert json.loads(bot.stdout.readline()) == BARN
    assert bot.returncode == 0


def test_a_seeded_match_is_the_same_in_one_process_and_in_two(run: Run) -> None:
    match = "arena pup random --games 4 --seed 1 --json --jobs"
    one = json.loads(run(f"{match} 1").out[0])
    two = json.loads(subprocess.check_output([*DOG_TUI, *match.split(), "2"]))
    assert (one["games"], one["wins"], one["plies"]) == (4, 4, two["plies"])
    assert one["cpu_seconds"] > 0 < two["cpu_seconds"]


@pytest.mark.parametrize(
    ("players", "share"),
    [
        (4, "3 of 6"),
        (6, "2 of 6"),
        (3, "2 of 6"),
        ("6 --teams singles", "1 of 6"),
        ("6 --teams trios", "3 of 6"),
    ],
)
def test_each_deal_is_played_from_every_side(run: Run, players: int | str, share: str) -> None:
    ran = run(f"arena pup pup --games 6 --jobs 1 --seed 1 --players {players}")
    assert f"pup won {share} games" in ran.out[0]


def test_a_game_that_does_not_end_is_a_fault(run: Run, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(arena, "CARD_LIMIT", 10)
    ran = run("arena random random --games 2 --jobs 1 --json")
    assert (ran.status, json.loads(ran.out[0])["faults"], len(ran.err)) == (1, [1, 2], 2)
