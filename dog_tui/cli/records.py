"""`saves`, `replay`, `review` and `stats`: the commands on the games that are kept here."""

import json
import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from dog_net.storage.finished_games import FinishedGame
from dog_tui.cli.options import (
    UsageError,
    add_ascii_option,
    add_language_option,
    add_player_options,
    catalog_from,
)
from dog_tui.cli.running import play
from dog_tui.flows import stored_games
from dog_tui.flows.options import LaunchOptions
from dog_tui.flows.stored_games import read_ledger
from dog_tui.history.ledger_text import ledger_json, ledger_lines, ledger_page
from dog_tui.language.catalog import Catalog
from dog_tui.learning.review.seat_choice import part_named, part_of, usual_seat
from dog_tui.story.words.summaries import game_summary, save_summary, when

_FILE_HELP = "or a number from `dog-tui replay --list` (default: the latest game)"


def add_saves(parser: ArgumentParser) -> None:
    parser.set_defaults(run=_run_saves)
    parser.add_argument(
        "--delete", metavar="GAME", help="delete the game with this number, id or path"
    )
    add_language_option(parser)


def _run_saves(args: Namespace) -> int:
    catalog = catalog_from(args)
    if args.delete is not None:
        print(stored_games.delete_named(catalog, args.delete))
        return 0
    saves, problems = stored_games.saved_games(catalog)
    for number, save in enumerate(saves, start=1):
        print(f"{number:>2}  {when(save.saved)}  {save.path.stem}  {save_summary(catalog, save)}")
    for remark in problems + ([] if saves else [catalog("launch.no_save")]):
        print(remark, file=sys.stderr)
    return 0


def add_stats(parser: ArgumentParser) -> None:
    parser.set_defaults(run=_run_stats)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    add_language_option(parser)
    add_ascii_option(parser)


def _run_stats(args: Namespace) -> int:
    catalog = catalog_from(args)
    ledger, problems = read_ledger(catalog)
    for problem in problems:
        print(problem, file=sys.stderr)
    if args.json:
        print(json.dumps(ledger_json(ledger)))
    else:
        print("\n".join(ledger_lines(ledger_page(catalog, ledger))))
    return 0


def add_replay(parser: ArgumentParser) -> None:
    parser.set_defaults(run=_run_replay)
    which = parser.add_mutually_exclusive_group()
    which.add_argument("file", metavar="FILE", nargs="?", help=_FILE_HELP)
    which.add_argument("--list", action="store_true", help="print the finished games")
    add_player_options(parser)


def _run_replay(args: Namespace) -> int:
    catalog = catalog_from(args)
    if args.list:
        _print_list(catalog)
        return 0
    game = _finished_game(catalog, args.file)
    return play(args, LaunchOptions(), lambda front, _: front.replay(game))


def _print_list(catalog: Catalog) -> None:
    games, problems = stored_games.finished_games(catalog)
    for number, game in enumerate(games, start=1):
        print(f"{number:>2}  {when(game.ended)}  {game_summary(catalog, game)}  {game.path}")
    for remark in problems + ([] if games else [catalog("launch.no_finished_game")]):
        print(remark, file=sys.stderr)


def add_review(parser: ArgumentParser) -> None:
    parser.set_defaults(run=_run_review)
    parser.add_argument("file", metavar="FILE", nargs="?", help=_FILE_HELP)
    parser.add_argument(
        "--seat", help="whose play to review: a name, or a number from 1 (default: yours)"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    add_player_options(parser)


def _run_review(args: Namespace) -> int:
    catalog = catalog_from(args)
    game, seat = _part(catalog, _finished_game(catalog, args.file), args)
    if not args.json:
        return play(args, LaunchOptions(), lambda front, _: front.review(game, seat))
    from dog_engine.review import review
    from dog_tui.learning.review.json_report import review_json

    game = game.for_review(seat)
    *_, verdict = review(game.record, seat, game.players[seat].id)
    print(json.dumps(review_json(verdict, game.names, seat)))
    return 0


def _part(catalog: Catalog, game: FinishedGame, args: Namespace) -> tuple[FinishedGame, int]:
    if args.seat is None:
        # In a game that someone else kept, my name finds my seat.
        return part_of(game, getattr(args, "name", "")) or (game, usual_seat(game))
    if (part := part_named(game, args.seat)) is None:
        known = [f"{number} {name}" for number, name in enumerate(game.names, 1)]
        raise UsageError(
            catalog("review.no_such_seat", seat=repr(args.seat), known=catalog.listing(known))
        )
    return part


def _finished_game(catalog: Catalog, name: str | None) -> FinishedGame:
    return stored_games.load_game(catalog, _path_of(catalog, name))


def _path_of(catalog: Catalog, name: str | None) -> Path:
    # Unlike `Path.exists`, this takes a name of any length.
    if name is not None and (not name.isdecimal() or os.access(name, os.F_OK)):
        return Path(name)
    games, problems = stored_games.finished_games(catalog)
    if not games:
        raise UsageError(problems[0] if problems else catalog("launch.no_finished_game"))
    for number, kept in enumerate(games, start=1):
        if name in (None, str(number)):
            return kept.path
    raise UsageError(catalog("launch.no_such_game", name=name))
