"""The house rules in force, each explained in a line. The owner can change them here."""

from functools import partial

from dog_engine.variant import PRESETS, HouseRule
from dog_net.protocol.codes import Permission
from dog_net.protocol.requests import SetRules
from dog_tui.screens.pages import MenuPage
from dog_tui.screens.table.pane import TableSide
from dog_tui.text.rulebook import house_rule_line, preset_line
from dog_tui.widgets.menu import GAP, Item, turned


def preset_of(house: frozenset[HouseRule]) -> str | None:
    return next((name for name, rules in PRESETS.items() if rules == house), None)


def set_rules(seats: int, house: frozenset[HouseRule]) -> SetRules:
    return SetRules(6 if seats == 6 else 4, house)


def _explained(rule: Item) -> list[Item]:
    return [rule._replace(about=""), Item(f"about {rule.id}", f"  {rule.about}", ink="faint")]


class HouseRulesPage(MenuPage):
    def __init__(self, side: TableSide) -> None:
        super().__init__(side.shell)
        self._session = side.session

    def heading(self) -> str:
        return self.words("screens.lobby.house_rules")

    def items(self) -> list[Item]:
        words, table = self.words, self._session.table
        mine, preset = Permission.SET_RULES in table.may, preset_of(table.house)
        presets = Item(
            "preset",
            words("screens.lobby.preset"),
            value=preset or words("screens.lobby.own_mix"),
            turn=self._turn_preset if mine else None,
            about=preset_line(words, preset) if preset else words("screens.lobby.about.own_mix"),
        )
        rules = [
            Item(
                rule,
                rule,
                value=words("screens.on" if rule in table.house else "screens.off"),
                turn=partial(self._toggle, rule) if mine else None,
                about=house_rule_line(words, rule),
                ink="bold" if rule in table.house else "",
            )
            for rule in HouseRule
        ]
        if self.shell.terminal.box.width >= 80 and self.shell.terminal.box.height >= 24:
            rules = [row for rule in rules for row in _explained(rule)]
        return [presets, GAP, *rules, GAP, self.back_item()]

    def _turn_preset(self, step: int) -> None:
        now = preset_of(self._session.table.house) or ""
        self._set(PRESETS[turned(list(PRESETS), now, step)])

    def _toggle(self, rule: HouseRule, _step: int) -> None:
        self._set(self._session.table.house ^ {rule})

    def _set(self, house: frozenset[HouseRule]) -> None:
        self._session.client.send(set_rules(len(self._session.table.seats), house))
