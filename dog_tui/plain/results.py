"""A finished game: its figures, its story, and the review of my play."""

from dog_engine.bots.review import Miss, review
from dog_net.host.worker_process import WorkerProcess
from dog_net.storage.finished_games import FinishedGame
from dog_tui.history.replay import Replay
from dog_tui.history.statistics import game_statistics, statistics_lines
from dog_tui.i18n.seating import Seating
from dog_tui.move_draft.draft import Draft
from dog_tui.plain.console import Console
from dog_tui.text.hint_reasons import hint_reason
from dog_tui.text.move_prompts import MovePrompts
from dog_tui.text.notices import seating_of_game
from dog_tui.text.position import look

_PROGRESS_MARKS = 4


def tell_game(console: Console, game: FinishedGame) -> None:
    seating = seating_of_game(game)
    *story, winners = Replay(game.record, console.words, seating).whole_story()
    console.tell(story)
    tell_statistics(console, seating, game)
    console.say_exactly(winners.text)


def tell_statistics(console: Console, seating: Seating, game: FinishedGame) -> None:
    console.say("")
    console.tell(statistics_lines(console.words, seating, game_statistics(game.record)))


async def tell_review(console: Console, seating: Seating, game: FinishedGame) -> None:
    words = console.words
    if seating.me is None:
        console.say(words("plain.review.no_seat"))
        return
    console.say(words("plain.review.begin"))
    thinker, told = WorkerProcess(), 0
    misses: tuple[Miss, ...] = ()
    try:
        async for progress in thinker.stream(review, game.record, seating.me):
            misses = progress.misses
            if (mark := progress.done * _PROGRESS_MARKS // max(progress.total, 1)) > told:
                told = mark
                console.say(
                    words("plain.review.progress", done=progress.done, total=progress.total)
                )
    finally:
        thinker.close()
    console.say(
        words("plain.review.found", count=len(misses)) if misses else words("plain.review.none")
    )
    for miss in misses:
        _tell_miss(console, seating, miss)


def _tell_miss(console: Console, seating: Seating, miss: Miss) -> None:
    words, view = console.words, miss.view
    outcome = MovePrompts(words, seating).outcome
    hand = words.listing([words(f"basics.card.{card}") for card in view.hand])
    console.say("", words("plain.review.moment", round=view.round, hand=hand))
    console.tell(look(words, seating, view))
    console.say(
        words("plain.review.played", move=outcome(Draft.of(view, miss.played))),
        words(
            "plain.review.better",
            move=outcome(Draft.of(view, miss.better.action)),
            reason=hint_reason(words, seating, view, miss.better),
        ),
    )
