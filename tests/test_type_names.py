"""A type's name means one thing throughout the source."""

import re
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_no_two_public_types_share_a_name():
    names = Counter(
        name
        for folder in ("dog_tui", "engine", "net", "themes")
        for path in (ROOT / folder).rglob("*.py")
        for name in re.findall(r"^class ([A-Z]\w*)", path.read_text("utf-8"), re.MULTILINE)
    )
    assert names["Rules"] == 1
    assert [name for name, count in names.items() if count > 1] == []
