"""Types each line of a file into a real session, and prints the answer and whether a card went.

    python -m bench.questions FILE [--lang de] [--seed N]

A line may begin with when it is typed: `[lobby] who is my partner`, or the same words
before a tab: a moment (turn, other, exchange, lobby, end), a language (en, de), and
`people` for a table with a second person, Mia, on loopback.
Every line gets a table of its own, in a seeded position.
"""

import argparse
import asyncio
import re
import time
from collections.abc import Callable
from contextlib import AsyncExitStack
from functools import cache
from pathlib import Path
from random import Random

from dog_engine.actions import Fold
from dog_engine.board import FRESH
from dog_engine.bots import Level, choose
from dog_engine.bots.pup import pup
from dog_engine.game import Phase
from dog_engine.record import Record
from dog_engine.selfplay import play_game
from dog_engine.variant import Rules
from dog_engine.view import SeatView, legal_actions, view_of
from dog_net.client import Client
from dog_net.host import Host
from dog_net.protocol.limits import LONGEST_PACE
from dog_net.protocol.listen import ListenOptions
from dog_net.protocol.requests import Begin
from dog_net.table import Setup
from dog_tui.draft.draft import Draft
from dog_tui.prompt.types import Choose
from dog_tui.session.player_session import PlayerSession
from dog_tui.settings.model import Settings, SettingsStore

NAMES = ("Ueli", "Robo", "Tinker", "Volt")
POSITIONS = 12
FIRST_ROUND = 4  # By then there is something to ask about.
MOMENTS: dict[str, Callable[[SeatView], bool]] = {
    "turn": lambda view: (
        view.phase is Phase.PLAY and view.may_act and Fold() not in legal_actions(view)
    ),
    "other": lambda view: view.phase is Phase.PLAY and not view.may_act,
    "exchange": lambda view: view.phase is Phase.GIVE and view.may_act,
    "end": lambda view: view.phase is Phase.OVER,
}


def is_moment(view: SeatView, moment: str) -> bool:
    return view.round >= FIRST_ROUND and MOMENTS[moment](view)


def richness(view: SeatView) -> int:
    return len(view.hand) + sum(place <= FRESH for place in view.pack[0])


@cache
def game_until(moment: str, seed: int) -> Record:
    moments = list(play_game(Rules(), [pup] * len(NAMES), seed))
    fitting = [n for n, each in enumerate(moments) if is_moment(view_of(each.after, 0), moment)]
    # The most cards in hand and dogs on the lane leave the most to ask about.
    last = max(fitting, key=lambda n: richness(view_of(moments[n].after, 0)))
    return Record(Rules(), moments[0].before.leader, tuple(m.entry for m in moments[: last + 1]))


def session_of(client: Client, language: str, closing: AsyncExitStack) -> PlayerSession:
    session = PlayerSession(client, SettingsStore(Settings(language=language)))
    closing.push_async_callback(client.close)
    closing.callback(session.close)
    return session


async def alone(moment: str, seed: int, language: str, closing: AsyncExitStack) -> PlayerSession:
    if moment == "lobby":
        host = await Host.open(Setup("Barn", bots=1))
    else:
        host = await Host.prepared(game_until(moment, seed), NAMES, 0, choose, pace=LONGEST_PACE)
    closing.push_async_callback(host.close)
    session = session_of(await host.sit(NAMES[0]), language, closing)
    session.handle(await anext(session.events()))
    return session


async def with_mia(moment: str, seed: int, language: str, closing: AsyncExitStack) -> PlayerSession:
    """Both play like the weakest bot until the moment has come, and the game waits for one."""
    setup = Setup("Barn", level=Level.PUP, pace=0, seed=seed)
    host = await Host.open(setup, ListenOptions(0, "127.0.0.1", announce=False))
    closing.push_async_callback(host.close)
    session = session_of(await host.sit(NAMES[0]), language, closing)
    mia = await Client.join([host.local_address], "Mia")
    closing.push_async_callback(mia.close)
    mias_play = asyncio.create_task(play_until(mia, moment))
    closing.callback(mias_play.cancel)
    if moment != "lobby":
        session.client.send(Begin())
    async for event in session.events():
        session.handle(event)
        view = session.view
        if moment == "lobby" and "Mia" in session.table.names:
            break
        if view is None or session.busy:
            continue
        people = {view.seat, session.table.names.index("Mia")}
        if is_moment(view, moment) and (view.winners or people & set(view.waiting_for)):
            break
        if view.seat in view.waiting_for and session.draft:
            session.run(Choose(Draft.of(view, pup(view, Random(0)))))
    return session


async def play_until(client: Client, moment: str) -> None:
    """For the moment `other`, it stops on its own turn."""
    async for _ in client:
        view = client.view
        if view and view.seat in view.waiting_for and not client.in_flight:
            if moment == "other" and view.round >= FIRST_ROUND and view.phase is Phase.PLAY:
                return
            client.act(pup(view, Random(0)), view.decision)


async def try_line(line: str, tags: list[str], seed: int, language: str) -> tuple[bool, float]:
    """Prints the answer. Returns whether a card was played, and the preview's CPU seconds."""
    moment = next((tag for tag in tags if tag in (*MOMENTS, "lobby")), "turn")
    language = next((tag for tag in tags if tag in ("en", "de")), language)
    async with asyncio.timeout(20), AsyncExitStack() as closing:
        session = await (with_mia if "people" in tags else alone)(moment, seed, language, closing)
        began = time.process_time()
        session.preview(line)
        preview_time = time.process_time() - began
        could_act = session.draft is not None
        result = await session.submit(line)
        played = could_act and session.draft is None
        said = [each.text for each in result.lines]
        if session.question:
            said.append(f"(asks) {session.question.text}")
        elif session.draft and session.can_go_back:
            said.append(f"(asks) {session.prompts.question(session.draft)}")
        said += [f"(shows) {result.effect}"] if result.effect else []
        said += ["CARD PLAYED" if played else "(sent to the table)"] if session.busy else []
    print(f"[{' '.join(tags) or moment}] {line}", *said, sep="\n    ", flush=True)
    return played, preview_time


async def run(file: Path, seed: int, language: str) -> None:
    results = []
    for number, row in enumerate(filter(str.strip, file.read_text("utf-8").splitlines())):
        tags, line = re.findall(r"^(?:\[?([a-z ]+)(?:\] *|\t))?(.*)", row)[0]
        results.append(await try_line(line, tags.split(), seed + number % POSITIONS, language))
    times = sorted(seconds * 1000 for _, seconds in results)
    print(f"{len(results)} lines, of which {sum(played for played, _ in results)} played a card")
    print(f"preview of a line: median {times[len(times) // 2]:.1f} ms of CPU")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", type=Path)
    parser.add_argument("--lang", choices=("en", "de"), default="en")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    asyncio.run(run(args.file, args.seed, args.lang))


if __name__ == "__main__":
    main()
