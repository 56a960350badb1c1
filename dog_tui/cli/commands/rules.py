"""`dog-tui rules`."""

import shutil
import textwrap
from argparse import ArgumentParser, Namespace

from dog_tui.cli.errors import UsageError
from dog_tui.cli.options import (
    add_ascii_option,
    add_language_option,
    add_rule_options,
    add_size_options,
    rules_from,
    seats_from,
)
from dog_tui.cli.settings_options import catalog_from
from dog_tui.story.words.rulebook import rules_on, rules_text, topic_names


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "phrase", metavar="TOPIC", nargs="*", help="a card, a rule's number or a word such as barn"
    )
    add_size_options(parser)
    add_language_option(parser)
    add_ascii_option(parser)
    add_rule_options(parser)


def run(args: Namespace) -> int:
    catalog, rules, topic = (
        catalog_from(args),
        rules_from(args, seats_from(args)),
        " ".join(args.phrase),
    )
    width = max(20, min(79, shutil.get_terminal_size().columns - 1))
    if not topic:
        print(rules_text(catalog, rules, width))
        return 0
    lines = rules_on(catalog, rules, topic)
    if lines is None:
        known = ", ".join(topic_names(catalog))
        raise UsageError(catalog("launch.no_such_topic", topic=repr(topic), known=known))
    for line in lines:
        print(textwrap.fill(line.text, width))
    return 0
