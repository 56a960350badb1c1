"""No stream of bytes ends the real full screen, or locks out quitting."""

import re
from random import Random

import pytest

from tests.dog_tui.tui.terminal.noise import FRAGMENTS
from tests.e2e.programs import QUICK

# Ctrl+Q and the answer that leaves, several times in case the noise swallows the first.
LEAVE = "\x11\x1b[B\r" * 5
CONFIRMS = re.compile(rb"[\r\n]|\x1bOM|\x1b\[(?:M|<0|13|57414)")


def noise(chance: Random, pieces: int) -> bytes:
    def piece():
        if chance.random() < 0.2:
            return chance.randbytes(chance.randrange(1, 6))
        return chance.choice(FRAGMENTS).encode()

    return b"".join(piece() for _ in range(pieces))


@pytest.fixture
def game(machine):
    screen = machine().terminal("solo", *QUICK)
    screen.expect("Which card do you give")
    return screen


@pytest.mark.parametrize("seed", [0, 1])
def test_after_any_bytes_the_game_is_there_and_can_be_left(game, seed):
    chance = Random(seed)
    for _ in range(12):
        # Without Enter and clicks, the noise cannot leave the game as a player would.
        game.type(CONFIRMS.sub(b" ", noise(chance, chance.choice([5, 40, 120]))))
    game.type("\x11")
    game.resize(100, 30)
    game.expect(r"\A(.*\n){29}.*\w")
    assert game.process.poll() is None
    game.type(noise(chance, 200))
    game.type(LEAVE)
    assert game.finish() == 0 and game.is_restored()


@pytest.mark.parametrize(
    "paste",
    [b"woof " * 2000, b"a line of text\n" * 200, b"\x1b[200~" + b"woof\r" * 20_000],
    ids=["unbracketed", "many-lines", "unending"],
)
def test_a_huge_paste_does_not_lock_the_player_in(game, paste):
    game.type(paste)
    game.expect("> .*(woof|text)")
    game.type("\x11")
    game.expect("Leaving closes")


def test_a_no_break_space_and_kittys_backspace_reach_the_table(machine):
    host, address = machine().headless("--bots", 3)
    guest = machine("mia").terminal("join", address)
    guest.expect("Which card do you give")
    guest.type(b"say\xc2\xa0gr\xc3\xbcezix\x1b[127;2u\r")
    host.expect('"grüezi"')
