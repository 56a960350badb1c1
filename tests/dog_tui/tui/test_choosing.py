"""Choosing a move on the game screen."""

import re

import pytest

from dog_engine.board import BARN
from dog_engine.cards import Card
from dog_engine.notation import position_text
from dog_tui.tui.drawing.empty_board import Hole
from tests.dog_tui.tui.player import key_event, seated

HAND = "2 4 7 J K W"


def position(player):
    return position_text(player.session.view.rules, player.session.view.board)


def board_rows(player):
    return [row[:53] for row in player.text.splitlines()[1:18]]


def counters(player):
    seven = player.screen.selection.counters
    return [seven.share(dog).steps for dog in seven.dogs]


async def choose_card(player, card):
    await player.press("right")
    while player.session.view.hand[player.screen.selection.slot] != card:
        await player.press("right")


async def click_hole(player, hole):
    board = player.screen.area.board
    await player.click_at(*(board.region.offset + board.empty.spot(hole)))


async def test_a_held_enter_spends_no_card(held_keys):
    async with seated("5/20/40/50", HAND, leader=1, pace=0) as player:
        await player.press(*["enter"] * 20)
        await player.sees("YOUR TURN")
        await player.press(*["enter"] * 20)
        assert len(player.session.view.hand) == 6
        assert player.session.draft.card is None
        assert "First choose a card" in player.panel


@pytest.mark.parametrize(
    ("language", "question", "advice"),
    [("en", "Which card do you give Mia", "First choose"), ("de", "Mia", "Erst mit links")],
)
async def test_an_early_enter_leaves_the_question_in_view(language, question, advice):
    async with seated("h/h/h/h", HAND, exchanged=False, settings={"language": language}) as player:
        await player.press("enter")
        assert question in player.panel and advice in player.panel


@pytest.mark.parametrize("language", ["en", "de"])
async def test_during_the_exchange_the_prompt_suggests_a_gift(language):
    settings = {"language": language}
    async with seated("h/h/h/h", "2 3 5 6 8 9", exchanged=False, settings=settings) as player:
        await player.say(player.screen.suggestions()[-1].split(": ")[1])
        await player.until(lambda: player.session.view.gift == "5")


@pytest.mark.parametrize(
    ("start", "hand", "says", "footer"),
    [
        ("h/20/h/h", "2 3 5 6 8 J", "No card can be played (no dog out)", "Enter fold"),
        ("h/20/h/h", "2 3 5 6 8 K", "Bring Asta out? Enter plays", "Enter play"),
    ],
)
async def test_only_a_fresh_enter_does_the_only_thing_there_is(
    start, hand, says, footer, held_keys
):
    async with seated(start, hand) as player:
        assert says in player.panel and footer in player.text.splitlines()[-1]
        await player.press("enter", "enter")
        assert "Let go of Enter" in player.panel
        player.let_go()
        await player.press("escape", "enter", "enter")  # The first Enter closes the menu.
        assert len(player.session.view.hand) == 6 and not player.session.busy
        player.let_go()
        await player.press("enter")
        await player.until(lambda: len(player.session.view.hand) < 6)


async def test_each_card_of_a_hand_that_must_be_folded_says_why():
    async with seated("h/20/h/h", "2 3 5 6 8 J") as player:
        assert "Fold, and wait for the next deal" in player.panel
        await player.press("right")
        assert "▸2◂" in player.text
        assert "rule 9" in player.panel.lower()
        await player.press("enter")
        await player.until(lambda: not player.session.view.hand)


async def test_a_move_typed_out_of_turn_waits_for_a_fresh_enter(held_keys):
    async with seated("5/20/40/50", HAND, leader=3) as player:
        await player.say("2a")
        await player.press(*["enter"] * 5)
        assert player.screen.prompt.value == "2a"
        assert len(player.session.view.hand) == 6


async def test_a_move_is_previewed_before_enter_plays_it():
    async with seated("5/7/h/h", HAND) as player:
        await player.press("right")
        assert " e!" in "\n".join(board_rows(player))
        assert "Catch Emma? Enter plays Asta runs 2 and catches Emma." in player.panel
        assert position(player) == "5/7/h/h"
        await player.press("enter")
        await player.until(lambda: position(player) == "7/h/h/h")


@pytest.mark.parametrize("warnings", [True, False])
async def test_an_option_gives_the_steps_left_and_who_is_behind(warnings):
    async with seated("20,47/17/h/s", HAND, settings={"warnings": warnings}) as player:
        await player.press("right")
        assert "Bello runs 2 and has 43 to go" in player.panel
        assert ("but Emma will be 5 behind Bello" in player.panel) == warnings
        assert "Asta cannot pass Momo" in player.panel


@pytest.mark.parametrize(
    ("mine", "uses"),
    [("h", ["out", "run 12", "out"]), ("5", ["out/run", "out, 13"]), ("s", ["1 or 11", "run 13"])],
)
async def test_cards_say_what_they_can_do_now(mine, uses):
    async with seated(f"{mine}/h/h/h", "A 2 3 5 Q K", (120, 36)) as player:
        assert all(use in player.text.splitlines()[32] for use in uses)


async def test_a_chosen_ace_says_what_enter_does_with_it():
    async with seated("5/h/h/h", "A 2 3 5 6 8") as player:
        await player.press("right")
        for option, use in (("Start", "out"), ("Asta 1", "run")):
            await player.point_at(option + r"\b")
            assert player.text.splitlines()[20].split()[0] == use


async def test_a_warning_hangs_from_its_option_and_names_the_dog():
    async with seated("20,40/17/h/h", HAND) as player:
        await player.press("right")
        assert re.search(r"Bello 2 .*!\n└ Emma 5 behind Bello", player.options), player.options


@pytest.mark.parametrize("language", ["en", "de"])
async def test_a_fold_names_the_dog_in_the_way(language):
    async with seated("15/s/h/h", "2 3 5 7 8 J", settings={"language": language}) as player:
        assert re.search("(blocked by|blockiert von) Emma", player.panel)


async def test_a_landing_keeps_clear_of_its_neighbours_where_holes_are_close():
    async with seated("3/9/h/h/h/h", "2 3 5 6 8 9", terminal={"NO_COLOR": "1"}) as player:
        await choose_card(player, "5")
        assert "3─ ▸5<e>" in player.text


async def test_a_seven_is_shared_out_on_counters_and_backspace_clears_the_last():
    async with seated("5,20,40/h/h/h", HAND) as player:
        await choose_card(player, "7")
        await player.press("enter", "right", "right", "right")
        assert counters(player) == [3, 0, 0] and "4 left" in player.panel
        await player.press("down", "right", "backspace")
        assert counters(player) == [3, 0, 0]
        await player.press("up", "left", "down", "right")
        assert counters(player) == [2, 1, 4]
        assert position(player) == "5,20,40/h/h/h"
        await player.press("enter")
        await player.until(lambda: position(player) == "9,21,42/h/h/h")


async def test_the_partners_dogs_are_offered_only_after_my_last_is_in():
    async with seated("62,b2,b3,b4/h/40,50/h", HAND) as player:
        await choose_card(player, "7")
        assert "Ida ◂" not in player.options and "Joggi ◂" not in player.options
        await player.press("enter", "right")
        assert "Dino runs 3 into the barn" in player.panel and "4 left" in player.panel
        assert "Ida ◂" in player.options and "Joggi ◂" in player.options


async def test_help_keeps_the_board_and_half_a_move():
    async with seated("5,20,40/h/h/h", HAND) as player:
        await player.press(*"7a3")
        board = board_rows(player)
        await player.press("?")
        assert "Just now" in player.text
        assert board_rows(player) == board
        assert "> 7a3" in player.text and "4 left" in player.text
        await player.press("b")
        assert player.screen.prompt.value == "7a3b"


async def test_a_joker_offers_outcomes_first_and_marks_each_rank_with_what_it_can_do():
    async with seated("5,61/8/30/h", HAND) as player:
        await choose_card(player, "W")
        listed = re.findall(r"(?m)^(?:▸?| )(\S \w+ \w+).* as (\w+)", player.options)
        assert [what for what, _ in listed] == [
            "× Catch Emma",
            "× Catch Emma",
            "⌂ Barn Asta",
            "↑ Start Cora",
            "↔ Swap Emma",
            "→ Run Bello",
        ]
        assert re.search(r"A\S 2 3× 4⌂ 5⌂ 6⌂ 7×\s+8\s+9\s+10 J↔ Q K↑", player.options)
        reached = set()
        for way, presses in [("right", n) for n in range(7)] + [("left", n) for n in range(7)]:
            await player.press("backspace", "left", "up", *[way] * presses)
            reached.add(player.screen.selection.option.answer)
        assert len(reached) == 13


async def test_a_jacks_targets_are_marked_on_the_board_with_the_teams_net_gain():
    async with seated("5/60/20/s", HAND) as player:
        await choose_card(player, "J")
        assert "Asta gains 55 steps and rival Emma gains 9, net +46 for your team" in player.panel
        assert len(player.screen.selection.rows) == 2  # Momo is fresh.
        assert sorted(re.findall(r"[-+±]\d+", " ".join(board_rows(player)))) == ["+46", "±0"]
        assert not player.options and "↑↓ target" in player.text


async def test_with_several_dogs_a_jack_asks_for_mine_first():
    async with seated("5,40/60/h/20", HAND) as player:
        await choose_card(player, "J")
        assert "Which dog swaps?" in player.options and "Enter go on" in player.text
        await player.point_at("Asta")
        await player.press("enter")
        assert "Swap Asta with" in player.panel and "Enter play " in player.text
        await player.press("backspace")
        assert "Asta" in player.pointed_at


async def test_space_hurries_the_bots_until_my_next_turn():
    async with seated("h/20/36/50", "2 3 5 6 8 9") as player:  # Their pause is 30 s.
        assert "hurry" not in player.text
        await player.press("right", "enter")
        await player.sees("Space hurry")
        await player.press(" ")
        await player.sees("Round 2")
        assert not player.screen.prompt.value and player.session.table.pace == 30


async def test_the_footer_names_only_keys_that_do_something():
    async with seated("5,20/h/h/h", HAND) as player:
        footers = []
        for keys in ([], ["right"], ["right"] * 3, ["right"] * 2 + ["up"]):
            await player.press(*keys)
            footers.append(player.text.splitlines()[-1].partition("Esc")[0].split())
        assert list(map(" ".join, footers)) == [
            "←→ card",
            "←→ card ↑↓ choose Enter play",
            "←→ card",  # The Jack has nobody to swap with.
            "←→ rank ↑↓ choose Enter go on",
        ]


async def test_the_list_gives_way_to_an_answer_and_comes_back_with_the_next_key():
    async with seated("5,20/h/h/h", HAND) as player:
        await player.press("right")
        assert "Who runs 2?" in player.text
        await player.say("look")
        assert "> look" in player.text and "Who runs 2?" not in player.text
        await player.press("down")
        assert "Who runs 2?" in player.text


@pytest.mark.parametrize("start", ["5/20/36/50", "5/20/36/50/70/84"])
async def test_every_turn_since_mine_has_a_line_in_its_players_colour(start):
    async with seated(start, HAND, leader=1, pace=0) as player:
        await player.sees("YOUR TURN")
        await player.settle()
        marks = player.screen.sitting.marks
        bars = [each.style.color for row in player.strips for each in row if each.text == "▌"]
        for seat, name in enumerate(marks.names[1:], 1):
            assert re.search(f"▌[^▌\n]*{name}", player.text)
            assert marks.palette.style(marks.colour(seat), "background").color in bars


async def test_my_gift_can_be_changed_until_my_partner_has_chosen():
    async with seated("h/h/h/h", HAND, exchanged=False) as player:
        await player.press("right", "enter")
        await player.until(lambda: player.session.view.gift == "2" and player.session.draft)
        await player.sees("Robo giving")
        assert "Ueli giving" not in player.text
        await player.press("left", "enter")
        await player.until(lambda: player.session.view.gift == "W")


async def test_tab_shows_my_gift_and_the_cards_played():
    async with seated("5/20/h/h", HAND, leader=1, pace=0) as player:
        await player.sees("YOUR TURN")
        await player.press("tab")
        assert "You gave Mia a 2" in player.text
        assert player.text.count("×") == len(player.session.view.discards) + 1  # And the legend's.
        await player.press("tab")
        assert "You gave Mia" not in player.text


async def test_cards_and_options_can_be_clicked():
    async with seated("5/h/h/h", HAND) as player:
        await player.click("± 4")
        await player.click("← Back Asta 4")
        assert position(player) == "5/h/h/h"
        await player.click("← Back Asta 4")
        await player.until(lambda: position(player) == "1/h/h/h")


async def test_a_click_on_a_dog_chooses_it_and_on_a_hole_the_move_that_ends_there():
    async with seated("20,62/h/h/h", HAND) as player:
        await click_hole(player, Hole(20))
        assert "Bello" in player.pointed_at
        await player.press("backspace")
        await click_hole(player, Hole(BARN[1], 0))
        assert "into the barn, to field 2" in player.panel
        assert position(player) == "20,62/h/h/h"
        await click_hole(player, Hole(BARN[1], 0))
        await player.until(lambda: position(player) == "20,b2/h/h/h")


async def test_a_click_on_a_hole_sets_a_counter_and_on_a_stranger_examines_it():
    async with seated("5,20/40/h/h", HAND) as player:
        await choose_card(player, "7")
        await click_hole(player, Hole(7))
        assert counters(player) == [5, 2]
        told = len(player.screen.sitting.lines)
        await click_hole(player, Hole(40))
        assert "Emma" in player.screen.sitting.lines[told].text


async def test_arrows_answer_what_typed_words_left_open():
    async with seated("5,20/h/h/h", HAND) as player:
        await player.press("2", "down", "down", "enter")
        await player.until(lambda: position(player) == "7,20/h/h/h")


async def test_a_hint_is_previewed_and_a_fresh_enter_plays_it():
    async with seated("62/h/h/h", "2 3 5 6 8 9") as player:
        await player.say("hint")
        await player.until(lambda: player.screen.selection.option)
        assert "Asta" in player.pointed_at and position(player) == "62/h/h/h"
        await player.press("enter")
        await player.until(lambda: len(player.session.view.hand) == 5)


async def test_a_key_cuts_an_animation_short():
    async with seated("5/h/h/h", HAND, settings={"animation": True}) as player:
        board = player.screen.area.board
        await player.press(*"asta 13")
        await player.send(key_event("enter"), settle=False)
        await player.until(lambda: board.animated)
        await player.send(key_event("right"), settle=False)
        assert board.animated is None


@pytest.mark.parametrize("no_colour", ["", "1"])
async def test_each_move_since_my_last_turn_leaves_an_arrow_and_a_tint(no_colour):
    terminal = {"NO_COLOR": no_colour}
    async with seated("5/20/36/50", HAND, leader=1, pace=0, terminal=terminal) as player:
        await player.sees("YOUR TURN")
        board, marks = player.screen.area.board, player.screen.sitting.marks
        for seat, origin, arrow in ((1, 20, "←"), (2, 36, "↓"), (3, 50, "→")):
            stood, passed = (board.grid.at(*board.empty.spot(Hole(origin + n))) for n in (0, 1))
            assert stood.character == arrow and passed.colour == "hole"
            assert passed.background == ("felt" if no_colour else marks.colour(seat, "trail"))


@pytest.mark.parametrize("bell", [True, False])
async def test_bell_and_window_title_mark_my_turn_only(bell):
    async with seated("5/20/40/50", HAND, settings={"bell": bell}) as player:
        assert player.bells == bell
        assert ("Your turn" in player.app.title) == bell
        await player.say("2")
        await player.sees("Robo to play")
        assert player.bells == bell
        assert player.app.title == "Dog"


async def test_the_footer_says_play_once_a_seven_is_shared():
    async with seated("5,20,40/h/h/h", HAND) as player:
        await choose_card(player, Card.SEVEN)
        await player.press("enter")
        assert "Enter go on" in player.text
        await player.press("enter")
        assert "Enter play " in player.text.splitlines()[-1]
