"""Real processes on separate machines: network namespaces on a switch that leads nowhere else."""

import subprocess

from tests.e2e.programs import HAND, QUICK, until


def test_four_machines_play_a_game_and_nobody_types_an_address(lan):
    host_machine, *others = lan(4)
    host, _ = host_machine.headless("--once", "--bots", 1, "--name", "Jr.")
    listing = until(lambda: others[0].run("list").stdout)  # It listens only for a moment.
    assert listing.startswith("10.77.0.1:7364 ") and "Jr.'s table" in listing

    guests = [other.start("join", "--bot", "pup") for other in others]
    assert [program.finish() for program in (host, *guests)] == [0] * 4
    [last_line] = {program.text.splitlines()[-1] for program in (host, *guests)}
    assert last_line.startswith("Winners: ")
    assert others[0].run("replay").stdout.splitlines()[-1] == last_line


def test_a_cut_link_is_noticed_and_mended_although_the_hosts_address_changes(lan):
    host_machine, laptop = lan(2)
    host, _ = host_machine.headless("--bots", 3)
    guest = laptop.start("join", "--name", "Mia")
    hand = guest.expect(HAND)[1]

    laptop.ip("link set lan0 down")
    host.expect("Mia's line has gone quiet")
    guest.expect("connection is lost")

    host_machine.ip("addr flush dev lan0", "addr add 10.77.0.77/24 dev lan0")
    laptop.ip("link set lan0 up")
    guest.expect("connected again")
    host.expect("Mia is back")
    guest.say("inventory")
    assert guest.expect(HAND)[1] == hand


def test_with_multicast_blocked_the_address_that_the_host_shows_works(lan, network):
    host_machine, laptop = lan(2)
    for port in ("port1", "port2"):
        flooding = ["link", "set", port, "type", "bridge_slave", "mcast_flood", "off"]
        subprocess.run(["ip", "-n", f"lan-{network}-sw", *flooding], check=True)
    _, address = host_machine.headless("--bots", 3)
    searching = laptop.run("join")
    assert searching.returncode == 2 and "dog-tui join HOST:PORT" in searching.stderr
    laptop.start("join", address).expect(HAND)


def test_with_no_network_at_all_solo_and_hosting_start(lan):
    [island] = lan(1)
    island.ip("link del lan0", "link set lo down")
    for command in ("solo", "host"):
        game = island.run(command, *QUICK, stdin="start\n")
        assert (game.returncode, game.stderr) == (0, "")
        assert "You hold" in game.stdout
    refused = island.run("host", "--bind", "10.77.0.1")
    assert refused.returncode == 2 and "no address of this machine" in refused.stderr


def test_two_tables_on_a_machine_with_a_bridge_and_a_vpn_are_both_reached(lan):
    host_machine, laptop = lan(2)
    host_machine.ip(
        "link add docker0 type veth peer name tun0",
        "addr add 172.17.0.1/16 dev docker0",
        "addr add 10.8.0.2/24 dev tun0",
        "link set docker0 up",
        "link set tun0 up",
        "route replace default dev tun0",
    )
    first, usual = host_machine.headless("--name", "Ana")
    second, other = host_machine.headless("--name", "Ben")
    assert usual == "10.77.0.1:7364" != other and other.startswith("10.77.0.1:")

    guest = laptop.start("join", "--name", "Mia")
    guest.say(guest.expect(r"(\d)\W+Ben's table")[1])
    second.expect("Mia sits down")
    laptop.start("join", usual, "--name", "Lea")
    first.expect("Lea sits down")
