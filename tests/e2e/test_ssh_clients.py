"""Dropbear and PuTTY get a seat as OpenSSH does, and a key's options hold for real clients."""

import subprocess

import pytest

from tests.e2e.openssh import SshTable, make_key
from tests.e2e.programs import HAND, PRIVATE, Terminal
from tests.requirements import require_program


def dropbear(table, key=None, **rest):
    command = [require_program("dbclient"), "-y", "-y", "-p", table.port, "-l", "Mia"]
    if key:
        convert = [require_program("dropbearconvert"), "openssh", "dropbear", key, f"{key}.db"]
        subprocess.run(convert, check=True, capture_output=True)
        command += ["-T", "-i", f"{key}.db"]
    return table.run(*command, "127.0.0.1", DROPBEAR_PASSWORD="" if key else table.password, **rest)


def plink(table, key=None, **rest):
    command = [require_program("plink"), "-batch", "-noagent", "-hostkey", table.fingerprint]
    if key:
        subprocess.run([require_program("puttygen"), key, "-o", f"{key}.ppk"], check=True)
    command += ["-T", "-i", f"{key}.ppk"] if key else ["-pw", table.password]
    return table.run(*command, "-P", table.port, "-l", "Mia", "127.0.0.1", **rest)


@pytest.fixture
def key(tmp_path):
    require_program("ssh-keygen")
    return make_key(tmp_path / "key")


def listing(tmp_path, *lines):
    """A file of keys, each with its options."""
    path = tmp_path / "friends"
    text = "".join(f"{options} {key.with_suffix('.pub').read_text()}" for options, key in lines)
    path.write_text(text)
    return path


@pytest.mark.parametrize("client", [dropbear, plink])
def test_a_seat_on_the_full_screen_by_password_and_line_by_line_by_key(machine, key, client):
    table = SshTable(machine(), machine("guests"), "--bots", 3, "--ssh-keys", f"{key}.pub")
    guest = client(table, kind=Terminal)
    guest.expect("Which card do you give")
    guest.say("say grüezi")
    table.host.expect("Mia.*grüezi")
    guest.kill()
    table.host.expect("Mia.*quiet")
    client(table, key).expect(HAND)


def test_an_expired_key_stays_out_and_a_restricted_one_gets_no_terminal(machine, key, tmp_path):
    expired = make_key(tmp_path / "expired")
    keys = listing(tmp_path, ('expiry-time="20200101"', expired), ('restrict,from="127.*"', key))
    table = SshTable(machine(), machine("guests"), "--bots", 3, "--ssh-keys", keys)
    late = table.ssh("Eve", key=expired)
    assert late.finish() == 255 and "Permission denied" in late.text
    guest = table.terminal("Mia", key=key)
    guest.expect(HAND)
    assert b"PTY allocation request failed" in guest.output


@pytest.mark.parametrize("option", ['command="true"', 'from="example.com"'])
def test_an_option_that_cannot_be_honoured_is_named(machine, key, tmp_path, option):
    keys = listing(tmp_path, ("", key), (option, key))
    refused = machine().run("host", "--headless", *PRIVATE, "--ssh-port", 0, "--ssh-keys", keys)
    assert refused.returncode == 2
    assert "line 2: " in refused.stderr and f"option {option.split('=')[0]}" in refused.stderr
