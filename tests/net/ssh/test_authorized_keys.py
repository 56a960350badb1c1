"""Every option of a listed key is honoured, or its line is refused by name."""

import sys
from datetime import UTC, datetime

import pytest

if sys.platform == "win32":
    pytest.skip("needs a POSIX host", allow_module_level=True)

import asyncssh

from dog_net.ssh import KeyFileError, KeyProblem
from dog_net.ssh.authorized_keys import read_listed_keys

KEY = asyncssh.generate_private_key("ssh-ed25519").convert_to_public()
LINE = KEY.export_public_key().decode().strip()
NOW = datetime(2030, 6, 15, 12, 0, tzinfo=UTC).timestamp()


@pytest.fixture
def read(tmp_path):
    def read_line(options):
        (tmp_path / "keys").write_text(f"# Friends\n{options} {LINE} a comment\n")
        return read_listed_keys(tmp_path / "keys")[0]

    return read_line


@pytest.mark.parametrize(
    ("options", "address", "admitted"),
    [
        ('expiry-time="20200101"', "10.0.0.7", False),
        ('EXPIRY-TIME="20200101"', "10.0.0.7", False),
        ('expiry-time="20310101"', "10.0.0.7", True),
        ('expiry-time="203006151159Z"', "10.0.0.7", False),
        ('expiry-time="20300615120001Z"', "10.0.0.7", True),
        ('expiry-time="20200101",expiry-time="20400101"', "10.0.0.7", False),
        ('From="10.0.0.*"', "10.0.1.7", False),
        ('from="10.0.0.?"', "10.0.0.7", True),
        ('from="10.0.0.7"', "::ffff:10.0.0.7", True),
        ('from="*,!10.0.0.0/24"', "::ffff:10.0.0.7", False),
        ('from="!10.0.0.8"', "10.0.0.7", False),
        ('from="10.0.0.0/8",from="10.1.*"', "10.0.0.7", False),
        ('from="FE80::/10"', "fe80::1%lan0", True),
        ('from="fe80::*"', "10.0.0.7", False),
        ('no-X11-forwarding,port-forwarding,permitopen="a b,\\"c:1",tunnel="0"', "10.0.0.7", True),
    ],
)
def test_who_gets_in(read, options, address, admitted):
    assert read(options).admits(KEY, address, NOW) is admitted


def test_another_key_does_not_get_in(read):
    other = asyncssh.generate_private_key("ssh-ed25519").convert_to_public()
    assert not read("").admits(other, "10.0.0.7", NOW)


@pytest.mark.parametrize(
    ("options", "allowed"),
    [("", True), ("No-Pty", False), ("restrict,user-rc", False), ("restrict,pty", True)],
)
def test_who_gets_a_terminal(read, options, allowed):
    assert read(options).allows_terminal is allowed


@pytest.mark.parametrize(
    ("option", "problem"),
    [
        *[
            (option, KeyProblem.UNSUPPORTED_OPTION)
            for option in (
                'Command="echo no, pty"',
                'environment="A=b"',
                "cert-authority",
                'principals="mia"',
                "verify-required",
                "no-touch-required",
                "no-such-thing",
            )
        ],
        *[
            (option, KeyProblem.BAD_OPTION)
            for option in (
                'expiry-time="2020"',
                'expiry-time="20201301"',
                "expiry-time=20200101",
                "expiry-time",
                'from=""',
                'from="*,!*.example.com"',
                'from="10.0.0.7/8"',
                'no-pty="no"',
            )
        ],
    ],
)
def test_what_cannot_be_honoured_is_refused_by_name(read, option, problem):
    with pytest.raises(KeyFileError) as refused:
        read(f"no-user-rc,{option}")
    error = refused.value
    assert (error.problem, error.line, error.detail) == (problem, 2, option.partition("=")[0])


@pytest.mark.parametrize("options", ['from="10.0.0.7', "no-pty,", "no-pty restrict"])
def test_a_garbled_line_is_refused(read, options):
    with pytest.raises(KeyFileError) as refused:
        read(options)
    assert (refused.value.problem, refused.value.line) == (KeyProblem.NOT_PUBLIC, 2)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_keys_are_read_as_people_save_them_with_their_restrictions(tmp_path, encoding):
    (tmp_path / "keys").write_text(f'# Zoë\r\n\r\n from="10.0.0.*" {LINE} zoë\r\n', encoding)
    [listed] = read_listed_keys(tmp_path / "keys")
    assert listed.admits(KEY, "10.0.0.7", NOW)
    assert not listed.admits(KEY, "10.0.1.7", NOW)
