"""Gets my mistakes out of finished games that no review has been through."""

import asyncio
from collections.abc import Callable

from dog_net.storage.finished_games import KeptGame
from dog_tui.flows.api import Launcher
from dog_tui.learning.practice.collection import Collection
from dog_tui.learning.practice.progress import review_id
from dog_tui.learning.review.shared_review import SharedReview
from dog_tui.session.table_handle import LaunchError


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
    launcher: Launcher,
    collection: Collection,
    kept: KeptGame,
    on_progress: Callable[[float], object] = lambda _: None,
) -> str:
    """Adds a game's mistakes to the collection. Returns what went wrong, in words, or nothing."""
    try:
        game = launcher.load_game(kept)
    except LaunchError as error:
        return str(error)
    if game.me is None:  # The file has changed since it was listed.
        return ""
    review = SharedReview(collection.catalog, game, game.me, remembers=True)
    await review.follow(lambda: on_progress(review.share_done))
    collection.reload()
    return collection.catalog("practice.search.failed") if review.has_failed else review.problem
