"""`dog-tui review`."""

import json
from argparse import ArgumentParser, Namespace

from dog_net.storage.finished_games import FinishedGame
from dog_tui.cli.options import UsageError, add_player_options, catalog_from
from dog_tui.cli.records import FILE_HELP, finished_game
from dog_tui.cli.running import play
from dog_tui.flows.options import LaunchOptions
from dog_tui.language.catalog import Catalog
from dog_tui.learning.review.seat_choice import part_named, part_of, usual_seat


def add_review(parser: ArgumentParser) -> None:
    parser.set_defaults(run=_run_review)
    parser.add_argument("file", metavar="FILE", nargs="?", help=FILE_HELP)
    parser.add_argument(
        "--seat", help="whose play to review: a name, or a number from 1 (default: yours)"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    add_player_options(parser)


def _run_review(args: Namespace) -> int:
    catalog = catalog_from(args)
    game, seat = _part(catalog, finished_game(catalog, args.file), args)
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
