"""Parses the verbs about seats and people: who sits where, and who shares this terminal."""

from collections.abc import Callable

from dog_net.protocol import requests as ask
from dog_net.protocol.codes import Reseat, SeatKind
from dog_net.protocol.sanitize import clean_name
from dog_net.protocol.table_state import Seat, TableState
from dog_tui.prompt import types as cmd
from dog_tui.prompt.context import ParseContext
from dog_tui.prompt.parse import BadArguments, VerbLine
from dog_tui.prompt.tokens import TokenKind
from dog_tui.prompt.vocabulary import Verb, keywords, words_of

_LONGEST_NAME = 3  # Words.


def seat_command(line: VerbLine, context: ParseContext) -> cmd.Command | None:
    """None for another verb. Raises `BadArguments`."""
    table, rest = context.table, line.rest
    is_name = _could_be_a_name(rest, context)
    match line.verb:
        case Verb.SIT:
            return cmd.Send(_sit(line, table))
        case Verb.PLACES:
            return cmd.Send(_change_places(line, context))
        case Verb.DRAW if not rest:
            return cmd.Send(ask.DrawTeams())
        case Verb.STAND_UP if not rest:
            return cmd.Send(ask.StandUp())
        case Verb.REMATCH:
            return cmd.Send(_rematch(rest, context.catalog.language))
        case Verb.RENAME if is_name:
            return cmd.ChangeSetting("name", clean_name(rest))
        case Verb.COMPANION if is_name:
            return cmd.AddCompanion(clean_name(rest))
        case Verb.BOTH_HANDS:
            return cmd.AddCompanion()
        case Verb.DISMISS:
            return cmd.DismissCompanion(rest)
        case Verb.KEYBOARD:
            return cmd.PassKeyboard(rest)
        case Verb.LIFT if not rest:
            return cmd.LiftCurtain()
        case Verb.REMOVE:
            return _removal(line, table)
    return None


def usage(line: VerbLine) -> BadArguments:
    return BadArguments(f"table_verbs.usage.{line.verb}")


def named_seat(text: str, table: TableState) -> int | None:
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


def seat_in(
    line: VerbLine, table: TableState, obvious: Callable[[Seat], bool] | None = None
) -> int:
    """With no words, the one seat that is obviously meant. Raises `BadArguments`."""
    seats = [seat for seat, who in enumerate(table.seats) if obvious and obvious(who)]
    seat = seats[0] if not line.rest and len(seats) == 1 else named_seat(line.rest, table)
    if seat is None:
        raise usage(line)
    return seat


def seat_beside(table: TableState, seat: int) -> int | None:
    """The seat on which I would be in that seat's team, if possible without moving a person."""
    mates = [mate for mate in table.rules.team(seat) if mate != seat]
    if table.me in mates:
        return table.me
    return min(mates, key=lambda mate: table.seats[mate].kind is SeatKind.PERSON, default=None)


def _could_be_a_name(text: str, context: ParseContext) -> bool:
    """`name my dogs` is a sentence, and renames nobody."""
    first, *others = text.split() or [""]
    token = context.lexicon.whole(first)
    is_sentence = bool(others) and token is not None and token.kind is not TokenKind.DOG_REF
    return bool(first) and len(others) < _LONGEST_NAME and not is_sentence


def _sit(line: VerbLine, table: TableState) -> ask.Request:
    """A person's name means a seat in that person's team."""
    if not line.rest and (table.me is None or table.seats[table.me].standing_up):
        return ask.TakeSeat()
    seat = seat_in(line, table)
    by_name = not any(word.isdigit() for word in words_of(line.rest))
    if by_name and table.seats[seat].kind is SeatKind.PERSON and seat != table.me:
        if (beside := seat_beside(table, seat)) is None:
            raise BadArguments("table_verbs.no_teams")
        seat = beside
    return ask.TakeSeat(seat) if table.me is None else ask.Sit(seat)


def _change_places(line: VerbLine, context: ParseContext) -> ask.Request:
    """With one seat named it is I who move, and with two it is they."""
    table, words = context.table, line.rest.split()

    def seat_named(part: list[str]) -> int | None:
        is_me = any(map(keywords(context.catalog.language, "self").whole, part))
        return table.me if is_me else named_seat(" ".join(part), table)

    is_one_name = line.rest.casefold() in (name.casefold() for name in table.names)
    for cut in () if is_one_name else reversed(range(1, len(words))):
        first, second = seat_named(words[:cut]), seat_named(words[cut:])
        if first is not None and second is not None and first != second:
            if table.me in (first, second):
                return ask.Sit(second if first == table.me else first)
            return ask.SwapSeats(first, second)
    return ask.Sit(seat_in(line, table))


def _rematch(text: str, language: str) -> ask.Rematch:
    """Any word that names no way to sit leads back to the lobby."""
    said = {keywords(language, "rematch").whole(word) for word in words_of(text)}
    seating = next((kind for kind in Reseat if kind in said), None)
    return ask.Rematch("lobby" in said or (bool(text) and not seating), seating or Reseat.KEEP)


def _removal(line: VerbLine, table: TableState) -> cmd.Command:
    for name in table.spectators:
        if name.casefold() == line.rest.casefold():
            return cmd.RemovePerson(name)
    seat = seat_in(line, table, lambda seat: seat.kind is SeatKind.BOT)
    if table.seats[seat].kind is SeatKind.PERSON:
        return cmd.RemovePerson(table.seats[seat].name)
    return cmd.Send(ask.RemoveBot(seat))
