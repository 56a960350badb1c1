"""Plays on a phone by taps alone. Only this file knows where the table's screen has what."""

import re

MY_MOVE = r"YOUR TURN|EXCHANGE"
OVER = r"Rematch"


def choose_a_seven(phone):
    phone.tap(r"^ .*  (7)  ")
    phone.tap("Enter")
    phone.expect("Share the 7")


def add_a_step(phone):
    phone.tap("←→")


def expect_steps(phone, count):
    """For the first dog."""
    phone.expect(rf"Asta +◂ {count} ▸")


def take_a_step(phone):
    """Whatever brings the move that is due nearer to being played."""
    before = phone.text
    is_open = re.search(r"Left and Right choose|Share the 7.* [1-7] left", before)
    if place := phone.place_of("←→" if is_open else "Enter"):  # Or the table has just moved on.
        phone.tap_at(*place)
    phone.expect_change(before)


def talk(phone, text):
    phone.tap(r"^ > +(\S+)")
    phone.fill("#answer", f"say {text}")


def play_to_the_end(phone):
    """Returns the number of steps that it took."""
    for steps in range(400):
        phone.expect(f"{MY_MOVE}|{OVER}")
        if re.search(OVER, phone.text):
            return steps
        take_a_step(phone)
    raise AssertionError(f"the game does not end:\n{phone.text}")
