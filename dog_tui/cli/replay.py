"""`dog-tui replay`."""

import sys
from argparse import ArgumentParser, Namespace

from dog_tui.cli.options import add_player_options, catalog_from
from dog_tui.cli.records import FILE_HELP, finished_game
from dog_tui.cli.running import play
from dog_tui.flows import stored_games
from dog_tui.flows.options import LaunchOptions
from dog_tui.language.catalog import Catalog
from dog_tui.story.words.saved_games import game_summary, when


def add_replay(parser: ArgumentParser) -> None:
    parser.set_defaults(run=_run_replay)
    which = parser.add_mutually_exclusive_group()
    which.add_argument("file", metavar="FILE", nargs="?", help=FILE_HELP)
    which.add_argument("--list", action="store_true", help="print the finished games")
    add_player_options(parser)


def _run_replay(args: Namespace) -> int:
    catalog = catalog_from(args)
    if args.list:
        _print_list(catalog)
        return 0
    game = finished_game(catalog, args.file)
    return play(args, LaunchOptions(), lambda front, _: front.replay(game))


def _print_list(catalog: Catalog) -> None:
    games, problems = stored_games.finished_games(catalog)
    for number, game in enumerate(games, start=1):
        print(f"{number:>2}  {when(game.ended)}  {game_summary(catalog, game)}  {game.path}")
    for remark in problems + ([] if games else [catalog("launch.no_finished_game")]):
        print(remark, file=sys.stderr)
