"""Plays on a phone by taps alone. Only this file knows where the table's screen has what."""

import re

MY_MOVE = r"YOUR TURN|Which card do you give"
OVER = r"Replay +Figures"

# On a tall phone, from the bottom and the right.
_PLAY_ROW, _USES_ROW, _LAST_OPTION_ROW, _PLUS_COLUMN = -5, -8, -13, -4
_ROWS_OF_CONTROLS = 20


def choose_a_seven(phone):
    phone.tap("split")
    phone.expect("Share the 7")


def add_a_step(phone):
    """To Asta."""
    phone.tap_cell(_PLUS_COLUMN, _counters(phone.expect("Share the 7").string)[0])


def expect_steps(phone, count):
    """For Asta, with one other dog."""
    phone.expect(rf"Play +{count} \+ {7 - count}")


def take_a_step(phone, before):
    """Whatever brings the move nearer to being played that is due on the screen `before`."""
    rows = before.splitlines()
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
    # The board moves by itself, so only the controls show that the tap has arrived.
    controls = "\n".join(rows[-_ROWS_OF_CONTROLS:])
    phone.expect(rf"\A(?![\s\S]*{re.escape(controls)}\Z)")


def talk(phone, text):
    phone.tap(r"Talk|Reden")
    phone.tap(r"Write|Schreiben")
    phone.fill("#answer", text)


def play_to_the_end(phone):
    """Returns the number of steps that it took. The result follows the last card by itself."""
    for steps in range(600):
        screen = phone.expect(f"{MY_MOVE}|{OVER}").string  # A second look might find another.
        if re.search(OVER, screen):
            return steps
        take_a_step(phone, screen)
    raise AssertionError(f"the game does not end:\n{phone.text}")


def _counters(text):
    rows = text.splitlines()
    first = next(y for y, row in enumerate(rows) if "Share the 7" in row) + 1
    return range(first, len(rows) + _LAST_OPTION_ROW + 1, 3)
