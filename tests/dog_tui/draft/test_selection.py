"""Clicks that arrive faster than the screen is drawn."""

from dog_tui.draft.selection import Selection
from tests.dog_tui.tui.player import seated


async def test_a_click_on_a_row_or_card_that_is_gone_changes_nothing():
    async with seated("5,20/h/h/h", "2 4 7 J K W") as player:
        selection = Selection()
        selection.follow(player.session.view, player.session.draft)
    for slot in (0, 2):  # A list of options, and a 7's counters.
        selection.pick_card(slot)
        before = selection.slot, selection.previewed, selection.dog
        assert not selection.point_at(9) and not selection.point_at(0, 6)
        selection.pick_card(6)
        assert (selection.slot, selection.previewed, selection.dog) == before
