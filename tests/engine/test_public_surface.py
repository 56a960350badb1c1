import doctest
import re
from pathlib import Path

import dog_engine

PAGE = Path(__file__).parents[2] / "docs" / "developers" / "python.md"


def test_the_page_lists_exactly_the_public_names() -> None:
    listed = re.findall(r"^\| `(\w+)` \|", PAGE.read_text("utf-8"), re.MULTILINE)
    assert sorted(listed) == sorted(dog_engine.__all__)


def test_the_examples_run_as_shown() -> None:
    outcome = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert outcome.attempted and not outcome.failed
