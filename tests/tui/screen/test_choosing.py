"""Choosing a move on the game screen."""

import pytest

from dog_engine.notation import position_text
from tests.tui.screen.player import seated

HAND = "2 4 7 J K W"


def position(player):
    return position_text(player.session.view.rules, player.session.view.board)


async def choose_card(player, label):
    while f"[{label}" not in player.prose and f"[{label}" not in player.text.splitlines()[18]:
        await player.press("right")


async def test_a_held_enter_spends_no_card():
    async with seated("5/20/40/50", HAND, leader=1, pace=0) as player:
        await player.press(*["enter"] * 20)
        await player.sees("YOUR TURN")
        await player.press(*["enter"] * 20)
        assert len(player.session.view.hand) == 6
        assert player.session.draft.card is None


async def test_a_held_enter_does_not_fold_either():
    async with seated("h/20/h/h", "2 3 5 6 8 J") as player:
        assert "No card can be played" in player.prose
        assert "Fold, and wait for the next deal" in player.prose
        await player.press("enter", "enter")
        assert "First press Down" in player.prose
        await player.press("right")
        assert "(2)" not in player.text and "[2]" in player.text
        assert "rule 9" in player.prose.lower()
        await player.press("enter")
        await player.until(lambda: not player.session.view.hand)


async def test_a_move_typed_out_of_turn_waits_for_a_fresh_enter():
    async with seated("5/20/40/50", HAND, leader=3) as player:
        await player.say("2a")
        await player.sees("> 2a")
        await player.press(*["enter"] * 5)
        assert player.shell.top.prompt.text == "2a"
        assert len(player.session.view.hand) == 6


async def test_a_move_is_previewed_before_enter_plays_it():
    async with seated("5/7/h/h", HAND) as player:
        await player.press("right")
        assert "@a  + Ra!" in player.text
        assert "sends Ra home" in player.prose
        assert position(player) == "5/7/h/h"
        await player.press("enter")
        await player.until(lambda: position(player) == "7/h/h/h")


async def test_a_seven_is_built_part_by_part_and_backspace_takes_one_back():
    async with seated("5,20,40/h/h/h", HAND) as player:
        await choose_card(player, "7")
        assert "Who goes first?" in player.prose
        await player.press("enter")
        await player.take("Asta 3")
        assert "4 steps left" in player.prose
        await player.press("backspace")
        assert "Asta has up to 7" in player.prose and "▸ Asta 3" in player.prose
        await player.press("left")
        assert "▸ Asta 5" in player.prose
        await player.take("Asta 2")
        await player.take("Bello")
        await player.take("Bello 1; Cora 4")
        await player.until(lambda: position(player) == "9,21,42/h/h/h")


async def test_the_partners_dogs_are_offered_only_after_my_last_is_in():
    async with seated("62,b2,b3,b4/h/40,50/h", HAND) as player:
        await choose_card(player, "7")
        assert "Ma" not in player.prose and "Mb" not in player.prose
        await player.take("3 into the barn")
        assert "4 steps left" in player.prose
        assert "Ma" in player.prose and "Mb" in player.prose


async def test_help_keeps_the_board_and_half_a_move():
    async with seated("5,20,40/h/h/h", HAND) as player:
        await player.press(*"7a3")
        board = [row[:52] for row in player.text.splitlines()[1:18]]
        await player.press("?")
        assert "Keys" in player.text
        assert [row[:52] for row in player.text.splitlines()[1:18]] == board
        assert "> 7a3" in player.text
        assert "4 steps left" in player.prose


async def test_a_joker_offers_outcomes_before_ranks():
    async with seated("5,61/8/h/h", HAND) as player:
        await choose_card(player, "W")
        labels = [option.label for option in player.shell.top.game.cursor.options]
        assert labels[0].startswith("start")
        assert "into the barn (field 3)" in labels[1]
        assert labels.index("Bello 3 to @8, catches Ra") < labels.index("as Ace")


async def test_a_jacks_targets_say_what_the_swap_gains():
    async with seated("5/60/20/s", HAND) as player:
        await choose_card(player, "J")
        assert "Ra: Asta gains 55 (5 to the barn)" in player.prose
        assert "La" not in player.prose


async def test_my_gift_can_be_changed_until_my_partner_has_chosen():
    async with seated("h/h/h/h", HAND, exchanged=False) as player:
        await player.press("right", "enter")
        await player.until(lambda: player.session.view.gift == "2" and player.session.draft)
        assert "still choosing: Robo" in player.text
        await player.press("left", "enter")
        await player.until(lambda: player.session.view.gift == "W")


async def test_cards_and_choices_can_be_clicked():
    async with seated("5/h/h/h", HAND) as player:
        await player.click("4 +/-")
        await player.click("Asta back 4")
        assert position(player) == "5/h/h/h"
        await player.click("Asta back 4")
        await player.until(lambda: position(player) == "1/h/h/h")


async def test_arrows_answer_what_typed_words_left_open():
    async with seated("5,20/h/h/h", HAND) as player:
        await player.press("2", "down", "down", "enter")
        await player.until(lambda: position(player) == "7,20/h/h/h")


async def test_a_burst_of_keys_keeps_its_order():
    async with seated("5,20/h/h/h", HAND) as player:
        await player.press(*"look", "enter", *"4b", "backspace", *"a-x", "backspace", "enter")
        await player.until(lambda: position(player) == "5,16/h/h/h")


async def test_a_hint_is_previewed_and_a_fresh_enter_plays_it():
    async with seated("62/h/h/h", "2 3 5 6 8 9") as player:
        await player.say("hint")
        await player.sees(r"\*a")
        assert position(player) == "62/h/h/h"
        await player.press("enter")
        await player.until(lambda: len(player.session.view.hand) == 5)


async def test_a_key_cuts_an_animation_short():
    async with seated("5/h/h/h", HAND, settings={"animation": True}) as player:
        animation = player.shell.top.game.animation
        await player.say("asta 13")
        await player.until(lambda: animation.scene)
        await player.press("right")
        assert animation.scene is None


@pytest.mark.parametrize("bell", [True, False])
async def test_bell_and_window_title_mark_my_turn_only(bell):
    async with seated("5/20/40/50", HAND, settings={"bell": bell}) as player:
        assert player.bells == bell
        assert ("Your turn" in player.shell.top.window_title) == bell
        await player.say("2")
        await player.sees("Robo to play")
        assert player.bells == bell
        assert player.shell.top.window_title == "Dog"
