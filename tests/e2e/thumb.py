"""Plays on a phone by taps alone. Only this file knows where the table's screen has what."""

import re

from tests.e2e.programs import until

MY_MOVE = r"YOUR TURN|EXCHANGE"
OVER = r"Rematch"


def choose_a_seven(phone):
    phone.tap(r"^ .*  (7)  ")
    phone.tap("Enter")
    phone.expect("Share the 7")


def add_a_step(phone):
    phone.tap("←→")


def expect_steps_left(phone, count):
    phone.expect(rf"\b{count} left")


def take_a_step_in_the_move(phone):
    """Whatever brings the move that is due nearer to being played."""
    is_open = re.search(r"Which card|Share the 7.* [1-7] left", phone.text)
    phone.tap("←→" if is_open else "Enter")


def talk(phone, text):
    phone.tap(r"^ >")
    phone.fill("#answer", f"say {text}")


def play_to_the_end(phone):
    """Returns the number of steps that it took."""
    for steps in range(2000):
        phone.expect(f"{MY_MOVE}|{OVER}")
        before = phone.text
        if re.search(OVER, before):
            return steps
        take_a_step_in_the_move(phone)
        until(lambda before=before: phone.text != before)
    raise AssertionError(f"the game does not end:\n{phone.text}")
