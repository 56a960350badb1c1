"""`solo`, `host`, `join` and `list`: the commands that open or find a table."""

import asyncio
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import aclosing, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from dog_engine.bots import Level
from dog_net import ssh, web
from dog_net.protocol import event_loop, limits
from dog_tui.cli.options import (
    UsageError,
    add_companion_option,
    add_language_option,
    add_pace_and_seed,
    add_player_options,
    add_rule_options,
    add_size_options,
    catalog_from,
    password_from,
    rules_from,
    seats_from,
)
from dog_tui.cli.running import play
from dog_tui.flows.finder import find_table
from dog_tui.flows.options import LaunchOptions
from dog_tui.flows.tables import host, join, resume, solo
from dog_tui.language.catalog import Catalog
from dog_tui.story.words.summaries import table_facts

_LISTEN_FOR = 2.0
_LEVELS = [level.value for level in Level]


def add_solo(parser: ArgumentParser) -> None:
    parser.set_defaults(run=_run_solo)
    _add_table_options(parser)
    add_player_options(parser)


def _run_solo(args: Namespace) -> int:
    flow = solo if args.resume is None else resume
    return play(args, replace(_options_from(args), solo_save=True), flow)


def add_host(parser: ArgumentParser) -> None:
    parser.set_defaults(run=_run_host)
    add = parser.add_argument_group("the table").add_argument
    add("--bots", metavar="N", type=int, default=0, help="seats that bots take from the start")
    add("--password", help="make the table private; DOG_TUI_PASSWORD does too")
    add("--watch", action="store_true", help="take no seat: this screen is the shared table")
    add(
        "--headless",
        action="store_true",
        help="no screen and no seat: print a line per event, and start when the seats are full",
    )
    add("--once", action="store_true", help="with --headless, exit after one game")

    add = parser.add_argument_group("the network").add_argument
    add("--port", type=_port, help=f"(default: {limits.DEFAULT_PORT}, or any free one)")
    add("--bind", metavar="ADDRESS", help="listen on this address only")
    add("--no-announce", action="store_true", help="guests must then type the address")
    add("--web", action="store_true", help="let guests in who have only a phone")
    add(
        "--web-port",
        metavar="PORT",
        type=_port,
        help=f"(default: {web.DEFAULT_PORT}, or any free one)",
    )
    add("--ssh", action="store_true", help="let guests in who have only an SSH client")
    add(
        "--ssh-port",
        metavar="PORT",
        type=_port,
        help=f"(default: {ssh.DEFAULT_PORT}, or any free one)",
    )
    add(
        "--ssh-keys",
        metavar="FILE",
        type=Path,
        help="public keys that need no password, as in authorized_keys",
    )
    _add_table_options(parser)
    add_player_options(parser)


def _run_host(args: Namespace) -> int:
    if args.once and not args.headless:
        raise UsageError("--once needs --headless")
    if args.headless and args.companions:
        raise UsageError("--with needs a screen, so it does not go with --headless")
    if args.watch and args.headless:
        raise UsageError("--watch needs a screen, so it does not go with --headless")
    if args.watch and args.companions:
        raise UsageError("--watch shows no hand, so it does not go with --with")
    options = _options_from(args)
    most_bots = options.rules.seats - (
        0 if args.headless or args.watch else 1 + len(args.companions)
    )
    if not 0 <= args.bots <= most_bots and args.resume is None:
        raise UsageError(f"--bots takes 0 to {most_bots} at this table, not {args.bots}")
    options = replace(
        options,
        bots=args.bots,
        headless=args.headless,
        watch=args.watch,
        port=args.port,
        bind=args.bind,
        announce=not args.no_announce,
        password=password_from(args),
        ssh=args.ssh or args.ssh_port is not None or args.ssh_keys is not None,
        ssh_port=args.ssh_port,
        ssh_keys=args.ssh_keys,
        web=args.web or args.web_port is not None,
        web_port=args.web_port,
        solo_save=False,
    )
    if args.headless:
        from dog_tui.cli.unattended import run_headless

        return run_headless(args, options)
    return play(args, options, host if args.resume is None else resume)


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def add_join(parser: ArgumentParser) -> None:
    parser.set_defaults(run=_run_join)
    parser.add_argument(
        "address",
        metavar="HOST[:PORT]",
        nargs="?",
        help="without it, one table on the LAN is joined at once and several are offered",
    )
    parser.add_argument("--password", help="of a private table; DOG_TUI_PASSWORD does too")
    parser.add_argument(
        "--afresh",
        action="store_true",
        help="forget my seat at that table, and the key that it had",
    )
    role = parser.add_mutually_exclusive_group()
    role.add_argument("--watch", action="store_true", help="see the board and the story, no hand")
    role.add_argument(
        "--bot",
        metavar="LEVEL",
        type=str.lower,
        choices=_LEVELS,
        help="no screen: a bot (%(choices)s) plays the seat for one game",
    )
    add_companion_option(role)
    add_player_options(parser)


def _run_join(args: Namespace) -> int:
    options = LaunchOptions(
        afresh=args.afresh,
        password=password_from(args),
        unattended=bool(args.bot),
        companions=tuple(args.companions),
    )
    if args.bot:
        from dog_tui.cli.unattended import run_bot

        return run_bot(args, options)
    if args.address is None:
        return play(args, options, partial(find_table, watch=args.watch, joins_only_table=True))
    return play(args, options, partial(join, table=args.address, watch=args.watch))


def add_list(parser: ArgumentParser) -> None:
    parser.set_defaults(run=_run_list)
    add_language_option(parser)


def _run_list(args: Namespace) -> int:
    catalog = catalog_from(args)
    if not event_loop.run(_print_as_found(catalog)):
        print(catalog("launch.no_table"), file=sys.stderr)
    return 0


async def _print_as_found(catalog: Catalog) -> int:
    from dog_net.discovery import browse  # A game need not wait for it.

    printed: set[str] = set()
    with suppress(TimeoutError):
        async with aclosing(browse()) as changes, asyncio.timeout(_LISTEN_FOR):
            async for tables in changes:
                for table in tables:
                    if table.id not in printed:
                        printed.add(table.id)
                        facts = ", ".join(table_facts(catalog, table))
                        print(f"{table.addresses[0]!s:<22} {table.name}  ({facts})", flush=True)
    return len(printed)


def _add_table_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("the game")
    group.add_argument(
        "--level", type=str.lower, choices=_LEVELS, help="how well the bots play (default: hound)"
    )
    add_pace_and_seed(group)
    group.add_argument(
        "--no-hints",
        action="store_true",
        help="nobody gets Barry, auto, advice, warnings or the count of cards played",
    )
    group.add_argument(
        "--match",
        metavar="2|3",
        type=int,
        choices=limits.MATCH_LENGTHS,
        help="play a match: the first to so many wins is champion",
    )
    add_size_options(group)
    add_companion_option(group)
    group.add_argument(
        "--resume",
        metavar="GAME",
        nargs="?",
        const="",
        help="go on with the latest unfinished game, or with one from `dog-tui saves`; "
        "it keeps its own seats, bots, rules and match",
    )
    add_rule_options(parser)


def _options_from(args: Namespace) -> LaunchOptions:
    people = 1 + len(args.companions)
    rules = rules_from(args, seats_from(args, people))
    if people > rules.seats:
        raise UsageError(f"{people} people do not fit at a table of {rules.seats}")
    return LaunchOptions(
        rules=rules,
        companions=tuple(args.companions),
        level=Level(args.level) if args.level else None,
        pace=args.pace,
        seed=args.seed,
        hints=not args.no_hints,
        first_to=args.match or 0,
        save=args.resume or "",
    )
