"""Finished games: one game's figures, story and review, and the ledger of them all."""

from dog_engine.bots.review import Decision, review
from dog_net.host.worker_process import WorkerProcess
from dog_net.storage.finished_games import FinishedGame
from dog_tui.history.ledger_text import ledger_lines, ledger_page
from dog_tui.history.replay import Replay
from dog_tui.history.statistics import game_statistics, statistics_lines
from dog_tui.i18n.seating import Seating
from dog_tui.launch.api import Launcher
from dog_tui.move_draft.draft import Draft
from dog_tui.plain.console import Console
from dog_tui.text.hint_reasons import hint_reason
from dog_tui.text.move_prompts import MovePrompts
from dog_tui.text.notices import seating_of_game
from dog_tui.text.position import look

_PROGRESS_MARKS = 4


def tell_game(console: Console, game: FinishedGame) -> None:
    seating = seating_of_game(game)
    *story, winners = Replay(game.record, console.catalog, seating).whole_story()
    console.tell(story)
    tell_statistics(console, seating, game)
    console.say_exactly(winners.text)


def tell_statistics(console: Console, seating: Seating, game: FinishedGame) -> None:
    console.say("")
    console.tell(statistics_lines(console.catalog, seating, game_statistics(game.record)))


async def tell_ledger(console: Console, launcher: Launcher) -> None:
    ledger, problems = await launcher.ledger()
    console.say(*problems)
    for line in ledger_lines(ledger_page(console.catalog, ledger)):
        console.say_exactly(line)


async def tell_review(console: Console, seating: Seating, game: FinishedGame) -> None:
    catalog = console.catalog
    assert seating.me is not None
    console.say(catalog("plain.review.begin"))
    worker, told = WorkerProcess(), 0
    misses: tuple[Decision, ...] = ()
    try:
        async for progress in worker.stream(review, game.record, seating.me):
            misses = progress.faults
            if (mark := progress.done * _PROGRESS_MARKS // max(progress.total, 1)) > told:
                told = mark
                console.say(
                    catalog("plain.review.progress", done=progress.done, total=progress.total)
                )
    finally:
        worker.close()
    console.say(
        catalog("plain.review.found", count=len(misses)) if misses else catalog("plain.review.none")
    )
    for miss in misses:
        _tell_miss(console, seating, miss)


def _tell_miss(console: Console, seating: Seating, miss: Decision) -> None:
    assert miss.better
    catalog, view = console.catalog, miss.view
    outcome = MovePrompts(catalog, seating).outcome
    hand = catalog.listing([catalog(f"basics.card.{card}") for card in view.hand])
    console.say("", catalog("plain.review.moment", round=view.round, hand=hand))
    console.tell(look(catalog, seating, view))
    console.say(
        catalog("plain.review.played", move=outcome(Draft.of(view, miss.played))),
        catalog(
            "plain.review.better",
            move=outcome(Draft.of(view, miss.better.action)),
            reason=hint_reason(catalog, seating, view, miss.better),
        ),
    )
