"""What is taken for a table's address."""

import pytest

from dog_net.protocol.addresses import Address, parse_address


def test_addresses_as_people_type_them():
    assert parse_address(" kitchen.local ") == Address("kitchen.local", 7364)
    assert [str(parse_address(text)) for text in ("10.0.0.2:80", "[::1]:9")] == [
        "10.0.0.2:80",
        "[::1]:9",
    ]
    for text in ("", ":80", "a:", "a:0", "a:65536", "a:b", "a b", "http://a/"):
        with pytest.raises(ValueError, match="HOST"):
            parse_address(text)
