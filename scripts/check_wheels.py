"""Shows that installing the game needs no compiler on any common platform.

    pip install uv && python scripts/check_wheels.py

It resolves the dependencies for each platform twice, as an installer would and with wheels only.
Any difference is a package that the installer would have to build.
"""

import subprocess
import sys
from itertools import product
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1] / "pyproject.toml"
PLATFORMS = {
    "Windows x64": "x86_64-pc-windows-msvc",
    "macOS Intel": "x86_64-apple-darwin",
    "macOS Apple silicon": "aarch64-apple-darwin",
    "Linux x64": "x86_64-manylinux_2_28",
    "Linux Arm": "aarch64-manylinux_2_28",
}
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
# It has no wheel there, and is installed as pure Python when no compiler is found.
FROM_SOURCE = {("macOS Intel", "3.15"): "zeroconf"}


def resolve(platform: str, python: str, *options: str) -> set[str]:
    command = [sys.executable, "-m", "uv", "pip", "compile", str(PROJECT), "--quiet"]
    command += ["--no-header", "--no-annotate", "--python", sys.executable, *options]
    command += ["--python-platform", platform, "--python-version", python]
    return set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())


def main() -> int:
    failed = False
    for (name, platform), python in product(PLATFORMS.items(), PYTHONS):
        wheels_only, verdict = ["--only-binary", ":all:"], "all wheels"
        if exception := FROM_SOURCE.get((name, python)):
            wheels_only += ["--no-binary", exception]
            verdict += f" but {exception}"
        try:
            usual = resolve(platform, python)
            to_build = usual - resolve(platform, python, *wheels_only)
            problem = f"no wheel for {', '.join(sorted(to_build))}" if to_build else ""
        except subprocess.CalledProcessError as error:
            problem = error.stderr.strip()
        print(f"{name}, Python {python}: {problem or f'{len(usual)} packages, {verdict}'}")
        failed |= bool(problem)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
