"""A language is a folder of catalogues, and needs nothing else."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import dog_tui
from tests.waiting import PATIENCE

FRENCH = {
    "vocabulary": ("[language]\n", '[language]\nfr = "français, french"\n'),
    "session": ('language = "Language: ', 'language = "Langue: '),
    "verbs": ('words = "inventory, ', 'words = "cartes, '),
    "basics": ('K = "King"', 'K = "Roi"'),
}
LINES = """
cartes
rules king
is asta safe
où sont mes chiens
language klingon
language deutsch
Sprache français
auto
"""


def test_a_folder_of_catalogues_is_a_language(tmp_path):
    ignored = shutil.ignore_patterns("tui")  # Line mode is enough.
    package = shutil.copytree(Path(dog_tui.__file__).parent, tmp_path / "dog_tui", ignore=ignored)
    french = shutil.copytree(package / "language/locales/en", package / "language/locales/fr")
    for name, (old, new) in FRENCH.items():
        text = (french / f"{name}.toml").read_text("utf-8")
        assert old in text
        (french / f"{name}.toml").write_text(text.replace(old, new, 1), "utf-8")

    game = subprocess.run(
        [sys.executable, "-m", "dog_tui", "solo", "--pace", "0", "--level", "pup", "--seed", "1"],
        input=LINES,
        cwd=tmp_path,
        env=os.environ | {"LC_MESSAGES": "fr_CH.UTF-8", "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE,
    )

    assert (game.returncode, game.stderr) == (0, "")
    answers = dict(said.split("\n", 1) for said in game.stdout.split("\n> ")[1:])
    assert "Roi" in answers["cartes"]
    assert "language en, language de or language fr" in answers["language klingon"]
    assert "Sprache: de" in answers["language deutsch"]
    assert "Langue: fr" in answers["Sprache français"]
    assert "auto" in answers
