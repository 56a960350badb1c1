"""`dog-tui saves`."""

import sys
from argparse import ArgumentParser, Namespace

from dog_tui.cli.player import add_language_option, words_from
from dog_tui.launch import keepsakes


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--delete", metavar="GAME", help="delete the game with this number or id")
    add_language_option(parser)


def run(args: Namespace) -> int:
    words = words_from(args)
    if args.delete is not None:
        save = keepsakes.save_named(words, args.delete)
        keepsakes.delete_save(words, save)
        print(words("launch.saves.deleted", names=words.listing(list(save.names))))
        return 0
    saves, problems = keepsakes.saved_games(words)
    for number, save in enumerate(saves, start=1):
        kind = "running" if save.in_use else "solo" if save.solo else "hosted"
        print(
            words(
                "launch.saves.line",
                number=number,
                when=f"{save.saved.astimezone():%Y-%m-%d %H:%M}",
                id=save.path.stem,
                kind=words(f"launch.saves.{kind}"),
                round=save.round,
                names=", ".join(save.names),
            )
        )
    for remark in problems + ([] if saves else [words("launch.no_save")]):
        print(remark, file=sys.stderr)
    return 0
