import math
from itertools import combinations
from pathlib import Path

import pytest

from dog_themes.theme import BUILT_IN, KEYS
from dog_tui.settings.model import Settings, SettingsStore
from dog_tui.settings.themes import load_themes
from dog_tui.tui.style.palette import SEAT_KEYS, Depth, Palette, contrast, luminance
from tests.dog_tui.tui.player import playing

SAMPLE = (Path(__file__).parent / "samples" / "theme-1.toml").read_text()
# Linear RGB as seen with each kind of cone missing (Machado, Oliveira and Fernandes, 2009).
EYES = {
    "typical": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protan": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deutan": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritan": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}
TO_XYZ = ((0.434, 0.376, 0.190), (0.213, 0.715, 0.072), (0.018, 0.109, 0.873))


def lab(colour, eye):
    light = [part**2.2 for part in colour.get_truecolor().normalized]
    for matrix in (EYES[eye], TO_XYZ):
        light = [max(0, sum(a * b for a, b in zip(row, light, strict=True))) for row in matrix]
    x, y, z = (part ** (1 / 3) for part in light)
    return 116 * y, 500 * (x - y), 200 * (y - z)


@pytest.mark.parametrize("name", BUILT_IN)
@pytest.mark.parametrize("eye", EYES)
def test_colour_blind_players_can_tell_the_seats_apart(name, eye):
    colours = load_themes(None).get(name).colours
    seats = [lab(colours[key], eye) for key in SEAT_KEYS]
    assert min(math.dist(*two) for two in combinations(seats, 2)) > 18


@pytest.mark.parametrize("name", BUILT_IN)
def test_text_stands_out_from_its_background(name):
    colours = load_themes(None).get(name).colours
    for key in ("text", "faint", "accent", "warning", "catch", "preview", *KEYS["story"]):
        low, high = sorted(
            luminance(colours[each].get_truecolor()) + 0.05 for each in (key, "background")
        )
        assert high / low >= 4.5, key


@pytest.mark.parametrize(
    "saved",
    [
        SAMPLE.encode(),
        SAMPLE.encode("utf-8-sig"),
        SAMPLE.encode("utf-16"),
        SAMPLE.replace("\n", "\r\n").encode(),
        SAMPLE.upper().encode(),
    ],
)
def test_a_theme_loads_however_it_was_saved(tmp_path, saved):
    (tmp_path / "Mine.TOML").write_bytes(saved)
    found = load_themes(tmp_path)
    assert found.problems == []
    assert found.get("mine").colours["background"].name == "#fdf6e3"
    assert found.get("mine").colours["text"] == found.get("light").colours["text"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[table", "line 1"),
        ("[table]\ntext = 'blurple'", "blurple"),
        ("[table]\ntxet = 'red'", "txet"),
        ("[seats]\nfirst_pair = 'red'", "two colours"),
        ("version = 2", "upgrade"),
        ("extends = 'nothing'", "extends"),
    ],
)
async def test_a_broken_theme_is_named_and_the_game_starts_anyway(tmp_path, text, cause):
    (tmp_path / "mine.toml").write_text(text + "\n")
    store = SettingsStore(Settings(theme="mine"), theme_folder=tmp_path)
    async with playing(store=store, size=(200, 40)) as player:
        (problem,) = player.screen.problems
        assert "mine.toml" in problem and cause in problem
        assert "A theme was skipped" in player.text and "Play alone" in player.text
    assert (tmp_path / "mine.toml").read_text() == text + "\n"


@pytest.mark.parametrize(
    "text",
    [
        SAMPLE,
        "[table]\nbackground = '#fdf6e3'\ntext = 'black'\nfaint = '#586e75'",
        "extends = 'light'\n[table]\nbackground = '#002b36'\ntext = 'white'\nfaint = '#93a1a1'",
        "[board]\ntrack = '#00005f'",
    ],
)
@pytest.mark.parametrize("depth", [Depth.TRUE, Depth.INDEXED])
def test_a_theme_from_before_the_wooden_board_is_readable_on_it(tmp_path, text, depth):
    (tmp_path / "mine.toml").write_text(text)
    rgb = Palette(load_themes(tmp_path).get("mine"), depth).rgb
    pairs = [("text", surface) for surface in ("background", "track", "felt")]
    pairs += [(f"{key}.text", "felt") for key in SEAT_KEYS]
    for colour, surface in [*pairs, ("engraving", "wood"), ("engraving", "plaque")]:
        assert contrast(rgb(colour), rgb(surface)) >= 4.4, (colour, surface)
    assert contrast(rgb("hole"), rgb("lane")) >= 1.8


def test_the_manual_shows_the_sample_and_every_key():
    manual = (Path(__file__).parents[2] / "docs" / "settings.md").read_text()
    assert f"```toml\n{SAMPLE}```" in manual
    assert all(f"`{key}`" in manual for keys in KEYS.values() for key in keys)
