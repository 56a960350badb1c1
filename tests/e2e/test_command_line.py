"""The command line's promises: help, and one line with status 2 for whatever is wrong."""

import re
import shlex
import socket
import socketserver
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

import msgpack
import pytest

from dog_net.protocol.messages import PROTOCOL
from dog_net.protocol.release_version import VERSION
from dog_net.protocol.tls import Certificate
from dog_tui.cli import main
from dog_tui.cli.parser import COMMANDS, parse
from tests.e2e.programs import DOG_TUI, PRIVATE, QUICK

ROOT = Path(__file__).parents[2]
HEADLESS = ["host", "--headless", *PRIVATE]
POSIX_ONLY = ["fcntl", "grp", "pty", "pwd", "resource", "termios", "tty"]


@pytest.fixture
def refusal(capsys):
    def call(*arguments) -> str:
        capsys.readouterr()
        assert main([*map(str, arguments)]) == 2
        out, err = capsys.readouterr()
        assert out == ""
        [line] = err.splitlines()
        assert line.startswith("dog-tui: ") and line.isprintable()
        return line

    return call


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("hots", "did you mean host?"),
        ("solo --bots 2", "--bots 2; see `dog-tui solo --help`"),
        ("--name solo --seed 1 solo", "--seed belongs after the command"),
        ("solo --lev pup", "--lev"),
        ("solo --level fox", "'fox'"),
        ("solo --pace -1", "'-1' is not 0 to 30 seconds"),
        ("solo --pace nan", "'nan'"),
        ("solo --seed x", "--seed"),
        ("solo --players 7", "--players"),
        ("solo --players 5 --teams pairs", "pairs need 4 or 6"),
        ("solo --players 2 --with Mia --with Lea", "3 people"),
        ("host --headless --with Mia", "--with"),
        ("solo --rules swiss", "braendi"),
        ("solo --rule nope", "quick-start"),
        ("solo --lang fr", "'fr'"),
        ("solo --name ' '", "--name"),
        ("--theme neon solo", "no theme 'neon'. There are dark, light"),
        ("solo --resume", "no saved game"),
        ("solo --resume --lang de", "kein gespeichertes Spiel"),
        ("solo --resume 'a\n\x1b[2J'", "no saved game"),
        ("saves --delete 1", "no saved game"),
        ("solo --resume ~nouser/x", "no saved game"),
        ("saves --delete ~nouser", "no saved game"),
        pytest.param(f"solo --resume {'x' * 300}", "no saved game", id="long-save"),
        pytest.param(f"replay {'x' * 300}", "cannot be read", id="long-game"),
        pytest.param(f"replay {'1' * 5000}", "no finished game", id="long-number"),
        ("host --once", "--headless"),
        ("host --bots 4", "0 to 3"),
        ("host --port 70000", "'70000' is not a port"),
        ("join 127.0.0.1:x", "is no address"),
        ("join --watch --bot pup", "not allowed with"),
        ("rules cats", "'cats'"),
        ("replay", "no finished game"),
        ("review", "no finished game"),
        ("review --json nowhere.dog", "nowhere.dog cannot be read"),
        ("replay nowhere.dog", "nowhere.dog cannot be read"),
        ("replay .", "cannot be read"),
    ],
)
def test_a_wrong_call_gets_one_line_that_names_the_cause(refusal, arguments, cause):
    assert cause in refusal(*shlex.split(arguments))


@pytest.mark.parametrize("option", ["--port", "--ssh-port"])
def test_a_port_that_was_asked_for_and_is_taken_is_named(refusal, capsys, option):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert f"Port {port} is taken" in refusal(*HEADLESS, "--bots", 4, option, port)
    assert main(["saves"]) == 0 and capsys.readouterr().out == ""


def test_a_bad_list_of_keys_is_named_with_its_line(refusal, tmp_path):
    keys = tmp_path / "keys"
    assert f"{keys} cannot be used" in refusal(*HEADLESS, "--ssh-keys", keys)
    keys.write_text("# friends\n")
    assert "lists no key" in refusal(*HEADLESS, "--ssh-keys", keys)
    keys.write_text("# friends\n-----BEGIN OPENSSH PRIVATE KEY-----\n")
    assert f"{keys}, line 2" in refusal(*HEADLESS, "--ssh-keys", keys)


def test_an_unreachable_host_is_named_also_from_the_full_screen(refusal, machine):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        assert f"{address}: No table answers" in refusal("join", address)
        screen = machine().terminal("join", address)
        assert screen.finish() == 2
    assert screen.is_restored()
    assert b"No table answers" in screen.output.rpartition(b"\x1b[?1049l")[2]


@pytest.mark.parametrize(
    ("protocol", "advice"), [(99, "you need to upgrade"), (0, "the host needs to upgrade")]
)
def test_another_version_is_named_with_who_should_upgrade(refusal, protocol, advice):
    greeting = {"type": "greeting", "protocol": protocol, "oldest": protocol, "version": "7.7"}
    body = msgpack.packb(greeting)
    tls = Certificate.generate().server_context()

    def greet(connection, *_):
        """A newer host speaks TLS. An older one greets every caller in the clear."""
        if protocol > PROTOCOL:
            connection = tls.wrap_socket(connection, server_side=True)
        with connection, suppress(ConnectionError):
            connection.sendall(len(body).to_bytes(4, "big") + body)
            while connection.recv(4096):  # Closing with bytes unread would send a reset.
                pass

    with socketserver.TCPServer(("127.0.0.1", 0), greet) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            line = refusal("join", f"127.0.0.1:{server.server_address[1]}")
        finally:
            server.shutdown()
    assert advice in line and "7.7" in line and VERSION in line


def test_a_full_table_says_so(refusal, machine):
    guests = machine("guests")
    host, address = machine().headless()
    for name in "ABCD":
        guests.start("join", address, "--name", name)
    host.expect("^Round 1")
    assert "The table is full" in refusal("join", address)


def test_finished_games_are_listed_replayed_and_checked(refusal, capsys, tmp_path):
    assert main([*HEADLESS, "--once", "--bots", "4", *QUICK, "--lang", "de"]) == 0
    winners = capsys.readouterr().out.splitlines()[-1]
    assert winners.startswith("Winners: ")
    assert main(["replay", "--list"]) == 0
    path = Path(capsys.readouterr().out.split()[-1])
    for which in ([], ["1"], [str(path)]):
        assert main(["replay", *which]) == 0
        assert capsys.readouterr().out.splitlines()[-1] == winners
    assert "no finished game 2" in refusal("replay", 2)

    lines, forged = path.read_text().splitlines(), tmp_path / "forged.dog"
    forged.write_text("\n".join([*lines[:30], lines[29], *lines[30:]]))
    assert f"{forged}, line 31: this move is illegal" in refusal("replay", forged)
    forged.write_text("Dear diary")
    assert "not the file of a Dog game" in refusal("replay", forged)


def test_a_chosen_save_is_resumed_and_a_damaged_one_named_and_left_alone(machine):
    ueli = machine()
    for name in ("First", "Second"):
        ueli.run("solo", *QUICK, "--name", name)
    latest, older = ueli.run("saves").stdout.splitlines()
    assert "Second" in latest and "First" in older
    assert "solo --resume" in ueli.run(*HEADLESS, "--resume", 1).stderr
    assert "First" in ueli.run("solo", "--resume", 2, stdin="who\n").stdout

    assert ueli.run("saves", "--delete", latest.split()[3]).returncode == 0
    [save] = [
        path for path in ueli.files() if older.split()[3] in path.name and path.stat().st_size
    ]
    save.write_bytes(b"rubbish\n" + save.read_bytes())
    before = save.read_bytes()
    refused = ueli.run("solo", "--resume")
    assert refused.returncode == 2 and str(save) in refused.stderr
    assert save.read_bytes() == before


def test_a_home_that_cannot_be_written_warns_and_plays_on(machine, tmp_path):
    (tmp_path / "file").touch()
    game = machine().run("solo", *QUICK, stdin="settings bell off\n", HOME=f"{tmp_path}/file/home")
    assert (game.returncode, game.stderr) == (0, "")
    assert "cannot save" in game.stdout and "not saved" in game.stdout and "You hold" in game.stdout


def test_a_broken_settings_file_is_reported_and_the_locale_sets_the_language(machine):
    ueli = machine()
    settings = ueli.home / ".config/dog-tui/settings.toml"
    settings.parent.mkdir(parents=True)
    settings.write_text("name = Ueli")
    game = ueli.run("solo", *QUICK, LANG="de_CH.UTF-8")
    assert str(settings) in game.stdout and "Runde 1" in game.stdout
    settings.write_text('theme = "neon"')
    game = ueli.run("solo", *QUICK)
    assert "no theme 'neon'" in game.stdout and "Round 1" in game.stdout


def test_a_broken_theme_is_reported_line_by_line_too(machine):
    ueli = machine()
    theme = ueli.home / ".config/dog-tui/themes/bad.toml"
    theme.parent.mkdir(parents=True)
    theme.write_text("[seats")
    game = ueli.run("solo", *QUICK, "--theme", "bad")
    assert str(theme) in game.stdout and "Round 1" in game.stdout


def test_an_option_may_stand_between_the_words_of_a_question(capsys):
    assert main(["moves", "60/h/h/h", "--json", "0", "6"]) == 0
    assert "b2/h/h/h" in capsys.readouterr().out


@pytest.mark.parametrize(("flags", "encoding"), [(["--ascii"], "utf-8"), ([], "ascii")])
def test_the_rules_spell_umlauts_out_in_ascii(machine, flags, encoding):
    for topic in ([], ["König"]):
        told = machine().run("rules", *topic, "--lang", "de", *flags, PYTHONIOENCODING=encoding)
        assert told.stdout.isascii() and "Koenig" in told.stdout


def test_a_closed_pipe_ends_quietly(machine):
    command = shlex.join([*DOG_TUI, *HEADLESS, "--bots", "4", *QUICK])
    shell = machine().start("-c", f"{command} | head -n 1", program=["sh"])
    assert shell.finish() == 0
    assert len(shell.text.splitlines()) == 1


def test_help_version_and_plain_play_need_none_of_the_heavy_libraries():
    script = f"""
import sys
from contextlib import suppress
from dog_tui.cli import main
for call in [["--version"], ["--help"], *([name, "--help"] for name in {list(COMMANDS)}), ["solo"]]:
    with suppress(SystemExit):
        assert main(call) == 0
print([name for name in ("textual", "zeroconf", "asyncssh", "tomlkit") if name in sys.modules])
"""
    printed = subprocess.check_output([sys.executable, "-c", script], input="", text=True)
    assert printed.startswith(f"dog-tui {VERSION}\n") and printed.endswith("\n[]\n")
    assert printed.count("usage: dog-tui") == len(COMMANDS) + 1


def test_without_posix_modules_everything_but_ssh_runs_and_ssh_says_so():
    """Libraries are imported first, since each chooses its own code for Windows."""
    script = f"""
import ctypes, pkgutil, signal, subprocess, sys, os
from unittest import mock
import aiohttp.web, asyncio, filelock, getpass, ifaddr, platformdirs, tempfile
import textual.app, zeroconf.asyncio
sys.modules.update(dict.fromkeys({POSIX_ONLY}))
del signal.SIGHUP, os.nice, os.ttyname, os.openpty
sys.platform = "win32"
ctypes.windll = sys.modules["msvcrt"] = mock.Mock()
ctypes.WINFUNCTYPE, signal.SIGBREAK = ctypes.CFUNCTYPE, signal.SIGUSR1
subprocess.CREATE_NO_WINDOW = subprocess.BELOW_NORMAL_PRIORITY_CLASS = 0
for package in ("dog_engine", "dog_net", "dog_themes", "dog_tui"):
    for module in pkgutil.walk_packages(__import__(package).__path__, package + "."):
        for_ssh = module.name.startswith(("dog_net.ssh.", "dog_tui.flows.ssh", "dog_tui.cli.ssh"))
        if not for_ssh and not module.name.endswith(("posix_driver", "windows_driver")):
            __import__(module.name)
from dog_tui.cli import main
assert main({[*HEADLESS, "--once", "--bots", "4", *QUICK]}) == 0
assert main({["solo", *QUICK]}) == 0
sys.exit(main({[*HEADLESS, "--ssh"]}))
"""
    done = subprocess.run([sys.executable, "-c", script], input="", capture_output=True, text=True)
    assert done.returncode == 2, done.stderr
    assert "unavailable on Windows" in done.stderr and "Winners: " in done.stdout


def test_every_option_is_documented(capsys):
    manual = (ROOT / "docs" / "commands.md").read_text()
    for command in COMMANDS:
        with pytest.raises(SystemExit):
            parse([command, "--help"])
    options = set(re.findall(r"--[a-z-]+", capsys.readouterr().out))
    assert options - set(re.findall(r"--[a-z-]+", manual)) == set()


@pytest.mark.parametrize("page", ["commands", "hosting"])
def test_every_command_in_the_manual_is_understood(page):
    text = (ROOT / "docs" / f"{page}.md").read_text()
    calls = re.findall(r"(?<![/\\])dog-tui ([a-z][a-z0-9 .:-]*)(?:`|$)", text, re.M)
    assert len(calls) > 5
    for call in calls:
        command, *options = call.split()
        assert parse([command, *options]).command == command if options else command in COMMANDS


def test_the_readme_names_real_commands_and_no_page_has_a_dead_link():
    commands = re.findall(r"^scripts/play (\w+)", (ROOT / "README.md").read_text(), re.M)
    assert len(commands) >= 4 and set(commands) <= set(COMMANDS)
    for page in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]:
        for target in re.findall(r"\]\(([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
