"""Fuzzes the project's own readers with atheris, one after another, each for a bounded time.

    python -m pip install atheris
    python scripts/fuzz.py [--seconds 30] [READER ...]

Each new kind of failure is written to tests/fuzz/findings/READER/, where the tests replay it.
"""

import argparse
import hashlib
import os
import re
import subprocess
import sys
import traceback
from collections.abc import Callable, Iterator
from copy import deepcopy
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
FINDINGS = ROOT / "tests" / "fuzz" / "findings"
NAMES = ("from-guest", "from-host", "share", "save", "game", "notation", "prompt")
_ODD_VALUES = (None, True, False, -1, *range(8), 64, 95, 255, 2**31, 1.5, "", [], {})
_ODD_WORDS = (b"", b"0", b"1", b"5", b"6", b"-1", b"64", b"99", b"null", b"true", b"9" * 5000)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("readers", metavar="READER", nargs="*", help=", ".join(NAMES))
    parser.add_argument("--seconds", type=int, default=30, help="for each (default: 30)")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--corpus", type=Path, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if unknown := set(args.readers) - set(NAMES):
        parser.error(f"there is no reader {', '.join(sorted(unknown))}")
    if args.corpus:
        fuzz(args.readers[0], args.corpus, args.seconds, args.seed)
    results = [run(name, args.seconds, args.seed) for name in args.readers or NAMES]
    return 0 if all(results) else 1


def run(name: str, seconds: int, seed: int) -> bool:
    """In a process of its own, since libFuzzer never returns. True if nothing was found."""
    with TemporaryDirectory() as corpus:
        options = [f"--seconds={seconds}", f"--seed={seed}", f"--corpus={corpus}"]
        done = subprocess.run(
            [sys.executable, __file__, name, *options],
            env=os.environ | {"TMPDIR": corpus},
            capture_output=True,
            text=True,
            errors="replace",
        )
    runs = re.search(r"number_of_executed_units: (\d+)", done.stderr)
    findings = done.stdout.count("Finding: ") + bool(done.returncode)
    print(done.stdout, done.stderr[-2000:] if done.returncode else "", sep="", end="")
    print(f"{name}: {runs[1] if runs else 0} executions, {findings} findings", flush=True)
    return not findings


def fuzz(name: str, folder: Path, seconds: int, seed: int) -> None:
    try:
        import atheris
    except ImportError:
        sys.exit("Fuzzing needs atheris (Linux or macOS): python -m pip install atheris")
    sys.path.insert(0, str(ROOT))
    with atheris.instrument_imports(include=["dog_engine", "dog_net", "dog_tui"]):
        from tests.fuzz.readers import READERS
    reader, corpus, seen = READERS[name], folder / "corpus", set()
    corpus.mkdir()
    for number, sample in enumerate(reader.samples()):
        (corpus / str(number)).write_bytes(sample)

    def read(data: bytes) -> None:
        try:
            reader.read(data)
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            if (kind := (type(error), place.filename, place.lineno)) not in seen:
                seen.add(kind)
                keep_finding(name, data)

    def mutate(data: bytes, size: int, seed: int) -> bytes:
        chance = Random(seed)
        change = change_a_value if reader.is_framed else change_a_word
        changed = change(data, chance) if chance.random() < 0.7 else None
        return (changed or atheris.Mutate(data, size))[:size]

    flags = [f"-max_total_time={seconds}", f"-seed={seed}", "-print_final_stats=1", "-timeout=30"]
    flags.append(f"-artifact_prefix={ROOT}{os.sep}")
    atheris.Setup([__file__, str(corpus), *flags], read, custom_mutator=mutate)
    atheris.Fuzz()


def keep_finding(name: str, data: bytes) -> None:
    path = FINDINGS / name / f"{hashlib.sha256(data).hexdigest()[:8]}.bin"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    print(f"Finding: {path.relative_to(ROOT)}\n{traceback.format_exc(-4)}", flush=True)


def change_a_value(data: bytes, chance: Random) -> bytes | None:
    """Keeps the frames whole. Changed bytes would seldom get past the length and msgpack."""
    from dog_net.protocol import limits
    from dog_net.protocol.framing import BadMessage, FrameDecoder, frame

    decoder = FrameDecoder(limits.HOST_FRAME)
    decoder.feed(data[1:])
    try:
        messages = list(decoder)
        slots = list(_slots(messages))
        (holder, key), (other, other_key) = chance.choice(slots), chance.choice(slots)
        changes: list[Callable[[], object]] = [
            lambda: holder.pop(key),
            lambda: holder.__setitem__(key, chance.choice(_ODD_VALUES)),
            lambda: holder.__setitem__(key, chance.randrange(7)),
            lambda: holder.__setitem__(key, deepcopy(other[other_key])),
            lambda: holder.insert(key, holder[key]) if isinstance(holder, list) else None,
        ]
        chance.choice(changes)()
        return data[:1] + b"".join(map(frame, messages))
    except (BadMessage, IndexError, TypeError):
        return None


def change_a_word(data: bytes, chance: Random) -> bytes:
    """Drops, repeats or replaces a line, or a word in one."""
    parts = re.findall(chance.choice([rb".*\n|.+", rb"\w+|\W", rb"\w+|\W"]), data) or [b""]
    at = chance.randrange(len(parts))
    parts[at] = chance.choice([parts[at] * 2, chance.choice(parts), chance.choice(_ODD_WORDS)])
    return b"".join(parts)


def _slots(holder: Any) -> Iterator[tuple[Any, Any]]:
    for key in list(holder) if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from _slots(holder[key])


if __name__ == "__main__":
    sys.exit(main())
