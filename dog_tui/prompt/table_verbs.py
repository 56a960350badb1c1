"""Parses the verbs that run a table: bots, rules, the clock, knocks, stand-ins and hosts."""

from dataclasses import replace

from dog_engine.bots import Level
from dog_engine.variant import PRESETS, TABLE_SIZES, HouseRule, Rules, Teams, teams_for
from dog_net.protocol import limits
from dog_net.protocol import requests as ask
from dog_net.protocol.codes import SeatKind, Stage
from dog_net.protocol.requests import Request
from dog_net.protocol.table_state import TableState
from dog_tui.prompt import types as cmd
from dog_tui.prompt.context import ParseContext
from dog_tui.prompt.parse import BadArguments, VerbLine
from dog_tui.prompt.seat_verbs import named_seat, seat_command, seat_in, usage
from dog_tui.prompt.vocabulary import Verb, keywords, switch_in, words_of


def table_command(line: VerbLine, context: ParseContext) -> cmd.Command:
    """Raises `BadArguments`."""
    switch = switch_in(line.rest, context.catalog.language)
    match line.verb:
        case Verb.AUTOPLAY:
            return cmd.Autoplay(switch is not False)
        case Verb.SSH if switch is not None:
            return cmd.SwitchSsh(switch)
        case Verb.TEAMS if not line.rest:
            return cmd.Query(Verb.WHO)
        case Verb.PLAYERS | Verb.TEAMS:
            return _size_and_teams(line, context)
        case Verb.HOUSE:
            return cmd.ChangeRules(replace(context.table.rules, house=_house(line, context)))
        case Verb.CLOCK if not line.rest:
            return cmd.ShowClock()
        case Verb.CLOCK:
            return cmd.Send(ask.SetClock(0 if switch is False else _clock(line)))
        case Verb.LAST_TIME:
            return cmd.RepeatTable()
        case Verb.LEDGER:
            return cmd.OpenPage(cmd.Page.LEDGER)
        case Verb.TAKE_OVER:
            return cmd.TakeOver()
        case Verb.HAND_ON:
            return cmd.LeaveTable(hand_on=True)
        case Verb.ENCRYPTION:
            return cmd.ShowEncryption()
    return seat_command(line, context) or cmd.Send(*_requests(line, context.table))


def resized(rules: Rules, seats: int) -> Rules:
    """Teams that were chosen stay if they fit. Those that only came with the size do not."""
    was_chosen = rules.teams is not teams_for(rules.seats)[0]
    keeps = seats == rules.seats or (was_chosen and rules.teams in teams_for(seats))
    return Rules(seats, rules.house, rules.teams if keeps else None)


def _requests(line: VerbLine, table: TableState) -> list[Request]:
    match line.verb:
        case Verb.SAY if text := line.rest[: limits.CHAT_LENGTH].strip():
            return [ask.Say(text)]
        case Verb.RETURN:
            return [ask.TakeBack()]
        case Verb.BEGIN:
            return [ask.Rematch() if table.stage is Stage.OVER else ask.Begin()]
        case Verb.BOT:
            return [_bot(line, table)]
        case Verb.LEVEL:
            return _levels(line, table)
        case Verb.PACE:
            return [ask.SetPace(_seconds(line, 0, limits.LONGEST_PACE))]
        case Verb.NUDGE:
            return [ask.Nudge(seat_in(line, table) if line.rest else None)]
        case Verb.STAND_IN:
            return [
                ask.HandOver(seat_in(line, table, lambda seat: seat.away and not seat.stand_in))
            ]
        case Verb.WAIT:
            return [ask.WaitFor(seat_in(line, table, lambda seat: seat.away))]
        case Verb.ADMIT | Verb.DENY:
            return [_consent(line, table)]
    raise usage(line)


def _size_and_teams(line: VerbLine, context: ParseContext) -> cmd.Command:
    """`players 3`, `teams singles`, `players 6 trios` or `teams by lot`."""
    rules, words = context.table.rules, words_of(line.rest)
    said = {keywords(context.catalog.language, "teams").whole(word) for word in words}
    size = next((size for size in TABLE_SIZES if str(size) in words), None)
    teams = next((teams for teams in Teams if teams in said), None)
    if teams is None:
        if size is not None and line.verb is Verb.PLAYERS:
            return cmd.ChangeRules(resized(rules, size))
        if "draw" in said:
            return cmd.Send(ask.DrawTeams())
        raise usage(line)
    if (size or rules.seats) not in teams.table_sizes:
        raise BadArguments(f"table_verbs.misfit.{teams}")
    return cmd.ChangeRules(Rules(size or rules.seats, rules.house, teams))


def _level(text: str) -> Level | None:
    return next((level for level in Level if level in words_of(text)), None)


def _bot(line: VerbLine, table: TableState) -> Request:
    seat, level = named_seat(line.rest, table), _level(line.rest)
    if seat is None and set(words_of(line.rest)) - {level}:
        raise usage(line)
    if seat is not None and level and table.seats[seat].kind is SeatKind.BOT:
        return ask.SetLevel(seat, level)
    return ask.AddBot(seat, level)


def _levels(line: VerbLine, table: TableState) -> list[Request]:
    seat, level = named_seat(line.rest, table), _level(line.rest)
    bots = [index for index, who in enumerate(table.seats) if who.kind is SeatKind.BOT]
    if level is None or (seat is None and (len(words_of(line.rest)) > 1 or not bots)):
        raise usage(line)
    return [ask.SetLevel(each, level) for each in (bots if seat is None else [seat])]


def _house(line: VerbLine, context: ParseContext) -> frozenset[HouseRule]:
    """A preset replaces the rules in force, and a rule is switched."""
    said = "".join(words_of(line.rest)).replace("-", "")
    presets = [rules for name, rules in PRESETS.items() if name in said]
    named = {rule for rule in HouseRule if rule.replace("-", "") in said}
    if not presets and not named:
        raise usage(line)
    house = presets[0] if presets else context.table.house
    on = switch_in(line.rest, context.catalog.language)
    return house ^ named if on is None else house | named if on else house - named


def _clock(line: VerbLine) -> int:
    if line.rest == "0":
        return 0
    return round(_seconds(line, limits.SHORTEST_CLOCK, limits.LONGEST_CLOCK))


def _seconds(line: VerbLine, least: float, most: float) -> float:
    number, _, unit = line.rest.replace(",", ".").lower().partition(" ")
    try:
        seconds = float(number.rstrip("s")) * (60 if unit.startswith("min") else 1)
    except ValueError:
        raise usage(line) from None
    if not least <= seconds <= most:
        raise usage(line)
    return seconds


def _consent(line: VerbLine, table: TableState) -> Request:
    """`admit`, `admit Tim`, or `admit Tim 3` for another seat than the one asked for."""
    words = words_of(line.rest)
    number = words[-1] if words and words[-1] in map(str, range(1, len(table.seats) + 1)) else None
    knocks = [
        knock
        for knock in table.knocks
        if words[: -1 if number else None] in ((), words_of(knock.name))
        or words == words_of(knock.name)
    ]
    if not knocks:
        raise usage(line)
    if line.verb is Verb.DENY:
        return ask.Deny(knocks[0].id)
    moved = number and words != words_of(knocks[0].name)
    return ask.Admit(knocks[0].id, int(number) - 1 if number and moved else None)
