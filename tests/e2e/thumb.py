"""Plays on a phone by taps alone. Only this file knows where the table's screen has what."""

import re

MY_MOVE = r"YOUR TURN|Which card do you give"
OVER = r"Replay +Figures"

# On a tall phone, from the bottom and the right.
_PLAY_ROW, _USES_ROW, _LAST_OPTION_ROW, _PLUS_COLUMN = -5, -8, -13, -4


def choose_a_seven(phone):
    phone.tap("split")
    phone.expect("Share the 7")


def add_a_step(phone):
    """To Asta."""
    phone.tap_cell(_PLUS_COLUMN, _counters(phone.text)[0])


def expect_steps(phone, count):
    """For Asta, with one other dog."""
    phone.expect(rf"Play +{count} \+ {7 - count}")


def take_a_step(phone):
    """Whatever brings the move that is due nearer to being played."""
    before = phone.text
    rows = [""] * -_LAST_OPTION_ROW + before.splitlines()  # A notice has fewer.
    if re.search(r"\b(Play|Give|Fold)\b", rows[_PLAY_ROW]):
        phone.tap_cell(-12, _PLAY_ROW)
    elif " left" in rows[_PLAY_ROW]:
        for y in _counters(before):  # A dog that is blocked takes no step.
            phone.tap_cell(_PLUS_COLUMN, y)
    elif "Choose above" in rows[_PLAY_ROW]:
        phone.tap_cell(3, _LAST_OPTION_ROW)
    elif re.search("Tap a card|Back", rows[_PLAY_ROW]):
        cards = list(re.finditer(r"[^ ▐▌]+( [^ ▐▌]+)*", rows[_USES_ROW]))
        chosen = next(
            (
                at
                for at, card in enumerate(cards)
                if "▲" in rows[_USES_ROW + 1][slice(*card.span())]
            ),
            -1,
        )
        phone.tap_cell(cards[(chosen + 1) % len(cards)].start() + 1, _USES_ROW)
    elif "See the result" in before:
        phone.tap("See the result")
    phone.expect_change(before)


def talk(phone, text):
    phone.tap(r"Talk|Reden")
    phone.tap(r"Write|Schreiben")
    phone.fill("#answer", text)


def play_to_the_end(phone):
    """Returns the number of steps that it took."""
    for steps in range(600):
        phone.expect(f"{MY_MOVE}|{OVER}|See the result")
        if re.search(OVER, phone.text):
            return steps
        take_a_step(phone)
    raise AssertionError(f"the game does not end:\n{phone.text}")


def _counters(text):
    rows = text.splitlines()
    first = next(y for y, row in enumerate(rows) if "Share the 7" in row) + 1
    return range(first, len(rows) + _LAST_OPTION_ROW + 1, 3)
