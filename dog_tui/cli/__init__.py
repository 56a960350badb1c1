"""The `dog-tui` command. Whatever goes wrong ends as one line on standard error."""

import logging
import sys
from collections.abc import Sequence
from contextlib import suppress

from dog_tui.cli.options import UsageError
from dog_tui.cli.parser import parse
from dog_tui.cli.streams import discard_output, log_to_file, tolerate_any_text
from dog_tui.session.table_handle import LaunchError
from dog_tui.settings import paths


def main(argv: Sequence[str] | None = None) -> int:
    log_file = None
    try:
        with suppress(paths.NoHomeFolder):  # `--version` and the like need none.
            log_file = paths.log_file()
        tolerate_any_text()
        log_to_file(log_file)
        args = parse(sys.argv[1:] if argv is None else argv)
        status: int = args.run(args)
        sys.stdout.flush()  # So that a closed pipe fails here, not while Python exits.
    except (UsageError, LaunchError, paths.NoHomeFolder) as error:
        return _fail(str(error), 2)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        discard_output()
        return 141
    except Exception as error:
        logging.getLogger(__name__).exception("unexpected error")
        discard_output()
        details = f" (details: {log_file})" if log_file else ""
        return _fail(f"{type(error).__name__}: {error}{details}", 1)
    return status


def _fail(message: str, status: int) -> int:
    # The message may quote an argument or a file name, and those can hold anything.
    line = "".join(character if character.isprintable() else " " for character in message)
    print(f"dog-tui: {line}", file=sys.stderr)
    return status
