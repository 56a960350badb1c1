"""Parses the verbs that concern the table: seats, bots, rules, rematches and the like."""

from collections.abc import Callable
from typing import Literal

from dog_engine.bots import Level
from dog_engine.variant import PRESETS, HouseRule
from dog_net.protocol import limits
from dog_net.protocol import requests as ask
from dog_net.protocol.codes import SeatKind, Stage
from dog_net.protocol.requests import Request
from dog_net.protocol.table_state import Seat, TableState
from dog_tui.commands import types as cmd
from dog_tui.commands.context import ParseContext
from dog_tui.commands.parse import BadArguments, VerbLine
from dog_tui.commands.vocabulary import Verb, switch_in, words_of

_SIZES: dict[str, Literal[4, 6]] = {"4": 4, "6": 6}


class _Unclear(Exception):
    pass


def table_command(line: VerbLine, context: ParseContext) -> cmd.Command:
    """Raises `BadArguments`."""
    try:
        return _command(line, context)
    except _Unclear:
        raise BadArguments(f"prompt.usage.{line.verb}") from None


def _command(line: VerbLine, context: ParseContext) -> cmd.Command:
    switch = switch_in(line.rest, context.catalog.language)
    match line.verb:
        case Verb.GREET:
            return cmd.Greet(line.rest[: limits.CHAT_LENGTH])
        case Verb.AUTOPLAY:
            return cmd.Autoplay(switch is not False)
        case Verb.SSH if switch is not None:
            return cmd.SwitchSsh(switch)
        case Verb.REMOVE:
            return _removal(line.rest, context.table)
    return cmd.Send(*_requests(line, context))


def _requests(command: VerbLine, context: ParseContext) -> list[Request]:
    table, rest = context.table, command.rest
    match command.verb:
        case Verb.SAY if words := rest[: limits.CHAT_LENGTH].strip():
            return [ask.Say(words)]
        case Verb.RETURN:
            return [ask.TakeBack()]
        case Verb.BEGIN:
            return [ask.Rematch() if table.stage is Stage.OVER else ask.Begin()]
        case Verb.REMATCH:
            return [ask.Rematch(lobby=bool(rest))]
        case Verb.SIT:
            return [ask.Sit(_seat_to_take(rest, table))]
        case Verb.BOT:
            return _bots(rest, table)
        case Verb.LEVEL:
            return _levels(rest, table)
        case Verb.PLAYERS if rest in _SIZES:
            return [ask.SetRules(_SIZES[rest], table.house)]
        case Verb.HOUSE if rest:
            return [ask.SetRules(_SIZES[str(len(table.seats))], _house(rest, context))]
        case Verb.PACE:
            return [ask.SetPace(_seconds(rest))]
        case Verb.NUDGE:
            return [ask.Nudge(_seat(rest, table) if rest else None)]
        case Verb.STAND_IN:
            return [ask.HandOver(_seat(rest, table, lambda seat: seat.away and not seat.stand_in))]
        case Verb.WAIT:
            return [ask.WaitFor(_seat(rest, table, lambda seat: seat.away))]
        case Verb.ADMIT | Verb.DENY:
            return [_consent(command, table)]
    raise _Unclear


def _named_seat(text: str, table: TableState) -> int | None:
    """By name, by the first word of a name, or by number."""
    words = words_of(text)
    names = [words_of(name) for name in table.names]
    by_number = [seat for seat in range(len(names)) if str(seat + 1) in words]
    by_word = [seat for seat, name in enumerate(names) if name and name[0] in words]
    exact = [
        seat for seat, name in enumerate(table.names) if name and name.casefold() == text.casefold()
    ]
    # "Zoë II" holds the name "Zoë" too, so the longest counts.
    whole = [seat for seat in by_word if set(names[seat]) <= set(words)]
    longest = [seat for seat in whole if all(len(names[seat]) >= len(names[s]) for s in whole)]
    candidates = (exact, longest, by_word, by_number)
    return next((found[0] for found in candidates if len(found) == 1), None)


def _seat(text: str, table: TableState, obvious: Callable[[Seat], bool] | None = None) -> int:
    """With no words, the one seat that is obviously meant."""
    seats = [seat for seat, who in enumerate(table.seats) if obvious and obvious(who)]
    seat = seats[0] if not text and len(seats) == 1 else _named_seat(text, table)
    if seat is None:
        raise _Unclear
    return seat


def _seat_to_take(text: str, table: TableState) -> int:
    """A person's name means the seat of that person's partner."""
    seat = _seat(text, table)
    by_name = not any(word.isdigit() for word in words_of(text))
    partners = by_name and table.seats[seat].kind is SeatKind.PERSON and seat != table.me
    if not partners:
        return seat
    mates = [mate for mate in table.rules.team(seat) if mate != seat]
    return mates[0] if mates else seat


def _level(text: str) -> Level | None:
    return next((level for level in Level if level in words_of(text)), None)


def _bots(text: str, table: TableState) -> list[Request]:
    seat, level = _named_seat(text, table), _level(text)
    if seat is None and set(words_of(text)) - {level}:
        raise _Unclear
    if seat is not None and level and table.seats[seat].kind is SeatKind.BOT:
        return [ask.SetLevel(seat, level)]
    return [ask.AddBot(seat, level)]


def _levels(text: str, table: TableState) -> list[Request]:
    seat, level = _named_seat(text, table), _level(text)
    bots = [index for index, who in enumerate(table.seats) if who.kind is SeatKind.BOT]
    if level is None or (seat is None and (len(words_of(text)) > 1 or not bots)):
        raise _Unclear
    return [ask.SetLevel(each, level) for each in (bots if seat is None else [seat])]


def _removal(text: str, table: TableState) -> cmd.Command:
    for name in table.spectators:
        if name.casefold() == text.casefold():
            return cmd.RemovePerson(name)
    seat = _seat(text, table, lambda seat: seat.kind is SeatKind.BOT)
    if table.seats[seat].kind is SeatKind.PERSON:
        return cmd.RemovePerson(table.seats[seat].name)
    return cmd.Send(ask.RemoveBot(seat))


def _house(text: str, context: ParseContext) -> frozenset[HouseRule]:
    """A preset replaces the rules in force, and a rule is switched."""
    said = "".join(words_of(text)).replace("-", "")
    presets = [rules for name, rules in PRESETS.items() if name in said]
    named = {rule for rule in HouseRule if rule.replace("-", "") in said}
    if not presets and not named:
        raise _Unclear
    house = presets[0] if presets else context.table.house
    on = switch_in(text, context.catalog.language)
    return house ^ named if on is None else house | named if on else house - named


def _seconds(text: str) -> float:
    try:
        seconds = float(text.replace(",", ".").rstrip("s "))
    except ValueError:
        raise _Unclear from None
    if not 0 <= seconds <= limits.LONGEST_PACE:
        raise _Unclear
    return seconds


def _consent(command: VerbLine, table: TableState) -> Request:
    """`admit`, `admit Tim`, or `admit Tim 3` for another seat than the one asked for."""
    words = words_of(command.rest)
    number = words[-1] if words and words[-1] in map(str, range(1, len(table.seats) + 1)) else None
    knocks = [
        knock
        for knock in table.knocks
        if words[: -1 if number else None] in ((), words_of(knock.name))
        or words == words_of(knock.name)
    ]
    if not knocks:
        raise _Unclear
    if command.verb is Verb.DENY:
        return ask.Deny(knocks[0].id)
    moved = number and words != words_of(knocks[0].name)
    return ask.Admit(knocks[0].id, int(number) - 1 if number and moved else None)
