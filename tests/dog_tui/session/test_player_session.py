"""A session at a real table."""

import asyncio
from contextlib import AsyncExitStack
from random import Random

import pytest
from msgspec.structs import replace

from dog_engine.actions import Give, Shuffle
from dog_engine.bots import Level, choose
from dog_engine.cards import Card
from dog_engine.game import Phase, new_game
from dog_engine.record import Acted, Record
from dog_engine.variant import HouseRule, Rules
from dog_net.client import Client
from dog_net.client.events import Link, LinkState, Update
from dog_net.host import Host
from dog_net.protocol import limits
from dog_net.protocol.codes import SeatKind, Stage
from dog_net.protocol.listen import ListenOptions
from dog_net.protocol.table_state import Knock
from dog_net.table import Setup
from dog_tui.draft.draft import Draft, DraftStep
from dog_tui.prompt.moves.listing import move_text
from dog_tui.prompt.types import Back, Choose
from dog_tui.session.guide import Guide
from dog_tui.session.player_session import PlayerSession
from dog_tui.session.results import Exit
from dog_tui.settings.model import Settings, SettingsStore
from tests.dog_tui.prompt.positions import NAMES, view_at
from tests.waiting import PATIENCE


class Player(PlayerSession):
    def __init__(self, client, language="en"):
        super().__init__(client, SettingsStore(Settings(language=language)))
        self.told = []
        self._events = self.events()

    async def take_event(self):
        self.told += [line.text for line in self.handle(await anext(self._events)).lines]

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not condition():
                await self.take_event()

    async def my_turn(self):
        await self.until(
            lambda: (
                self.table.stage is Stage.OVER
                or (self.draft and self.table.me in self.view.waiting_for)
            )
        )

    async def type(self, line):
        """What is said back, at once or by the table."""
        known = len(self.told)
        reply = await self.submit(line)
        await self.until(lambda: not self.busy)
        said = [*(line.text for line in reply.lines), *self.told[known:]]
        return " ".join([*said, self.asked or ""]).strip()

    @property
    def step_prompt(self):
        return self.prompts.question(self.draft)

    @property
    def asked(self):
        return self.question.yes_or_no if self.question else None


@pytest.fixture
async def closing():
    async with AsyncExitStack() as stack:
        yield stack


async def seated(closing, client, language="en"):
    player = Player(client, language)
    closing.push_async_callback(client.close)
    closing.callback(player.close)
    await player.take_event()
    return player


async def hosted(closing, listen=None, language="en", **setup):
    host = await Host.open(
        Setup("Barn", **{"level": Level.PUP, "pace": 0, "seed": 1} | setup), listen
    )
    closing.push_async_callback(host.close)
    return host, await seated(closing, await host.sit("Ueli"), language)


async def with_guest(closing, **setup):
    host, ueli = await hosted(closing, ListenOptions(0, "127.0.0.1", announce=False), **setup)
    mia = await seated(closing, await Client.join([host.local_address], "Mia"))
    await ueli.until(lambda: "Mia" in ueli.table.names and not ueli.busy)
    return host, ueli, mia


async def at_position(closing, position, hand):
    """Ueli's turn. Everyone was dealt the same hand, so the exchange changed nothing."""
    rules, cards = Rules(), [Card(card) for card in hand.split()]
    game = new_game(rules, 0, view_at(position, hand).board)
    rest = list(game.discards)
    for card in cards * 4:
        rest.remove(card)
    shuffle = Shuffle((*(card for card in cards for _ in range(4)), *rest))
    gifts = [Acted(seat, Give(cards[0])) for seat in range(4)]
    record = Record(rules, 0, (shuffle, *gifts), game.board)
    host = await Host.prepared(record, NAMES[:4], 0, choose, pace=limits.LONGEST_PACE)
    closing.push_async_callback(host.close)
    player = await seated(closing, await host.sit("Ueli"))
    await player.my_turn()
    return player


@pytest.fixture
async def ueli(closing):
    # A game that is set up names its dogs from the barn backwards: here Bello, then Cora.
    return await at_position(closing, "2,61,b4/21,3/s,40/54", "4 7 9 J W 2")


async def test_the_dialogue_of_a_first_seven(ueli):
    assert "Bello is just short of " in await ueli.type("look")
    assert "Ida has just come out" in await ueli.type("swap cora with mia's ida")
    assert await ueli.type("play the sevn") == 'I don\'t know "sevn". Did you mean seven?'
    assert ueli.draft.card is None
    await ueli.type("y")
    assert ueli.step_prompt.endswith("Who goes first?")
    await ueli.type("cora 3")
    assert "catches Fido" in ueli.step_prompt
    await ueli.type("bello")
    assert [choice.draft.parts[-1].barn for choice in ueli.draft.choices] == [True, False]
    told = await ueli.type("barn")
    assert "Fido" in told and "barn" in told
    assert Card.SEVEN not in ueli.view.hand and ueli.draft is None


async def test_a_preview_completes_but_changes_nothing(ueli):
    before = ueli.draft
    assert ueli.preview("7c3b").draft.action is not None
    assert ueli.preview("seven cora 3 bel").draft.ask is DraftStep.STEPS
    assert ueli.preview("swap Be").completion == "swap Bello"
    assert ueli.preview("inve").completion == "inventory"
    assert ueli.preview("rules jo").completion == "rules joker"
    assert ueli.preview("say Be").completion == ""
    assert not ueli.preview("play the sev").problem
    assert ueli.preview("dino 9").problem and "rule 9" in ueli.preview("dino 9").note
    assert ueli.draft is before and not ueli.client.in_flight


async def test_a_correction_or_a_guess_is_never_played_unasked(ueli):
    hand = ueli.view.hand
    assert (await ueli.type("belo 9")).endswith("Did you mean Bello?")
    await ueli.type("")
    await ueli.type("no")
    assert (await ueli.type("bello 10")).endswith("Play it?")
    await ueli.type("xyzzy")
    assert await ueli.type("yes") == "No yes-or-no question is open."
    assert ueli.view.hand == hand
    await ueli.type("bello 10")
    await ueli.type("yes")
    assert Card.JOKER not in ueli.view.hand


async def test_back_takes_one_step_at_a_time(ueli):
    for line in ("w", "7", "cora"):
        await ueli.type(line)
    asked = [ueli.draft.ask]
    while ueli.can_go_back:
        ueli.run(Back())
        asked.append(ueli.draft.ask)
    assert asked == [DraftStep.STEPS, DraftStep.RUNNER, DraftStep.JOKER, DraftStep.CARD]


async def test_a_move_typed_out_of_turn_is_not_played(ueli):
    late = ueli.preview("9b").draft
    await ueli.type("2b")
    reply = await ueli.submit("9b")
    assert reply.keep_line and reply.lines[0].text == "It is Robo's turn."
    ueli.run(Choose(late))
    assert not ueli.client.in_flight


async def test_a_half_move_outlasts_chat_and_a_lost_link_but_not_another_position(ueli):
    await ueli.type("7c3")
    half = ueli.draft
    await ueli.type("say one moment")
    assert ueli.draft is half
    ueli.handle(Link(LinkState.RETRYING))
    assert ueli.draft is None
    ueli.handle(Link(LinkState.CONNECTED))
    ueli.handle(Update(ueli.table, ueli.view, catch_up=True))
    assert ueli.draft is half
    ueli.handle(Update(ueli.table, ueli.view._replace(round=2), catch_up=True))
    assert ueli.draft == Draft(ueli.view)


async def test_a_hint_is_previewed_and_played_by_a_fresh_enter(ueli):
    assert (await ueli.type("hint")).startswith("Barry ")
    card = ueli.draft.action.card
    await ueli.type("look")
    assert len(ueli.view.hand) == 6
    await ueli.type("")
    assert card not in ueli.view.hand


async def test_a_hint_that_comes_too_late_is_dropped(ueli, quick_hints, monkeypatch):
    think = Guide.think

    async def slowly(worker, view):
        await ueli.type("2b")
        return await think(worker, view)

    monkeypatch.setattr(Guide, "think", slowly)
    assert not (await ueli.submit("auto")).lines
    assert len(ueli.view.hand) == 5 and not ueli.client.in_flight and ueli.asked is None


async def test_quitting_is_confirmed(ueli):
    assert (await ueli.submit("quit")).effect is None
    assert (await ueli.submit("")).effect is None
    assert (await ueli.submit("yes")).effect == Exit()


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("i", "You hold"),
        ("x bello", "Bello"),
        ("look at robo's fido", "Fido"),
        ("who is winning", "In the barn: you and Mia 1 of 8"),
        ("pet the dog", "Bello"),
        ("xyzzy", "hollow voice"),
        ("examine me", "Asta"),
        ("what does the jack do", "swap"),
        ("why can't i move dino 9", "(rule 9)"),
        ("why not 9b", "9: Bello runs 9"),
        ("moves", "[9b] 9: Bello runs 9"),
        ("can i play the nine?", "Yes. 9: "),
        ("what does the 7 do", "split 7 steps"),
        ("moves jack", "[jbm]"),
        ("rules barn", "12."),
        ("rules nonsense", "no page"),
        ("who", "Mia (your partner"),
        ('"good <b>luck', "good <b>luck"),
    ],
)
async def test_the_free_verbs_answer(ueli, line, expected):
    said = await ueli.type(line)
    await ueli.until(lambda: said or expected in " ".join(ueli.told))
    assert expected in (said or ueli.told[-1])


async def test_undo_takes_back_my_card(ueli):
    await ueli.type("9b")
    assert (await ueli.type("undo")).startswith("You take your move back")
    assert Card.NINE in ueli.view.hand and ueli.draft.ask is DraftStep.CARD
    await ueli.type("say done")
    await ueli.until(lambda: "done" in ueli.told[-1])
    assert " ".join(ueli.told).count("You take your move back") == 1


@pytest.mark.parametrize("verb", ["undo", "back"])
async def test_a_confirmation_is_cancelled_aloud(ueli, verb):
    before = ueli.draft
    await ueli.type("bello 10")
    assert await ueli.type(verb) == "Cancelled. Nothing has changed."
    assert ueli.draft == before


async def test_autoplay_finishes_a_solo_game(closing):
    _, ueli = await hosted(closing, solo=True)
    await ueli.my_turn()
    await ueli.type("auto on")
    await ueli.until(lambda: ueli.table.stage is Stage.OVER)
    assert ueli.view.winners


async def test_a_namesake_at_the_door_is_not_taken_for_the_player(ueli):
    ueli.handle(Update(replace(ueli.table, knocks=(Knock(1, "ueli", 0),)), ueli.view))
    assert ueli.asked == "Someone called ueli asks for Ueli's seat. Let them in?"


async def test_a_greeting_is_answered_by_a_bot_and_offered_to_people(ueli, closing):
    assert "Robo" in await ueli.type("Hello Robo!") and not ueli.asked
    _, host, mia = await with_guest(closing)
    await host.type("start")
    await host.my_turn()
    assert await host.type("Hello Mia!") == 'Say "Hello Mia!" to the table?'
    await host.type("yes")
    await mia.until(lambda: 'Ueli says: "Hello Mia!"' in mia.told)


async def test_a_move_is_compared_with_the_best_and_not_played(ueli):
    assert "Barry" in await ueli.type("should i play the 9 with cora")
    assert Card.NINE in ueli.view.hand and not ueli.asked


async def test_a_bot_plays_for_me_where_the_table_allows_it(closing):
    _, ueli, mia = await with_guest(closing)
    await ueli.type("start")
    await mia.until(lambda: mia.view)
    await mia.type("auto on")
    assert mia.table.seats[mia.table.me].stand_in
    for back in ("auto off", "return"):
        await ueli.type("autoplay")
        assert ueli.table.seats[0].stand_in
        await ueli.type(back)
        assert not ueli.table.seats[0].stand_in


@pytest.mark.parametrize(
    ("language", "rules"),
    [("en", Rules()), ("de", Rules(6, frozenset({HouseRule.CANADIAN_SEVEN, HouseRule.IDLE_JACK})))],
)
async def test_a_whole_game_by_typing_alone(closing, language, rules):
    _, ueli = await hosted(closing, language=language, rules=rules, solo=True)
    await ueli.my_turn()
    while ueli.table.stage is not Stage.OVER:
        before = ueli.view
        draft = Draft.of(before, choose(Level.PUP, before, Random(0)))
        await ueli.type(move_text(ueli.context, draft))
        assert ueli.view != before
        await ueli.my_turn()
    assert ueli.view.phase is Phase.OVER and ueli.finished


async def test_the_lobby_is_arranged_by_typing(closing):
    _, ueli, mia = await with_guest(closing)
    await mia.type("sit with ueli")
    for line in ("players 6", "house braendi", "house idle-jack off", "bot 2 wolf", "pace 0,5"):
        await ueli.type(line)
    table = ueli.table
    assert table.rules == Rules(6, frozenset({HouseRule.SIX_AGAIN, HouseRule.JOKER_FINISH}))
    assert table.names[table.rules.partner(table.me)] == "Mia"
    assert (table.seats[1].level, table.pace) == (Level.WOLF, 0.5)
    assert "owner" in await mia.type("start")
    assert "House rules in force: Six again, Joker may finish." in mia.told
    assert "from 0 to 30" in await ueli.type("pace nan")
    await ueli.type("remove 2")
    assert ueli.table.seats[1].kind is SeatKind.EMPTY
    await ueli.type("start")
    assert ueli.draft.ask is DraftStep.GIFT


async def test_a_gift_can_be_changed_until_the_partner_has_chosen(closing):
    _, ueli, mia = await with_guest(closing)
    await mia.type("sit with ueli")
    await ueli.type("start")
    first, *_, last = ueli.view.hand
    await ueli.type(first)
    await ueli.type(f"give {last}")
    assert ueli.view.gift is last


async def test_removing_a_person_is_confirmed(closing):
    _, ueli, mia = await with_guest(closing)
    assert await ueli.type("kick mia") == "Send Mia away from the table?"
    assert "Mia" in ueli.table.names
    await ueli.type("yes")
    await mia.until(lambda: mia.link.state is LinkState.CLOSED)


async def test_the_owner_is_asked_about_a_latecomer(closing):
    host, ueli = await hosted(closing, ListenOptions(0, "127.0.0.1", announce=False))
    await ueli.type("start")
    joining = asyncio.create_task(Client.join([host.local_address], "Tim"))
    await ueli.until(lambda: ueli.asked)
    assert ueli.asked.startswith("Let Tim take the seat of the bot")
    await ueli.type("yes")
    closing.push_async_callback((await joining).close)
    await ueli.until(lambda: "Tim" in ueli.table.names)
    assert ueli.asked is None
