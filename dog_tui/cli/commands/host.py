"""`dog-tui host`."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import replace
from pathlib import Path

from dog_net import ssh
from dog_net.protocol import limits
from dog_tui.cli.errors import UsageError
from dog_tui.cli.options import add_player_options
from dog_tui.cli.run_interactive import play
from dog_tui.cli.settings_options import password_from
from dog_tui.cli.table_options import add_table_options, options_from
from dog_tui.flows.tables import host, resume


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("the table").add_argument
    add("--bots", metavar="N", type=int, default=0, help="seats that bots take from the start")
    add("--password", help="make the table private; DOG_TUI_PASSWORD does too")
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
    add_table_options(parser)
    add_player_options(parser)


def run(args: Namespace) -> int:
    if args.once and not args.headless:
        raise UsageError("--once needs --headless")
    if args.headless and args.companions:
        raise UsageError("--with needs a screen, so it does not go with --headless")
    options = options_from(args)
    most_bots = options.rules.seats - (0 if args.headless else 1 + len(args.companions))
    if not 0 <= args.bots <= most_bots and args.resume is None:
        raise UsageError(f"--bots takes 0 to {most_bots} at this table, not {args.bots}")
    options = replace(
        options,
        bots=args.bots,
        headless=args.headless,
        port=args.port,
        bind=args.bind,
        announce=not args.no_announce,
        password=password_from(args),
        ssh=args.ssh or args.ssh_port is not None or args.ssh_keys is not None,
        ssh_port=args.ssh_port,
        ssh_keys=args.ssh_keys,
        solo_save=False,
    )
    if args.headless:
        from dog_tui.cli.host_headless import run_headless

        return run_headless(args, options)
    return play(args, options, host if args.resume is None else resume)


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)
