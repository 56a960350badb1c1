"""`dog-tui moves`: everything that one card can do in a position."""

import json
import sys
from argparse import ArgumentParser, Namespace

from dog_engine.movegen import outcomes
from dog_engine.notation import NotationError, parse_card, parse_position, parse_seat, position_text
from dog_tui.cli.options import (
    UsageError,
    add_language_option,
    add_rule_options,
    add_teams_option,
    catalog_from,
    rules_from,
)
from dog_tui.language.catalog import Catalog
from dog_tui.language.letters import NotUtf8, piped_line

_FORM = "give POSITION SEAT CARD, such as 60/h/h/h 0 6"


def add_moves(parser: ArgumentParser) -> None:
    parser.set_defaults(run=_run_moves)
    parser.add_argument(
        "phrase",
        nargs="*",
        metavar="POSITION SEAT CARD",
        help="such as 60/h/h/h 0 6; if left out, each line of standard input is answered",
    )
    parser.add_argument("--json", action="store_true", help="one line of JSON for each answer")
    add_teams_option(parser)
    add_language_option(parser)
    add_rule_options(parser)


def _run_moves(args: Namespace) -> int:
    catalog = None if args.json else catalog_from(args)
    if args.phrase:
        try:
            print(_moves(args, catalog, " ".join(args.phrase)), flush=True)
        except NotationError as error:
            raise UsageError(str(error)) from None
        return 0
    status = 0
    for number, data in enumerate(sys.stdin.buffer, 1):
        try:
            if line := piped_line(data):
                print(_moves(args, catalog, line), flush=True)
        except (NotationError, NotUtf8, UsageError) as error:
            # The lines after a bad one are still answered, and a script's answers stay in step.
            status = 2
            print(f"dog-tui: line {number}: {error}", file=sys.stderr)
            if args.json:
                print(json.dumps({"error": str(error)}), flush=True)
    return status


def _moves(args: Namespace, catalog: Catalog | None, question: str) -> str:
    fields = question.rsplit(maxsplit=2)  # From the right: a position may hold spaces.
    if len(fields) != 3:
        raise NotationError(_FORM)
    seats, board = parse_position(fields[0])
    rules, seat, card = rules_from(args, seats), parse_seat(fields[1], seats), parse_card(fields[2])
    if catalog is None:
        results = outcomes(rules, board, seat, card)
        return json.dumps({"results": [position_text(rules, after) for after in results]})
    from dog_tui.story.words.move_list import move_list

    return "\n".join(move_list(catalog, rules, board, seat, card))
