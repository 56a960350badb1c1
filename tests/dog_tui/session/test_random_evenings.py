"""Whatever people type and pick, in any order, no session fails and no hand shows uncovered."""

from random import Random

import pytest

from dog_net.protocol.codes import Stage
from dog_tui.prompt import types as cmd
from dog_tui.session import menus

LINES = (
    *("start", "rematch rotate", "rematch draw", "rematch lobby", "autoplay", "return", "undo"),
    *("yes", "no", "sit", "sit 2", "sit with ueli", "swap mia and tim", "draw"),
    *("players 3", "players 6 trios", "players 4", "call me Eva", "name Mia", "clock 30"),
    *("keyboard", "keyboard lea", "lift", "look", "recap", "who", "i", "bot"),
    *("stand-in mia", "nudge", "last time", "quit", "language de", "language en"),
)
# These come late, since a terminal with one player left has nothing to hide.
PARTING_LINES = ("stand up", "dismiss lea", "remove 3")
PARTING_ROWS = ("stand_up", "sit_out", "dismiss", "remove")
# These wait for another process, a port or another person.
SLOW = cmd.Hint | cmd.SwitchSsh | cmd.AddCompanion


def commands_on_offer(session, may_part):
    pages = [menus.table_menu(session), menus.lobby_menu(session), menus.result_menu(session)]
    pages += [menus.seat_menu(session, seat) for seat in range(len(session.table.seats))]
    actions = [each for page in pages for row in page for each in (row, *row.submenu)]
    actions = [each for each in actions if may_part or not each.id.startswith(PARTING_ROWS)]
    commands = [action.command or action.next for action in actions]
    return [each for each in commands if each and not isinstance(each, SLOW | cmd.ChangeSetting)]


@pytest.mark.parametrize("seed", range(2))
async def test_a_random_evening(evening, seed):
    chance = Random(seed)
    host = await evening.host("Ueli", companions=("Tim",))
    couple = await evening.join(host, "Mia", companions=("Lea",))
    terminals = [host, couple, await evening.join(host, "Hans", watch=True)]
    for terminal in terminals:
        terminal.after_change = HandWatch(terminal.session)
    for step in range(200):
        if step == 40:
            await host.type("start")
        terminal = chance.choice(terminals)
        session, roll, may_part = terminal.session, chance.random(), step >= 140
        if roll < 0.5 and session.my_turn and session.draft:
            await terminal.move()
        elif roll < 0.5 and session.curtain:
            await terminal.run(cmd.LiftCurtain())
        elif roll < 0.8:
            await terminal.type(chance.choice(LINES + PARTING_LINES * may_part))
        else:
            await terminal.run(chance.choice(commands_on_offer(session, may_part)))
    assert host.table.game >= 1
    assert max(len(terminal.after_change.seats_seen) for terminal in terminals) > 1


class HandWatch:
    """Fails if one person's hand follows another's with no curtain in between."""

    def __init__(self, session):
        self._session, self._shown = session, None
        self.seats_seen = set()

    def __call__(self):
        session, view = self._session, self._session.view
        if session.curtain or session.table.stage is not Stage.PLAYING:
            self._shown = None
        elif view and view.hand:
            shown, self._shown = self._shown, (session.table.game, view.seat)
            is_other_hand = shown and shown[0] == session.table.game and shown != self._shown
            assert not is_other_hand
            self.seats_seen.add(view.seat)
