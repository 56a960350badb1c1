"""`learn`, `journey`, `practice` and `rules`: the commands that teach the game."""

import shutil
import textwrap
from argparse import ArgumentParser, Namespace

from dog_tui.cli.options import (
    UsageError,
    add_ascii_option,
    add_language_option,
    add_pace_and_seed,
    add_player_options,
    add_rule_options,
    add_size_options,
    catalog_from,
    rules_from,
    seats_from,
)
from dog_tui.cli.running import play
from dog_tui.flows.options import LaunchOptions
from dog_tui.flows.practice import practise
from dog_tui.flows.tutorial import learn
from dog_tui.story.words.rulebook import rules_on, rules_text, topic_names


def add_learn(parser: ArgumentParser) -> None:
    parser.set_defaults(run=_run_learn)
    add_player_options(parser)


def _run_learn(args: Namespace) -> int:
    return play(args, LaunchOptions(), learn)


def add_journey(parser: ArgumentParser) -> None:
    parser.set_defaults(run=_run_journey)
    parser.add_argument(
        "--new", action="store_true", help="begin anew; asks first if a journey is under way"
    )
    add_pace_and_seed(parser)
    add_player_options(parser)


def _run_journey(args: Namespace) -> int:
    from dog_tui.flows.journey import travel

    asked = {"anew": args.new, "seed": args.seed, "pace": args.pace}
    return play(args, LaunchOptions(), lambda front, _: travel(front, **asked))


def add_practice(parser: ArgumentParser) -> None:
    parser.set_defaults(run=_run_practice)
    add_player_options(parser)


def _run_practice(args: Namespace) -> int:
    return play(args, LaunchOptions(), lambda front, _: practise(front))


def add_rules(parser: ArgumentParser) -> None:
    parser.set_defaults(run=_run_rules)
    parser.add_argument(
        "phrase", metavar="TOPIC", nargs="*", help="a card, a rule's number or a word such as barn"
    )
    add_size_options(parser)
    add_language_option(parser)
    add_ascii_option(parser)
    add_rule_options(parser)


def _run_rules(args: Namespace) -> int:
    catalog, rules = catalog_from(args), rules_from(args, seats_from(args))
    topic = " ".join(args.phrase)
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
