"""Which of a machine's addresses is shown first, with adapters as each system names them."""

import ifaddr
import pytest

from dog_net.protocol import adapters
from dog_net.protocol.adapters import list_adapters, nearest_first, own_addresses

WIFI = ("Intel(R) Wi-Fi 6 AX201 160MHz", "192.168.1.20", 24)


@pytest.fixture
def machine_with(monkeypatch):
    """The first adapter has the default route."""

    def install(*rows):
        listed = [
            ifaddr.Adapter(name, name, [ifaddr.IP(ip, bits, name)]) for name, ip, bits in rows
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: listed)
        monkeypatch.setattr(adapters, "_routed_address", lambda: rows[0][1])

    return install


@pytest.mark.parametrize(
    "name",
    [
        "WireGuard Tunnel",
        "Wintun Userspace Tunnel",
        "TAP-Windows Adapter V9",
        "Hyper-V Virtual Ethernet Adapter",
        "Cisco AnyConnect Secure Mobility Client",
        "PANGP Virtual Ethernet Adapter",
        "ZeroTier One",
        "nordlynx",
        "utun4",
        "bridge100",
        "wg0",
        "docker0",
    ],
)
def test_a_vpn_or_container_comes_last_even_with_the_default_route(machine_with, name):
    machine_with((name, "10.8.0.2", 24), WIFI)
    assert own_addresses() == ["192.168.1.20", "10.8.0.2"]
    assert nearest_first(["10.8.0.3", "192.168.1.7"], list_adapters())[0] == "192.168.1.7"


def test_an_unknown_tunnel_is_told_by_its_network_of_one(machine_with):
    machine_with(("office", "10.8.0.2", 32), WIFI)
    assert own_addresses()[0] == "192.168.1.20"


def test_among_real_adapters_the_routed_one_comes_first_and_an_unplugged_one_last(machine_with):
    machine_with(("en7", "10.0.0.5", 8), ("en1", "169.254.3.4", 16), WIFI, ("lo0", "127.0.0.1", 8))
    assert own_addresses() == ["10.0.0.5", "192.168.1.20", "169.254.3.4"]


@pytest.mark.parametrize(
    ("address", "bits"), [("10.0.0.5", 255), ("10.0.0.5", -1), ("0.0.0.0", 8), ("", 24)]
)
def test_an_adapter_that_makes_no_sense_is_passed_over(machine_with, address, bits):
    machine_with(("Odd", address, bits), WIFI)
    assert own_addresses() == ["192.168.1.20"]


def test_a_system_that_will_not_list_its_adapters_has_none(monkeypatch, caplog):
    def refuse():
        raise OSError("no adapters today")

    monkeypatch.setattr(ifaddr, "get_adapters", refuse)
    assert own_addresses() == own_addresses() == []
    assert caplog.text.count("no adapters today") == 1
