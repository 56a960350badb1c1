"""Begins the journey or goes on with it: from place to place, and to the cards at each."""

from functools import partial
from random import Random

from dog_tui.flows.front_end import FrontEnd
from dog_tui.flows.past import past_of
from dog_tui.journey.adventure import Adventure, Call
from dog_tui.journey.progress import (
    AdjournedGame,
    Journey,
    JourneyFile,
    JourneyFileError,
    load_progress,
    save_progress,
    sole_use,
)
from dog_tui.journey.stops.stop import Favour, Stop
from dog_tui.session.table_handle import LaunchError
from dog_tui.settings import paths


async def travel(
    front: FrontEnd, *, anew: bool = False, seed: int | None = None, pace: float | None = None
) -> None:
    """Raises `LaunchError` if the journey's file cannot be used."""
    path = paths.journey_file()
    try:
        with sole_use(path, front.catalog):
            progress = load_progress(path, front.catalog)
            adventure = await _set_out(front, progress, seed, anew)
            while (call := await front.explore(adventure)) is not Call.LEAVE:
                if call is Call.PLAY:
                    await _play_cards(front, adventure, pace)
                else:
                    adventure = await _set_out(front, progress, seed, anew=True)
    except JourneyFileError as error:
        raise LaunchError(str(error)) from error
    if not adventure.journey.ending and adventure.is_saved:
        front.mention(front.catalog("journey.kept"))


async def _set_out(
    front: FrontEnd, progress: JourneyFile, seed: int | None, anew: bool
) -> Adventure:
    journey = progress.journey
    if journey is None or journey.ending or (anew and await _gives_up(front, journey)):
        journey = Journey.begin(Random().getrandbits(32) if seed is None else seed)
    is_new, progress.journey = journey is not progress.journey, journey
    adventure = Adventure(
        front.catalog, journey, progress.memories, partial(_save, front, progress)
    )
    adventure.begin(is_new)
    return adventure


async def _gives_up(front: FrontEnd, journey: Journey) -> bool:
    catalog = front.catalog
    place = catalog(f"place_{journey.route[-1]}.title")
    question = catalog("journey.replace", stop=len(journey.route), place=place)
    return await front.agrees(question, catalog("journey.begin_anew"))


def _save(front: FrontEnd, progress: JourneyFile) -> str | None:
    try:
        save_progress(paths.journey_file(), front.catalog, progress)
    except JourneyFileError as error:
        return str(error)
    return None


async def _play_cards(front: FrontEnd, adventure: Adventure, pace: float | None) -> None:
    journey, here = adventure.journey, adventure.journey.here
    favours = [each.value for each in Favour if journey.holds(f"{each}-{here}")]
    game = journey.adjourned.get(here)
    if game is None or not game.played:
        game = journey.adjourned[here] = AdjournedGame(favours, [])

    def keep(played: list[str]) -> None:
        game.played = played
        adventure.keep()

    deal = Random(f"{journey.seed} {here}").getrandbits(24) + journey.tries.get(here, 0)
    granted = frozenset(map(Favour, game.favours))
    try:
        stop = Stop(front.store, here, deal, granted, game.played, keep)
    except ValueError:
        del journey.adjourned[here]
        adventure.cards_left("journey.cards_spoilt")
        return
    stop.pace, stop.past = pace, past_of(front.store)
    await front.sit(stop.session())
    if stop.result:
        adventure.cards_played(*stop.result)
    else:
        adventure.cards_left("journey.cards_left")
