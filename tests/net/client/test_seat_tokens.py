import stat
import sys

from dog_net.client import seat_tokens as tokens
from tests.net.memory_host import TABLE_ID


def test_clients_under_one_account_get_their_own_tokens_back(tmp_path, monkeypatch):
    def take(name, terminal):
        monkeypatch.setattr(tokens, "_terminal", lambda: terminal)
        token = tokens.take_token(tmp_path, TABLE_ID, name)
        token.save(token.stored)
        return token

    clients = [("Mia", "1"), ("Mia", "2"), ("Lea", "2")]
    first = [take(*client) for client in clients]
    secrets = [token.stored.token for token in first]
    for token in first:
        token.release(forget=False)
    assert take("Tim", "1").stored.token not in secrets
    again = [take(*client) for client in reversed(clients)]
    assert [token.stored.token for token in reversed(again)] == secrets and len(set(secrets)) == 3
    again[0].release(forget=True)
    assert take("Lea", "2").stored.token not in secrets
    if sys.platform != "win32":
        assert {stat.S_IMODE(path.stat().st_mode) for path in tmp_path.iterdir()} == {0o600}


def test_a_token_folder_that_cannot_be_written_stops_nobody(tmp_path):
    (tmp_path / "file").touch()
    token = tokens.take_token(tmp_path / "file" / "tokens", TABLE_ID, "Mia")
    token.save(token.stored)
    assert len(token.stored.token) == 32
