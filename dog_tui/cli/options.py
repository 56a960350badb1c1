"""Options that several commands share."""

from argparse import ArgumentParser, Namespace

from dog_engine.rules import PRESETS, HouseRule, Rules


def add_rule_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("house rules")
    group.add_argument(
        "--rules",
        metavar="PRESET",
        type=str.lower,
        choices=list(PRESETS),
        help="a set of house rules: %(choices)s (default: classic, which has none)",
    )
    group.add_argument(
        "--rule",
        metavar="NAME",
        type=str.lower,
        choices=[rule.value for rule in HouseRule],
        action="append",
        default=[],
        help="one more house rule, repeatable: %(choices)s",
    )


def rules_from(args: Namespace, seats: int) -> Rules:
    return Rules(seats, PRESETS[args.rules or "classic"] | set(map(HouseRule, args.rule)))
