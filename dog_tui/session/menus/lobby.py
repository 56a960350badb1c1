"""The lobby's menus: the table's size, teams and house rules."""

from collections.abc import Iterator
from dataclasses import replace

from dog_engine.variant import PRESETS, TABLE_SIZES, HouseRule, Rules, teams_for
from dog_net.protocol import requests
from dog_net.protocol.codes import Permission, SeatKind
from dog_tui.prompt import types as cmd
from dog_tui.prompt.verb_arguments import resized
from dog_tui.session.menu_action import Action, cycle
from dog_tui.session.menus.rows import (
    companion_rows,
    host_change_rows,
    hosting_rows,
    rename_row,
    request_rows,
    row,
    sitting_rows,
)
from dog_tui.session.player_session import PlayerSession
from dog_tui.story.words.rulebook import house_rule_line, preset_line


def lobby_menu(session: PlayerSession) -> list[Action]:
    catalog, table = session.catalog, session.table
    house = Action(
        "house",
        catalog("menus.house_rules"),
        cmd.OpenPage(cmd.Page.HOUSE_RULES),
        _preset_of(table.house) or catalog("menus.own_mix"),
        ", ".join(sorted(table.house)) or catalog("menus.about.classic"),
    )
    return [
        *host_change_rows(session),
        *_last_table_row(session),
        *([row(session, "begin", cmd.StartGame())] if Permission.BEGIN in table.may else ()),
        _size_row(session),
        _teams_row(session),
        *request_rows(session, draw=requests.DrawTeams()),
        house,
        *hosting_rows(session),
        *companion_rows(session),
        *sitting_rows(session),
        *rename_row(session),
        row(session, "leave", cmd.LeaveTable()),
    ]


def house_rules_menu(session: PlayerSession) -> list[Action]:
    catalog, rules = session.catalog, session.table_settings.rules

    def change_to(house: frozenset[HouseRule]) -> cmd.Command | None:
        return _change(session, replace(rules, house=house))

    preset = _preset_of(rules.house)
    presets = Action(
        "preset",
        catalog("menus.preset"),
        value=preset or catalog("menus.own_mix"),
        about=preset_line(catalog, preset) if preset else catalog("menus.about.own_mix"),
        previous=change_to(PRESETS[cycle(list(PRESETS), preset or "", -1)]),
        next=change_to(PRESETS[cycle(list(PRESETS), preset or "", 1)]),
    )
    switches = [
        Action(
            rule,
            catalog(f"screens.house_rule.{rule}"),
            value=catalog("session.on" if rule in rules.house else "session.off"),
            about=house_rule_line(catalog, rule),
            previous=change_to(rules.house ^ {rule}),
            next=change_to(rules.house ^ {rule}),
        )
        for rule in HouseRule
    ]
    return [presets, *switches]


def _last_table_row(session: PlayerSession) -> Iterator[Action]:
    if offer := session.last_table.offer:
        yield Action(
            "last_table", session.catalog("menus.last_table"), cmd.RepeatTable(), "", offer
        )


def _size_row(session: PlayerSession) -> Action:
    rules = session.table_settings.rules
    people = sum(seat.kind is SeatKind.PERSON for seat in session.table.seats)
    possible = [resized(rules, size) for size in TABLE_SIZES if size >= people]
    return _choice_row(session, "players", str(rules.seats), "", possible)


def _teams_row(session: PlayerSession) -> Action:
    catalog, rules = session.catalog, session.table_settings.rules
    possible = [replace(rules, teams=teams) for teams in teams_for(rules.seats)]
    value, about = (catalog(f"menus.{page}.{rules.teams}") for page in ("kind", "kind_about"))
    return _choice_row(session, "teams", value, about, possible)


def _choice_row(
    session: PlayerSession, key: str, value: str, about: str, possible: list[Rules]
) -> Action:
    current = session.table_settings.rules
    before, after = (
        _change(session, cycle(possible, current, step)) if len(possible) > 1 else None
        for step in (-1, 1)
    )
    return Action(key, session.catalog(f"menus.{key}"), None, value, about, before, after)


def _change(session: PlayerSession, rules: Rules) -> cmd.Command | None:
    return cmd.ChangeRules(rules) if Permission.SET_RULES in session.table.may else None


def _preset_of(house: frozenset[HouseRule]) -> str | None:
    return next((name for name, rules in PRESETS.items() if rules == house), None)
