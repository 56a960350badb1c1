"""What has happened since my last turn is on the screen, or the screen says how much is above."""

import re

import pytest

from dog_engine.cards import Card
from dog_engine.dogs import Dog, Trip
from dog_engine.events import Played
from dog_tui.language.text_line import TextLine, Tone
from dog_tui.tui.drawing.board import recent_trips
from tests.dog_tui.tui.player import seated

NEWS = (1, 4)


def turn(number, seats):
    short = f"Turn {number}: Fido {'catches Asta' if number in NEWS else 'runs'}."
    told = f"{short} There is much more to say about that, and the story says it."
    seat = 1 + number % (seats - 1)
    return TextLine(told, Tone.STORY, seat, in_a_line=short, is_news=number in NEWS)


@pytest.mark.parametrize("seats", [4, 5, 6])
@pytest.mark.parametrize("keys", [[], ["right"], ["left"]], ids=["story", "list", "joker"])
async def test_every_turn_is_in_order_or_counted_and_news_stays(seats, keys):
    async with seated("5,20" + "/h" * (seats - 1), "2 4 7 J K W") as player:
        await player.press(*keys)
        sitting = player.screen.sitting
        for count in (3, 9, 25):
            lines = [turn(number, seats) for number in range(count)]
            lines.insert(2, TextLine("Round 2", Tone.CHAPTER))
            sitting.lines, sitting.old_lines = lines, 0
            player.screen.show()
            await player.settle()
            text = player.text
            above = re.search(r"↑ (\d+) more", text)
            below = text[above.end() :] if above else text
            shown = [int(number) for number in re.findall(r"Turn (\d+)", below)]
            assert shown == sorted(shown), text
            assert len(shown) + (int(above[1]) if above else 0) == count, text
            if keys != ["left"]:  # A Joker's list may leave a single row.
                assert {*NEWS} & {*range(count)} <= {*shown}, text
                assert not above or count > 3


async def test_the_turns_that_were_left_out_are_above():
    async with seated("5/h/h/h", "2 4 7 J K W") as player:
        player.screen.sitting.lines = [turn(number, 4) for number in range(25)]
        player.screen.show()
        rows = ("".join(span.text for span in row) for row in player.screen.story.rows)
        assert {*map(int, re.findall(r"Turn (\d+)", " ".join(rows)))} == {*range(25)}


def test_only_each_players_latest_card_leaves_tracks():
    def run(seat, origin):
        return Played(seat, Card.TWO, Card.TWO, (Trip(Dog(seat, 0), origin, origin + 2, 2),))

    laid = [run(0, 1), run(1, 20), run(2, 40), run(1, 22), run(2, 42)]
    assert [trip.origin for trip in recent_trips(laid, 0, 4)] == [22, 42]
