"""`dog-tui stats`."""

import json
import sys
from argparse import ArgumentParser, Namespace

from dog_tui.cli.options import add_ascii_option, add_language_option
from dog_tui.cli.settings_options import catalog_from
from dog_tui.flows.stored_games import read_ledger
from dog_tui.history.ledger_text import ledger_json, ledger_lines, ledger_page


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    add_language_option(parser)
    add_ascii_option(parser)


def run(args: Namespace) -> int:
    catalog = catalog_from(args)
    ledger, problems = read_ledger(catalog)
    for problem in problems:
        print(problem, file=sys.stderr)
    if args.json:
        print(json.dumps(ledger_json(ledger)))
    else:
        print("\n".join(ledger_lines(ledger_page(catalog, ledger))))
    return 0
