from dog_net.host.persistence import GameStore
from dog_net.protocol.requests import Begin, Rematch
from dog_net.storage.finished_games import list_games
from dog_net.table import TableOutput
from dog_net.table.save_format import Hosted
from tests.net.memory_host import HOST, MemoryHost


def test_every_game_that_the_disk_refused_is_kept_once_it_works_again(tmp_path):
    host, archive = MemoryHost(), tmp_path / "games"
    ueli, store = host.join("Ueli", HOST), GameStore(None, archive, Hosted())
    archive.touch()
    for request in (Begin(), Rematch()):
        ueli.send(request)
        host.skip_to_the_end()
        store.write([TableOutput(host.records, [], host.results[-1])])
    assert store.behind
    archive.unlink()
    store.write([])
    assert not store.behind and len(list_games(archive)[0]) == 2
