"""Moves by taps alone, in the real app."""

from random import Random

import pytest

from dog_engine.actions import Fold, Give, Play, Run, Start, Swap
from dog_engine.cards import JACK, JOKER, SEVEN, Card
from dog_tui.tui.touch import game
from tests.dog_tui.tui.touch.thumb import SMALL, TALL, VIEWPORTS, play_by_taps, seated, with_a_host

HAND = "2 4 7 J K W"
NEARLY_WON = "50,b2,b3,b4/12,b3,b4/b1,b2,b3,b4/b1,b2,b3,b4"


def position(seats):
    return "/".join(["2,9,20", "25,29", *(str(16 * seat + 9) for seat in range(2, seats))])


def held_back(thumb):
    """The actions that the table would get. It gets none, so the turn stays."""
    actions = []
    thumb.session.client.act = lambda action, _: actions.append(action)
    return actions


async def play(thumb, *taps):
    actions = held_back(thumb)
    await thumb.tap(*taps)
    assert actions == []
    await thumb.tap("play")
    (action,) = actions
    return action


def kinds(action):
    return [type(part) for part in action.move]


@pytest.mark.parametrize(("seats", "viewport"), [*zip(range(2, 7), VIEWPORTS * 2, strict=False)])
async def test_every_kind_of_move_at_every_table_size(seats, viewport):
    ways = {
        ("card 2", "option → Run Bello"): lambda it: it.move == (Run(0, 9, 2, False),),
        ("card 4", "option ← Back Cora"): lambda it: it.move == (Run(0, 2, -4, False),),
        ("card K", "option ↑ Start"): lambda it: kinds(it) == [Start],
        ("card J", "option ↔ Swap Bello", "option Emma"): lambda it: (
            it.move == (Swap(0, 9, 1, 29),)
        ),
        ("card W", "option × Catch"): lambda it: it.move[0].place + it.move[0].steps in (25, 29),
        ("card W", "Any card", "rank 3", "option → Run Asta"): lambda it: it.move[0].steps == 3,
        ("card 7", "Asta +", "Asta +", "Bello +"): lambda it: (
            sorted(part.steps for part in it.move) == [1, 2, 4]
        ),
    }
    for taps, is_meant in ways.items():
        async with seated(position(seats), HAND, viewport) as thumb:
            action = await play(thumb, *taps)
            assert action.card is Card(taps[0][-1]) and is_meant(action), (taps, action)
    async with seated("/".join("h" * seats), "2 3 5 6 8 9", viewport, exchanged=False) as thumb:
        assert await play(thumb, "card 5") == Give(Card.FIVE)
    async with seated("/".join("h" * seats), "2 3 5 6 8 9", viewport) as thumb:
        assert await play(thumb) == Fold()


async def test_play_is_no_target_any_more_by_the_time_that_the_move_is_sent():
    async with seated("2,20/h/h/h", HAND) as thumb:
        offered = []
        thumb.session.client.act = lambda *_: offered.append("play" in thumb.names)
        await thumb.tap("card 2", "option → Run Bello", "play")
        assert offered == [False]


async def test_an_idle_jack_is_a_choice_beside_the_fold():
    async with seated("12/s/h/h", "5 6 8 9 Q J", house=("idle-jack",)) as thumb:
        assert "play" not in thumb.names
        assert await play(thumb, "option Lay down") == Play(JACK, ())


async def test_plus_takes_a_step_from_the_dog_that_was_changed_longest_ago():
    async with seated("2,12,22,40/h/h/h", HAND, SMALL) as thumb:
        await thumb.tap("card 7", "Bello +", "Bello +")
        assert "5 steps left" in thumb.text and "play" not in thumb.names
        await thumb.tap("Asta +", "Asta +", "Asta +", "Cora +")
        assert "Play  3 + 2 + 1 + 1" in thumb.text
        await thumb.tap("Dino +", "Dino +")
        assert "Play  3 + 1 + 3" in thumb.text
        await thumb.tap("Cora +")
        assert "Play  2 + 2 + 3" in thumb.text


async def test_a_joker_is_shared_as_a_seven_and_back_undoes_each_step():
    async with seated("2,20/h/h/h", HAND) as thumb:
        await thumb.tap("card W", "Any card", "rank 7", "Asta +")
        move = thumb.screen.moves.move
        assert (move.card, move.rank, move.steps_left) == (JOKER, SEVEN, 0)
        seen = [thumb.text]
        while "Back" in thumb.names:
            await thumb.tap("Back")
            assert thumb.text not in seen
            seen.append(thumb.text)
        assert "Tap a card" in thumb.text


async def test_the_hand_and_play_stay_where_they_are():
    async with seated(position(4), HAND) as thumb:
        cards = [each for each in thumb.targets if each[0].startswith("card")]
        corners = set()
        for name, _ in cards:
            await thumb.tap(name)
            assert set(cards) <= set(thumb.targets)
            corners |= {region.bottom_right for name, region in thumb.targets if name == "play"}
        assert len(corners) == 1


async def test_the_only_card_with_several_moves_is_not_played_by_a_second_tap():
    async with seated("12,13/s/h/h", "2 5 6 8 9 Q") as thumb:
        assert "play" not in thumb.names
        await thumb.tap("option → Run Bello")
        assert "play" in thumb.names


async def test_a_tap_on_the_board_shows_a_move_and_never_plays_it():
    async with seated("2,20/h/h/h", HAND) as thumb:
        actions, board = held_back(thumb), thumb.screen.board
        await thumb.tap("card 2")
        bello = next(region for region, target in board.grid.targets if target == (0, 1))
        for _ in range(3):
            await thumb.tap_on(bello.translate(board.region.offset))
        assert "Run Bello 2?" in thumb.text and actions == []


async def test_half_a_seven_outlasts_turning_the_phone():
    async with seated(position(6), HAND) as thumb:
        await thumb.tap("card 7", "Asta +")
        for viewport in (*VIEWPORTS, TALL):
            await thumb.turn_to(viewport)
            assert "6 steps left" in thumb.text


@pytest.mark.parametrize("viewport", VIEWPORTS)
async def test_a_hint_is_shown_together_with_the_button_that_plays_it(viewport):
    async with seated("2,20/25/h/h", HAND, viewport) as thumb:
        await thumb.tap("Ask", "Give me a hint")
        await thumb.until(lambda: thumb.session.question)
        await thumb.settle()
        assert "Barry" in thumb.text
        advised = thumb.session.draft.action
        assert await play(thumb) == advised
        assert isinstance(thumb.screen, game.GameSheet)


@pytest.mark.parametrize("viewport", VIEWPORTS)
async def test_a_late_tap_on_the_way_to_the_result_starts_no_rematch(viewport):
    async with seated(NEARLY_WON, "2 3 5 6 8 Q", viewport, pace=0) as thumb:
        await play_by_taps(thumb, Random(1))
        way = dict(thumb.targets)["See the result"]
        await thumb.tap_on(way)
        assert not dict(thumb.targets)["Rematch"].overlaps(way)


async def test_my_turn_rings_and_rings_again_if_the_phone_is_left_alone(monkeypatch):
    monkeypatch.setattr(game, "_SECONDS_TO_REMINDER", 0.01)
    async with with_a_host() as (host, thumb):
        assert thumb.bells == 0
        await host.say("start")
        await thumb.until(lambda: thumb.bells == 2)


async def test_a_whole_game_then_the_coach_a_retry_and_a_rematch():
    async with seated(NEARLY_WON, "2 3 5 6 8 Q", pace=0) as thumb:
        await play_by_taps(thumb, Random(1))
        await thumb.tap("See the result")
        assert thumb.session.finished and "Rematch" in thumb.names
        await thumb.tap("Coach")
        await thumb.until(lambda: thumb.screen.review.is_done)
        await thumb.settle()
        await thumb.tap("Answer")
        assert "This was better" in thumb.text
        await thumb.tap("Try again")
        await thumb.sees("Find the best")
        await thumb.settle()
        await thumb.tap("Menu", "Leave")
        await thumb.sees("COACH")
        await thumb.settle()
        await thumb.tap("Back", "Rematch")
        await thumb.sees("EXCHANGE")
        assert thumb.page.questions == []
