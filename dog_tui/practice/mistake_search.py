"""Gets my mistakes out of finished games that no review has been through."""

import asyncio
from collections.abc import AsyncGenerator

from dog_engine.bots.review import review
from dog_net.host.worker_process import WorkerError, WorkerProcess
from dog_net.storage.finished_games import KeptGame
from dog_tui.launch.api import Launcher, LaunchError
from dog_tui.practice.collection import Collection
from dog_tui.practice.progress import remember_mistakes, review_id


async def unreviewed_games(launcher: Launcher, collection: Collection) -> list[KeptGame]:
    """Those in which I had a seat, the latest first. None if their mistakes could not be kept."""
    if collection.problem:
        return []

    def find() -> list[KeptGame]:
        by_review = {
            review_id(kept.game, kept.game.me): kept
            for kept in launcher.finished_games()[0]
            if kept.game.me is not None
        }
        return [kept for key, kept in by_review.items() if key not in collection.progress.reviewed]

    return await asyncio.to_thread(find)


async def search_game(
    launcher: Launcher, collection: Collection, kept: KeptGame
) -> AsyncGenerator[float]:
    """Yields the share that is done, and ends with the collection up to date.

    Raises `LaunchError`.
    """
    catalog, game, worker = collection.catalog, launcher.load_game(kept), WorkerProcess()
    assert game.me is not None
    try:
        async for report in worker.stream(review, game.record, game.me):
            yield report.done / max(1, report.total)
    except WorkerError as error:
        raise LaunchError(catalog("practice.search.failed")) from error
    finally:
        worker.close()
    if problem := remember_mistakes(catalog, game, game.me, report.decisions):
        raise LaunchError(problem)
    collection.reload()
