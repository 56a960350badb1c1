"""The menus at a table. Each lists what is open to me now, and is made anew whenever it is shown.

A verb that names a menu gets its row there by itself. The rows written out here have a value to
step through, name a person, or change their words with the situation.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from dog_engine.bots import Level
from dog_engine.variant import PRESETS, TABLE_SIZES, HouseRule, Rules, Teams, teams_for
from dog_net.client.events import LinkState
from dog_net.protocol import limits, requests
from dog_net.protocol.codes import Permission, Reseat, SeatKind, Stage
from dog_net.protocol.requests import Request
from dog_net.protocol.sanitize import clean_name
from dog_net.protocol.table_state import Seat
from dog_tui.prompt import types as cmd
from dog_tui.prompt.verb_arguments import resized, seat_beside
from dog_tui.prompt.verbs import MenuName, verbs_in
from dog_tui.session.player_session import PlayerSession
from dog_tui.session.results import MenuRow, TextPrompt, cycle
from dog_tui.session.table_commands import objection_to_page
from dog_tui.settings.model import next_pace
from dog_tui.story.reactions import REACTIONS, reaction_text
from dog_tui.story.words.notices import host_of
from dog_tui.story.words.rulebook import house_rule_line, preset_line

_CLOCKS = (0, 15, 30, 60, 120, 300)


def table_menu(session: PlayerSession) -> list[MenuRow]:
    rows = [
        *_host_change_rows(session),
        *_request_rows(
            session,
            agree_to_undo=requests.AnswerUndo(True),
            refuse_undo=requests.AnswerUndo(False),
        ),
        *_about_people(session),
        *_verb_rows(session, MenuName.TABLE),
        *(talk_rows(session) if session.has_others else ()),
        *_companion_rows(session),
        *_sitting_rows(session),
        *_removal_row(session),
        *_hosting_rows(session),
        *_rename_row(session),
        _row(session, "settings", cmd.OpenPage(cmd.Page.SETTINGS)),
        _row(session, "leave", cmd.LeaveTable()),
    ]
    guide = session.guide
    own = [verb.row for verb in guide.verbs if verb.is_listed]
    return [*own, *(each for each in rows if not (each.command and guide.verb_for(each.command)))]


def result_menu(session: PlayerSession) -> list[MenuRow]:
    table, link = session.table, session.link.state
    may_rematch = Permission.REMATCH in table.may and link is not LinkState.CLOSED
    rotates = table.rules.teams is not Teams.SINGLES or bool(table.queue)
    rotate = cmd.Send(requests.Rematch(seating=Reseat.ROTATE))
    offered: list[tuple[str, bool, cmd.Command]] = [
        # While people wait for a seat, letting them in is the usual thing to do.
        ("take_turns", may_rematch and bool(table.queue), rotate),
        ("rematch", may_rematch, cmd.Send(requests.Rematch())),
        ("rotate", may_rematch and rotates and not table.queue, rotate),
        ("redraw", may_rematch, cmd.Send(requests.Rematch(seating=Reseat.REDRAW))),
        ("lobby", may_rematch, cmd.Send(requests.Rematch(lobby=True))),
    ]
    rows = list(_host_change_rows(session))
    rows += [_row(session, key, command) for key, is_open, command in offered if is_open]
    rows += _verb_rows(session, MenuName.RESULT)
    if link is LinkState.CONNECTED:
        rows += _terms_rows(session)
        rows += _sitting_rows(session)
    rows.append(_row(session, "leave", cmd.LeaveTable()))
    return rows


def talk_rows(session: PlayerSession) -> list[MenuRow]:
    """A line for the table, and the reactions."""
    catalog = session.catalog
    if Permission.SAY not in session.table.may:
        return []
    return [
        MenuRow("talk", catalog("talk.menu"), text_prompt=TextPrompt(catalog("talk.ask"), say)),
        MenuRow("react", catalog("talk.react"), submenu=reaction_rows(session)),
    ]


def reaction_rows(session: PlayerSession) -> tuple[MenuRow, ...]:
    return tuple(
        MenuRow(each, reaction_text(session.catalog, each), cmd.Send(requests.React(each)))
        for each in REACTIONS
    )


def say(text: str) -> cmd.Command:
    return cmd.Send(requests.Say(text.strip())) if text.strip() else cmd.Send()


def _about_people(session: PlayerSession) -> Iterator[MenuRow]:
    table, others = session.table, _people_elsewhere(session)
    possible: list[tuple[Request, str]] = [(requests.TakeBack(), "")]
    for knock in table.knocks:
        if not knock.in_use:
            possible.append((requests.Admit(knock.id), knock.name))
        possible.append((requests.Deny(knock.id), knock.name))
    for number, seat in sorted(others.items(), key=lambda each: not each[1].away):
        is_awaited = number in (session.view.waiting_for if session.view else ()) or (
            seat.owner and table.stage is not Stage.PLAYING
        )
        if is_awaited and not (seat.away or seat.stand_in):
            possible.append((requests.Nudge(number), seat.name))
        if number in table.stand_in_for:
            possible.append((requests.HandOver(number), seat.name))
        if seat.away and not seat.awaited:
            possible.append((requests.WaitFor(number), seat.name))
    for request, name in possible:
        if request.permission in table.may:
            yield _row(session, request.permission, cmd.Send(request), name)
    # The same person on another device, while the old connection still looks alive.
    for knock in table.knocks:
        for number, seat in others.items() if table.is_owner and knock.seat is not None else ():
            if seat.name.casefold() == knock.name.casefold() and not seat.away:
                move = requests.Admit(knock.id, number, in_use=True)
                yield _row(session, "replace", cmd.Send(move), seat.name)


def _removal_row(session: PlayerSession) -> Iterator[MenuRow]:
    """With several people to choose from, they go into a submenu."""
    table, here = session.table, session.local_names
    rows = [_row(session, "dismiss", cmd.DismissCompanion(name), name) for name in here[1:]]
    if Permission.REMOVE in table.may:
        names = (*(seat.name for seat in _people_elsewhere(session).values()), *table.spectators)
        rows += [
            _row(session, "remove", cmd.RemovePerson(name), name)
            for name in names
            if name not in here
        ]
    if len(rows) > 1:
        yield replace(_row(session, "remove_someone", None), submenu=tuple(rows))
    else:
        yield from rows


def _people_elsewhere(session: PlayerSession) -> dict[int, Seat]:
    return {
        number: seat
        for number, seat in enumerate(session.table.seats)
        if seat.kind is SeatKind.PERSON and seat.name not in session.local_names
    }


def lobby_menu(session: PlayerSession) -> list[MenuRow]:
    catalog, table = session.catalog, session.table
    house = MenuRow(
        "house",
        catalog("menus.house_rules"),
        cmd.OpenPage(cmd.Page.HOUSE_RULES),
        _preset_of(table.house) or catalog("menus.own_mix"),
        ", ".join(sorted(table.house)) or catalog("menus.about.classic"),
    )
    return [
        *_host_change_rows(session),
        *_last_table_row(session),
        *([_row(session, "begin", cmd.StartGame())] if Permission.BEGIN in table.may else ()),
        _size_row(session),
        _teams_row(session),
        *_verb_rows(session, MenuName.LOBBY),
        house,
        *_hosting_rows(session),
        *_companion_rows(session),
        *_sitting_rows(session),
        *_rename_row(session),
        _row(session, "leave", cmd.LeaveTable()),
    ]


def house_rules_menu(session: PlayerSession) -> list[MenuRow]:
    catalog, rules = session.catalog, _expected_settings(session).rules

    def change_to(house: frozenset[HouseRule]) -> cmd.Command | None:
        return _change(session, replace(rules, house=house))

    preset = _preset_of(rules.house)
    presets = MenuRow(
        "preset",
        catalog("menus.preset"),
        value=preset or catalog("menus.own_mix"),
        about=preset_line(catalog, preset) if preset else catalog("menus.about.own_mix"),
        previous=change_to(PRESETS[cycle(list(PRESETS), preset or "", -1)]),
        next=change_to(PRESETS[cycle(list(PRESETS), preset or "", 1)]),
    )
    switches = [
        MenuRow(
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


def _last_table_row(session: PlayerSession) -> Iterator[MenuRow]:
    if offer := session.last_table_offer:
        yield MenuRow(
            "last_table", session.catalog("menus.last_table"), cmd.RepeatTable(), "", offer
        )


def _size_row(session: PlayerSession) -> MenuRow:
    rules = _expected_settings(session).rules
    people = sum(seat.kind is SeatKind.PERSON for seat in session.table.seats)
    possible = [resized(rules, size) for size in TABLE_SIZES if size >= people]
    return _choice_row(session, "players", str(rules.seats), "", possible)


def _teams_row(session: PlayerSession) -> MenuRow:
    catalog, rules = session.catalog, _expected_settings(session).rules
    possible = [replace(rules, teams=teams) for teams in teams_for(rules.seats)]
    value, about = (catalog(f"menus.{page}.{rules.teams}") for page in ("kind", "kind_about"))
    return _choice_row(session, "teams", value, about, possible)


def _choice_row(
    session: PlayerSession, key: str, value: str, about: str, possible: list[Rules]
) -> MenuRow:
    current = _expected_settings(session).rules
    before, after = (
        _change(session, cycle(possible, current, step)) if len(possible) > 1 else None
        for step in (-1, 1)
    )
    return MenuRow(key, session.catalog(f"menus.{key}"), None, value, about, before, after)


def _change(session: PlayerSession, rules: Rules) -> cmd.Command | None:
    return (
        cmd.Send(requests.SetRules.of(rules)) if Permission.SET_RULES in session.table.may else None
    )


def _preset_of(house: frozenset[HouseRule]) -> str | None:
    return next((name for name, rules in PRESETS.items() if rules == house), None)


def seat_menu(session: PlayerSession, number: int) -> list[MenuRow]:
    table = session.table
    seat = table.seats[number]
    if number == table.me:
        return [*_rename_row(session), *_move_row(session, number), *_sitting_rows(session)]
    rows = [*_sit_rows(session, number), *_move_row(session, number)]
    if seat.kind is not SeatKind.PERSON:
        if {Permission.ADD_BOT, Permission.SET_LEVEL} & table.may:
            before, after = (_other_bot(session, number, step) for step in (-1, 1))
            label, role = session.catalog("menus.bot"), seat_role(session, number)
            rows.append(MenuRow("bot", label, value=role, previous=before, next=after))
    elif seat.name in session.local_names:
        rows.append(_row(session, "keyboard", cmd.PassKeyboard(seat.name), seat.name))
        if seat.name != session.local_names[0]:
            rows.append(_row(session, "dismiss", cmd.DismissCompanion(seat.name), seat.name))
    elif Permission.REMOVE in table.may:
        rows.append(_row(session, "remove", cmd.RemovePerson(seat.name), seat.name))
    return rows


def seat_role(session: PlayerSession, number: int) -> str:
    catalog, seat = session.catalog, session.table.seats[number]
    if seat.kind is SeatKind.BOT:
        return catalog(f"menus.level.{seat.level}") if seat.level else catalog("menus.bot")
    is_me = number == session.table.me
    roles = {
        "free": seat.kind is SeatKind.EMPTY,
        "you": is_me,
        "here": not is_me and seat.name in session.local_names,
        "owner": seat.owner,
        "away": seat.away,
    }
    held = [catalog(f"menus.role.{role}") for role in roles if roles[role]]
    return ", ".join(held) or catalog("menus.role.ready")


def _sit_rows(session: PlayerSession, number: int) -> Iterator[MenuRow]:
    table = session.table
    seat = table.seats[number]
    is_person = seat.kind is SeatKind.PERSON
    if table.me is None and Permission.TAKE_SEAT in table.may and not is_person:
        yield _row(session, "sit", cmd.Send(requests.TakeSeat(number)))
    if Permission.SIT not in table.may:
        return
    beside = seat_beside(table, number)
    if is_person and beside is not None and beside != table.me:
        yield _row(session, "sit_with", cmd.Send(requests.Sit(beside)), seat.name)
    key = "change_places" if is_person else "sit"
    yield _row(session, key, cmd.Send(requests.Sit(number)), seat.name if is_person else "")


def _move_row(session: PlayerSession, number: int) -> Iterator[MenuRow]:
    """The owner's way to arrange other people."""
    table, catalog = session.table, session.catalog
    if Permission.SWAP_SEATS in table.may and table.seats[number].kind is not SeatKind.EMPTY:
        targets = tuple(
            MenuRow(
                f"seat {other}",
                catalog(
                    "menus.to_seat" if seat.name else "menus.to_free_seat",
                    number=other + 1,
                    name=seat.name,
                ),
                cmd.Send(requests.SwapSeats(number, other)),
            )
            for other, seat in enumerate(table.seats)
            if other != number
        )
        yield replace(_row(session, "move", None, table.seats[number].name), submenu=targets)


def _other_bot(session: PlayerSession, seat: int, step: int) -> cmd.Command:
    now = _expected_settings(session).bots.get(seat)
    level = cycle([None, *Level], now, step)
    if level is None:
        return cmd.Send(requests.RemoveBot(seat))
    return cmd.Send(requests.SetLevel(seat, level) if now else requests.AddBot(seat, level))


def _row(session: PlayerSession, key: str, command: cmd.Command | None, name: str = "") -> MenuRow:
    """Worded by `menus.KEY`, and explained by `menus.about.KEY` if there is such an entry."""
    catalog = session.catalog
    about = catalog(f"menus.about.{key}") if key in catalog.entry("menus.about") else ""
    return MenuRow(
        f"{key} {name}".strip(), catalog(f"menus.{key}", name=name), command, about=about
    )


def _verb_rows(session: PlayerSession, menu: MenuName) -> Iterator[MenuRow]:
    catalog = session.catalog
    for verb, command in verbs_in(menu, session.table.stage):
        if _is_open(session, command):
            about = f"verbs.{verb}.about"
            label = catalog(f"verbs.{verb}.label")
            yield MenuRow(verb, label, command, about=catalog(about) if catalog.has(about) else "")


def _is_open(session: PlayerSession, command: cmd.Command) -> bool:
    table, view = session.table, session.view
    match command:
        case cmd.Send(asked):
            return all(request.permission in table.may for request in asked)
        case cmd.OpenPage(page):
            return objection_to_page(session, page) is None
        case cmd.Hint():
            return table.hints and view is not None and view.may_act
        case cmd.Autoplay():
            is_playing = table.me is not None and Permission.TAKE_BACK not in table.may
            return table.hints and is_playing and Permission.HAND_OVER in table.may
    return True


def _request_rows(session: PlayerSession, **possible: requests.Request) -> Iterator[MenuRow]:
    """A row for each request that the table would grant me."""
    for key, request in possible.items():
        if request.permission in session.table.may:
            yield _row(session, key, cmd.Send(request))


def _terms_rows(session: PlayerSession) -> Iterator[MenuRow]:
    catalog, table, settings = session.catalog, session.table, _expected_settings(session)
    if Permission.SET_MATCH in table.may:
        first_to, lengths = settings.first_to, (0, *limits.MATCH_LENGTHS)
        yield MenuRow(
            "match",
            catalog("evening.match.label"),
            value=catalog("evening.match.value" if first_to else "session.off", n=first_to),
            about=catalog("evening.match.about"),
            previous=cmd.Send(requests.SetMatch(cycle(lengths, first_to, -1))),
            next=cmd.Send(requests.SetMatch(cycle(lengths, first_to, 1))),
        )
    if Permission.SET_HINTS in table.may:
        switch = cmd.Send(requests.SetHints(not settings.hints))
        label, about = catalog("evening.hints.label"), catalog("evening.hints.about")
        value = catalog("session.on" if settings.hints else "session.off")
        yield MenuRow("hints", label, None, value, about, switch, switch)


def _hosting_rows(session: PlayerSession) -> Iterator[MenuRow]:
    """The match, hints, the turn clock, the bots' pace and the doors, for whoever may set them."""
    yield from _terms_rows(session)
    catalog, table, settings = session.catalog, session.table, _expected_settings(session)
    if Permission.SET_CLOCK in table.may:
        yield MenuRow(
            "clock",
            catalog("menus.clock"),
            value=catalog("menus.seconds", seconds=settings.clock)
            if settings.clock
            else catalog("session.off"),
            about=catalog("menus.about.clock"),
            previous=cmd.Send(requests.SetClock(cycle(_CLOCKS, settings.clock, -1))),
            next=cmd.Send(requests.SetClock(cycle(_CLOCKS, settings.clock, 1))),
        )
    if Permission.SET_PACE in table.may:
        yield MenuRow(
            "pace",
            catalog("menus.pace"),
            value=catalog("menus.seconds", seconds=settings.pace),
            about=catalog("menus.about.pace"),
            previous=cmd.ChangeSetting("pace", next_pace(settings.pace, -1)),
            next=cmd.ChangeSetting("pace", next_pace(settings.pace, 1)),
        )
    if invitation := session.invitation:
        value = catalog("session.on" if invitation.link else "session.off")
        yield replace(_row(session, "web", cmd.SwitchWeb(True)), value=value)
        if invitation.link:  # A row of its own, since one stray arrow would send every phone away.
            yield _row(session, "web_off", cmd.SwitchWeb(False))
        switch = cmd.SwitchSsh(not invitation.ssh)
        value = catalog("session.on" if invitation.ssh else "session.off")
        about = catalog("menus.about.ssh")
        yield MenuRow("ssh", catalog("menus.ssh"), None, value, about, switch, switch)
        lock = cmd.SwitchPrivate(not invitation.private)
        value = catalog("session.on" if invitation.private else "session.off")
        yield replace(_row(session, "private", None), value=value, previous=lock, next=lock)


def _host_change_rows(session: PlayerSession) -> Iterator[MenuRow]:
    if session.succession and session.succession.may_take_over:
        yield _row(session, "take_over", cmd.TakeOver())
    for other in session.succession.other_tables if session.succession else ():
        yield _row(session, "follow", cmd.Follow(other.venue.name), host_of(session.catalog, other))


def _sitting_rows(session: PlayerSession) -> Iterator[MenuRow]:
    """Taking a seat, or giving it up to watch."""
    table = session.table
    at_once = table.stage is Stage.LOBBY
    if table.me is None:
        has_room = any(seat.kind is not SeatKind.PERSON for seat in table.seats)
        take, stand = "take_seat" if at_once and has_room else "queue", "leave_queue"
    else:
        take, stand = "stay_seated", "stand_up" if at_once else "sit_out"
    possible: dict[str, requests.Request] = {take: requests.TakeSeat(), stand: requests.StandUp()}
    is_alone = not (session.invitation or session.has_others or len(session.local_names) > 1)
    if table.me is None or not is_alone:
        yield from _request_rows(session, **possible)


def _rename_row(session: PlayerSession) -> Iterator[MenuRow]:
    catalog, table = session.catalog, session.table
    if Permission.RENAME in table.may:
        prompt = TextPrompt(catalog("session.ask_name"), _rename, table.my_name)
        yield MenuRow("rename", catalog("menus.rename"), value=table.my_name, text_prompt=prompt)


def _companion_rows(session: PlayerSession) -> Iterator[MenuRow]:
    """Sharing this terminal."""
    catalog, table, here = session.catalog, session.table, session.local_names
    for name in here:
        if name != table.my_name:
            yield _row(session, "keyboard", cmd.PassKeyboard(name), name)
    open_seats = [n for n, seat in enumerate(table.seats) if seat.kind is not SeatKind.PERSON]
    if session.takes_companions and open_seats:
        prompt = TextPrompt(catalog("session.ask_companion"), _add_companion)
        about = catalog("menus.about.add_companion")
        yield MenuRow(
            "add_companion", catalog("menus.add_companion"), about=about, text_prompt=prompt
        )
        in_pairs = table.rules.teams is Teams.PAIRS and table.me is not None
        if in_pairs and len(here) == 1 and table.stage is Stage.LOBBY:
            yield _row(session, "both_hands", cmd.AddCompanion())


def _rename(text: str) -> cmd.Command:
    return cmd.ChangeSetting("name", clean_name(text)) if text.strip() else cmd.Send()


def _add_companion(text: str) -> cmd.Command:
    return cmd.AddCompanion(clean_name(text)) if text.strip() else cmd.Send()


class _Settings(NamedTuple):
    """A table's, as they will be once it has answered my requests.

    Rows step on from these. From the last report, a second quick key would only repeat the first.
    """

    rules: Rules
    clock: int
    pace: float
    hints: bool
    first_to: int
    bots: dict[int, Level | None]  # By seat.


def _expected_settings(session: PlayerSession) -> _Settings:
    client = session.owner_client
    table = client.table
    bots = {number: seat.level for number, seat in enumerate(table.seats)}
    settings = _Settings(table.rules, table.clock, table.pace, table.hints, table.first_to, bots)
    for request in client.unanswered:
        match request:
            case requests.SetRules():
                settings = settings._replace(rules=request.rules or settings.rules)
            case requests.SetClock(seconds):
                settings = settings._replace(clock=seconds)
            case requests.SetPace(pace):
                settings = settings._replace(pace=pace)
            case requests.SetHints(on):
                settings = settings._replace(hints=on)
            case requests.SetMatch(first_to):
                settings = settings._replace(first_to=first_to)
            case requests.AddBot(int(seat), level) | requests.SetLevel(seat, level):
                bots[seat] = level
            case requests.RemoveBot(seat):
                bots[seat] = None
    return settings
