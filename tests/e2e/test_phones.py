"""A host on one machine and a real browser on another, on a network that leads nowhere else."""

import re
import signal
from contextlib import ExitStack

import pytest

from dog_engine.bots import Level
from dog_engine.game import stacked_deck
from dog_engine.notation import entry_text, parse_card
from dog_net.storage.journal import Journal
from dog_net.table.save_format import Hosted, Opened, SavedMove, SavedSeat, Seated
from tests.e2e import thumb
from tests.e2e.browsers import chromium, on_network, webkit
from tests.e2e.programs import QUICK, until

LINK = r"(https://10\.77\.0\.1:\d+/#\w+)\s"
SHORT_GAME = ("--players", 2, "--bots", 1, "--rule", "short-game")
SENSES = """
window.felt = [];
navigator.vibrate = () => felt.push("vibration");
const request = navigator.wakeLock.request.bind(navigator.wakeLock);
navigator.wakeLock.request = (kind) => (felt.push("wake lock"), request(kind));
"""


class Evening:
    def __init__(self, laptop, handset, cleanup):
        self.laptop, self.handset, self._cleanup = laptop, handset, cleanup

    def host(self, *arguments):
        host = self.laptop.start("host", "--no-announce", *QUICK, *arguments)
        return host, host.expect(LINK)[1]

    def phone(self, browser=chromium, **options):
        return self._cleanup.enter_context(browser(**options))

    def save_a_game(self, position, hand):
        """Of two, in which Vera, who has lost her phone's key, is to play."""
        hands = [[parse_card(card) for card in each.split()] for each in (hand, "2 3 5 6 8 9")]
        vera = SavedSeat("Vera", "V", Level.PUP, token="0" * 64, own_name="Vera", origin="web")
        journal = Journal(self.laptop.data / "saves" / f"{'a' * 16}.dogsave")
        journal.start_new()
        journal.add([Opened("a" * 16, "Test", 1, 2, (), 0, Level.PUP, position=position)])
        journal.add([SavedMove(entry_text(stacked_deck(0, [hands])))])
        journal.add([Seated((vera, SavedSeat("Robo", "R", Level.PUP)), 0.0), Hosted(7364)])
        journal.add([SavedMove("0 give 2"), SavedMove("1 give 2")])
        journal.flush()
        journal.release()


@pytest.fixture
def evening(lan, network):
    with ExitStack() as cleanup:
        laptop, handset = lan(2)
        cleanup.enter_context(on_network(f"lan-{network}-2"))
        # An IPv6 address settles seconds after its link, and Chromium then drops its requests.
        handset.ip("link set lan0 addrgenmode none", "address flush dev lan0 scope link")
        yield Evening(laptop, handset, cleanup)
    for log in laptop.home.rglob("*.log"):
        assert "Traceback" not in log.read_text()


def test_a_whole_game_by_taps_from_the_warning_to_the_result(evening):
    host, link = evening.host("--headless", "--web", *SHORT_GAME)
    phone = evening.phone(warns=True)
    phone.open(link, shows="#details-button")
    phone.press("#details-button")
    phone.press("#proceed-link")
    phone.expect("Your name")
    phone.run(SENSES)
    phone.fill("#name", "Vera")
    assert thumb.play_to_the_end(phone) > 20
    host.expect("^Winners: ")
    assert "stands in" not in host.text
    assert set(phone.run("return felt")) == {"vibration", "wake lock"}
    fetched = phone.run("return performance.getEntriesByType('resource').map((e) => e.name)")
    assert fetched and all(each.startswith(link.partition("#")[0]) for each in fetched)
    assert phone.browser.get_log("browser") == []
    phone.browser.refresh()  # No second warning, and no name is asked.
    phone.expect(thumb.OVER)


def test_a_whole_game_in_webkit(evening):
    host, link = evening.host("--headless", "--web", *SHORT_GAME)
    phone = evening.phone(webkit)
    phone.join(link, "Vera")
    assert thumb.play_to_the_end(phone) > 20
    host.expect("^Winners: ")


def test_half_a_seven_outlasts_a_reload_a_lost_link_and_another_tab(evening):
    evening.save_a_game("2,20/5", "2 4 7 J K W")
    host, link = evening.host("--headless", "--web", "--resume")
    phone, handset = evening.phone(), evening.handset
    phone.join(link, "Vera")
    thumb.choose_a_seven(phone)
    thumb.add_a_step(phone)
    thumb.expect_steps(phone, 1)

    phone.browser.refresh()
    thumb.expect_steps(phone, 1)

    handset.ip("link set lan0 down")
    thumb.add_a_step(phone)
    thumb.add_a_step(phone)
    phone.expect("out of reach")
    host.expect("Vera's line has gone quiet")
    handset.ip("link set lan0 up")
    host.expect("Vera is back")
    thumb.expect_steps(phone, 3)

    first = phone.browser.current_window_handle
    phone.browser.switch_to.new_window("tab")
    host.expect("Vera's line has gone quiet")
    phone.browser.close()
    phone.browser.switch_to.window(first)
    host.expect("Vera is back")
    thumb.add_a_step(phone)
    thumb.expect_steps(phone, 4)
    assert "knocks" not in host.text


def test_the_page_waits_for_a_host_that_quits_or_crashes_and_gets_its_seat_back(evening):
    host, link = evening.host("--headless", "--web", "--bots", 3)
    phone = evening.phone()
    phone.join(link, "Vera")
    for ending, notice in ((signal.SIGTERM, "has saved"), (signal.SIGKILL, "out of reach")):
        phone.expect(thumb.MY_MOVE)
        host.process.send_signal(ending)
        phone.expect(notice)
        until(lambda: not evening.laptop.processes())
        host, again = evening.host("--headless", "--resume")
        assert again == link
        host.expect("Vera is back")
    phone.expect(thumb.MY_MOVE)


def test_text_stays_text_in_the_phones_language_and_a_removed_guest_stays_out(evening):
    name, line = "<img src=x>[/b]", "<script>alert(1)</script> [@click=app.quit]x[/] 犬"
    host, link = evening.host("--plain", "--web", "--name", "Ueli")
    phone = evening.phone(language="de-CH")
    phone.open(link.partition("#")[0] + "#wrong")
    phone.fill("#name", name)
    phone.expect("Dieser Link öffnet den Tisch nicht")
    assert len(evening.laptop.processes()) == 1
    phone.join(link.replace("https:", "http:"), name)
    host.expect(re.escape(f"{name} sits down"))
    phone.expect("Ueli")
    thumb.talk(phone, line)
    host.expect(re.escape(line))
    phone.expect(re.escape("<script>"))
    assert phone.run("return document.querySelectorAll('img, script').length") == 1

    host.say(f"remove {name}")
    host.say("yes")
    host.expect("has been removed")
    phone.run("localStorage.clear()")
    phone.browser.refresh()
    phone.fill("#name", "Somebody")
    host.expect("Somebody knocks")
    host.say("web off")
    phone.expect("keine Handys mehr")


def test_a_screen_reader_gets_the_line_mode_and_can_change_to_the_board(evening):
    _, link = evening.host("--headless", "--web", "--bots", 3)
    phone = evening.phone()
    phone.open(link)
    phone.press("#wants-lines")
    phone.fill("#name", "<b>Vera</b>")
    card = phone.expect(r"You hold:? (\w+)")[1]
    phone.browser.refresh()
    phone.expect("You hold")
    phone.fill("#typed", f"give {card}")
    phone.expect(rf"> give {card}\n[\s\S]*and get an? ")
    phone.fill("#typed", "say <i>hello</i>")
    phone.expect("Vera.*<i>hello</i>")
    assert phone.run("return document.querySelectorAll('[role=log] :not(p)').length") == 0
    assert phone.text.count("Round 1") == 1
    phone.press("#to-full")
    phone.expect(thumb.MY_MOVE)


def test_a_phone_is_sent_on_to_the_next_host_and_finds_its_hand_there(evening):
    host, link = evening.host("--plain", "--watch", "--web", "--name", "Ueli")
    mia = evening.laptop.start("join", "10.77.0.1", "--plain", "--name", "Mia")
    host.expect("Mia sits down")
    phone = evening.phone()
    phone.join(link, "Vera")
    host.expect("Vera sits down")
    host.type("start\nyes\n")
    phone.expect(thumb.MY_MOVE)
    host.type("hand on\nyes\n")
    host.expect("You ask the guests")
    mia.expect("Host would like to leave. Host the table")
    mia.say("yes")
    phone.expect("Mia now hosts the table. Scan the code")
    assert phone.run("return document.getElementById('again').hidden")
    mia.expect("The table waits for Vera")
    phone.join(re.search(LINK, mia.text)[1], "Vera")
    mia.expect("Someone called Vera asks")
    mia.say("yes")
    phone.expect(thumb.MY_MOVE)
