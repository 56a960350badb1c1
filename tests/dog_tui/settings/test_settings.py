import tomllib
from contextlib import suppress

import pytest

from dog_tui.settings.file import open_settings, system_language
from dog_tui.settings.model import Settings, SettingsStore
from tests.requirements import missing

SAMPLE_1 = """\
version = 1
name = "Zoë"  # With the dots.
theme = "light"
language = "de"
pace = 0.5
animation = false
bell = false
ascii = true
tutorial_offered = true
"""
ZOES = Settings(
    "Zoë", "light", "de", 0.5, animation=False, bell=False, ascii=True, tutorial_offered=True
)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "settings.toml"


def test_a_first_launch_has_defaults_and_writes_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("LOGNAME", "ueli")
    store = open_settings(tmp_path / "new")
    assert store.settings == Settings(name="Ueli")
    assert store.problems == ()
    assert not (tmp_path / "new").exists()


def test_a_change_is_remembered(tmp_path):
    assert open_settings(tmp_path / "new").change(name='小明 "M"', pace=0.0) is None
    again = open_settings(tmp_path / "new").settings
    assert (again.name, again.pace) == ('小明 "M"', 0.0)


def test_a_flag_wins_and_is_not_saved(file):
    file.write_text('theme = "light"\n')
    store = open_settings(file.parent, theme="phosphor")
    store.change(bell=False)
    assert store.settings.theme == "phosphor"
    assert tomllib.loads(file.read_text()) == {"theme": "light", "version": 1, "bell": False}


@pytest.mark.parametrize(
    "data",
    [
        SAMPLE_1.encode(),
        SAMPLE_1.encode("utf-8-sig"),
        SAMPLE_1.encode("utf-16"),
        SAMPLE_1.encode("cp1252"),
        SAMPLE_1.replace("\n", "\r\n").encode(),
        SAMPLE_1.replace("theme", "Theme").replace("light", "LIGHT").encode(),
        SAMPLE_1.replace('"de"', '"de_CH"').replace("0.5", '"0,5"').encode(),
        SAMPLE_1.replace("false", '"Off"').replace("true", "1").encode(),
        SAMPLE_1.replace("false", "False").replace("true", "TRUE").encode(),
    ],
    ids=["plain", "bom", "utf-16", "cp1252", "crlf", "case", "locale", "switches", "capitals"],
)
def test_a_file_as_people_save_it_is_read_and_can_be_changed(file, data):
    file.write_bytes(data)
    store = open_settings(file.parent)
    assert (store.settings, store.problems) == (ZOES, ())
    assert store.change(theme="dark") is None
    again = open_settings(file.parent)
    assert (again.settings, again.problems) == (store.settings, ())
    assert "# With the dots." in file.read_text("utf-8")


def test_what_a_later_release_wrote_is_kept(file):
    file.write_text("sound = 3\n[keys]\nquit = 'x'\n")
    store = open_settings(file.parent)
    store.change(bell=False)
    assert store.problems == ()
    assert tomllib.loads(file.read_text()) == {
        "sound": 3,
        "version": 1,
        "bell": False,
        "keys": {"quit": "x"},
    }


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('name = "Mia\n', "line 1"),
        ('pace = "slow"\n', "pace takes seconds from 0 to 30, not 'slow'"),
        ("pace = nan\n", "pace takes seconds"),
        ("bell = [1]\n", "bell takes true or false"),
        ('language = "fr"\n', "language takes"),
        ("version = 2\n", "version 2"),
        pytest.param(f"pace = {'9' * 4400}", "too many digits", id="long"),
        pytest.param(f"pace = 0x{'f' * 4400}", "too many digits", id="long-hex"),
        pytest.param("a." * 20_000 + "a = 1", "line 1 has more than 200 dots", id="dotted"),
        pytest.param("# Woof\n" * 20_000, "larger than 128 KB", id="large"),
    ],
)
def test_a_broken_file_is_named_with_its_cause_and_left_alone(file, text, cause):
    file.write_text(text)
    store = open_settings(file.parent)
    [problem] = store.problems
    assert str(file) in problem and cause in problem
    assert cause in store.change(theme="light")
    assert store.settings.theme == "light"
    assert file.read_text() == text


def test_one_bad_value_spoils_no_other(file):
    file.write_text('pace = -1\nname = "Mia"\n')
    settings = open_settings(file.parent).settings
    assert (settings.name, settings.pace) == ("Mia", Settings().pace)


@pytest.mark.parametrize(
    ("text", "hint"),
    [('them = "light"', "did you mean theme?"), ('[settings]\ntheme = "light"', "top of the file")],
)
def test_a_setting_that_would_have_no_effect_is_pointed_out(file, text, hint):
    file.write_text(text)
    [problem] = open_settings(file.parent).problems
    assert hint in problem


def test_a_file_that_breaks_while_the_game_runs_is_left_alone(file):
    store = open_settings(file.parent)
    file.write_text("half an ed")
    assert str(file) in store.change(bell=False)
    assert file.read_text() == "half an ed"


def test_a_folder_that_cannot_be_made_is_reported(file):
    file.touch()
    store = open_settings(file / "inside")
    assert store.problems == ()
    assert "not saved" in store.change(bell=False)


def test_a_linked_file_stays_a_link(file, tmp_path):
    (tmp_path / "dotfile").touch()
    with suppress(OSError):  # Windows lets only some accounts make them.
        file.symlink_to(tmp_path / "dotfile")
    if not file.is_symlink():
        missing("symbolic links")
    open_settings(file.parent).change(bell=False)
    assert file.is_symlink() and "bell = false" in (tmp_path / "dotfile").read_text()


def test_a_guests_settings_stay_in_memory(empty_home):
    store = SettingsStore()
    assert store.change(theme="light") is None
    assert store.settings.theme == "light"
    assert list(empty_home.iterdir()) == []


@pytest.mark.parametrize(
    ("environment", "fallback", "language"),
    [
        ({"LANG": "de_CH.UTF-8"}, "", "de"),
        ({"LANG": "gsw_CH"}, "", "de"),
        ({"LANG": "de_CH.UTF-8", "LC_ALL": "en_GB.UTF-8"}, "", "en"),
        ({"LANG": "en_US", "LC_MESSAGES": "de_DE", "LC_ALL": ""}, "", "de"),
        ({"LANG": "fr_CH.UTF-8"}, "de", "en"),
        ({}, "German_Switzerland", "de"),
        ({}, "", "en"),
    ],
)
def test_the_language_follows_the_locale(environment, fallback, language):
    assert system_language(environment, fallback) == language


@pytest.mark.parametrize("mode", [0o600, 0o640])
def test_saving_keeps_the_files_mode(tmp_path, mode):
    path = tmp_path / "settings.toml"
    path.touch()
    path.chmod(mode)
    before = path.stat().st_mode
    assert open_settings(tmp_path).change(bell=False) is None
    assert path.stat().st_mode == before


def test_a_file_with_no_last_newline_is_still_toml_after_a_change(file):
    file.write_text('name = "Mia"')
    open_settings(file.parent).change(bell=False)
    assert tomllib.loads(file.read_text()) == {"name": "Mia", "version": 1, "bell": False}
