"""Reads the words that follow a verb.

Each reader gives the verb's command, or None where the line is a sentence that only opens with the
verb. It raises `BadArguments` for an order that does not say enough.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from dog_engine.bots import Level
from dog_engine.variant import PRESETS, TABLE_SIZES, HouseRule, Rules, Teams, teams_for
from dog_net.protocol import limits, requests
from dog_net.protocol.codes import Reseat, SeatKind, Stage
from dog_net.protocol.sanitize import clean_name
from dog_net.protocol.table_state import Seat, TableState
from dog_tui.language.catalog import LANGUAGES, Catalog
from dog_tui.language.dogs_and_landmarks import DOG_NAMES
from dog_tui.language.names import number_name
from dog_tui.language.words import keywords, words_of
from dog_tui.prompt import types as cmd
from dog_tui.prompt.context import ParseContext
from dog_tui.prompt.types import Page, QueryKind
from dog_tui.settings.file import language_named, pace_in
from dog_tui.settings.model import Verbosity
from dog_tui.story.reactions import REACTIONS, reaction_text
from dog_tui.story.words.rulebook import rules_on

_LONGEST_NAME = 3  # Words.
_LONGEST_SUBJECT = 2  # Words.


class BadArguments(Exception):
    """The words after a verb do not say enough. The catalogue's entry tells what would."""

    def __init__(self, key: str, **values: object) -> None:
        super().__init__(key)
        self.key, self.values = key, values


class VerbLine(NamedTuple):
    verb: str
    after: str = ""  # What follows the verb, as it was typed.
    text: str = ""  # The whole line.

    @property
    def rest(self) -> str:
        return self.after.strip(" .,:!?")

    @property
    def words(self) -> tuple[str, ...]:
        return words_of(self.rest)

    @property
    def misuse(self) -> BadArguments:
        return BadArguments(f"verbs.{self.verb}.usage")


def is_bare(line: VerbLine, context: ParseContext) -> bool:
    """Whether nothing follows the verb but such words as `please`."""
    return all(map(keywords(context.catalog.language, "padding").whole, line.words))


def is_sentence(line: VerbLine, context: ParseContext) -> bool:
    """`level wolf is too hard` and `sit, Asta` give no order, unless a person is called so."""
    table, language = context.table, context.catalog.language
    people = (*table.names, *table.spectators, *(knock.name for knock in table.knocks))
    words = set(line.words).difference(*map(words_of, people))
    dogs = {word for pack in DOG_NAMES for name in pack for word in words_of(name)}
    return bool(words & dogs) or any(map(keywords(language, "sentence").whole, words))


def speaks_of_something(line: VerbLine, context: ParseContext) -> bool:
    """Of words that the verb could not use: `kick the fence` is no order gone wrong."""
    return keywords(context.catalog.language, "something").occurs_in(line.words)


def switch_in(text: str, language: str) -> bool | None:
    """`on` or `off`, anywhere in the text."""
    said = [keywords(language, "switch").whole(word) for word in words_of(text)]
    return next((word == "on" for word in said if word), None)


# Asking.


def question(line: VerbLine, context: ParseContext) -> cmd.Command:
    return cmd.Query(QueryKind.ASK, line.text)


def why(line: VerbLine, context: ParseContext) -> cmd.Command:
    is_alone = len(words_of(line.text.rstrip("? "))) == 1
    return cmd.Query(QueryKind.WHY) if is_alone else question(line, context)


def moves(line: VerbLine, context: ParseContext) -> cmd.Command:
    return _look_up(QueryKind.MOVES, line, context)


def rules(line: VerbLine, context: ParseContext) -> cmd.Command:
    return _look_up(QueryKind.RULES, line, context)


def help_page(line: VerbLine, context: ParseContext) -> cmd.Command:
    if is_bare(line, context):
        return cmd.OpenPage(Page.HELP)
    is_topic = len(line.words) <= _LONGEST_SUBJECT and not line.text.endswith("?")
    if is_topic and rules_on(context.catalog, context.table.rules, line.rest):
        return cmd.Query(QueryKind.RULES, line.rest)
    return question(line, context)


def _look_up(kind: QueryKind, line: VerbLine, context: ParseContext) -> cmd.Command:
    """`rules seven` and `moves jack` are looked up as they stand. `what is a Jack` is asked."""
    is_spelled_out = len(line.words) <= _LONGEST_SUBJECT and _opens_with_a_heading(line, context)
    return (
        cmd.Query(kind, line.rest) if is_spelled_out or not line.rest else question(line, context)
    )


def _opens_with_a_heading(line: VerbLine, context: ParseContext) -> bool:
    return bool(keywords(context.catalog.language, "look_up").opening(words_of(line.text)))


# Playing.


def auto(line: VerbLine, context: ParseContext) -> cmd.Command | None:
    return cmd.AutoMove() if is_bare(line, context) else autoplay(line, context)


def autoplay(line: VerbLine, context: ParseContext) -> cmd.Command | None:
    if is_bare(line, context):
        return cmd.Autoplay(True)
    on = switch_in(line.rest, context.catalog.language)
    return None if on is None or len(line.words) > 2 else cmd.Autoplay(on)


def say(line: VerbLine, context: ParseContext) -> cmd.Command | None:
    text = line.after.lstrip(": ")[: limits.CHAT_LENGTH].strip()
    if not text:
        raise line.misuse
    if text.startswith(","):
        return None  # `say, is Asta safe` is not meant for the table.
    return cmd.Send(requests.Say(text))


def react(line: VerbLine, context: ParseContext) -> cmd.Command:
    """By its number, its words or its code."""
    texts = {each: reaction_text(context.catalog, each) for each in REACTIONS}
    for number, (reaction, text) in enumerate(texts.items(), 1):
        if line.words in ((str(number),), words_of(text), (reaction,)):
            return cmd.Send(requests.React(reaction))
    listed = ", ".join(f"{number} {text}" for number, text in enumerate(texts.values(), 1))
    raise BadArguments("verbs.react.usage", reactions=listed)


# Settings.


def settings(line: VerbLine, context: ParseContext) -> cmd.Command | None:
    if change := parse_setting(line.rest, context.catalog):
        return change
    return cmd.OpenPage(Page.SETTINGS) if len(line.words) <= 1 else None


def theme(line: VerbLine, context: ParseContext) -> cmd.Command | None:
    if not line.rest:
        return cmd.NextTheme()
    return None if is_bare(line, context) else cmd.ChangeSetting("theme", line.rest)


def language(line: VerbLine, context: ParseContext) -> cmd.Command | None:
    return parse_setting(f"language {line.rest}", context.catalog)


def parse_setting(line: str, catalog: Catalog) -> cmd.ChangeSetting | None:
    """A setting's name and its new value. None if none is named. Raises `BadArguments`."""
    word, _, text = line.partition(" ")
    name = keywords(catalog.language, "setting").whole(word)
    if name is None:
        return None
    value = _setting_value(name, text.strip(" :="), catalog.language)
    if value is None:
        usage = name if name in catalog.entry("session.setting_usage") else "switch"
        verb = catalog("verbs.language.words").partition(",")[0]
        lines = catalog.listing([f"{verb} {code}" for code in LANGUAGES], "or")
        raise BadArguments(
            f"session.setting_usage.{usage}", word=word, most=limits.LONGEST_PACE, lines=lines
        )
    return cmd.ChangeSetting(name, value)


def _setting_value(name: str, text: str, language: str) -> str | float | bool | None:
    match name:
        case "name":
            return clean_name(text) if text else None
        case "theme":
            return text
        case "story":
            word = keywords(language, "story", "session").whole(text)
            return word and Verbosity(word)
        case "language" | "pace":
            try:
                return pace_in(text) if name == "pace" else language_named(text)
            except ValueError:
                return None
    return switch_in(text, language)


# Seats and people.


def sit(line: VerbLine, context: ParseContext) -> cmd.Command | None:
    """A person's name means a seat in that person's team."""
    table = context.table
    if not line.rest and (table.me is None or table.seats[table.me].standing_up):
        return cmd.Send(requests.TakeSeat())
    if not line.rest and table.stage is Stage.PLAYING:
        return None  # That is said to a dog.
    seat = _seat_in(line, table)
    by_name = not any(word.isdigit() for word in line.words)
    if by_name and table.seats[seat].kind is SeatKind.PERSON and seat != table.me:
        if (beside := seat_beside(table, seat)) is None:
            raise BadArguments("verbs.sit.no_teams")
        seat = beside
    return cmd.Send(requests.TakeSeat(seat) if table.me is None else requests.Sit(seat))


def change_places(line: VerbLine, context: ParseContext) -> cmd.Command:
    """With one seat named it is I who move, and with two it is they."""
    table, words = context.table, line.rest.split()

    def seat_named(part: list[str]) -> int | None:
        is_me = any(map(keywords(context.catalog.language, "self").whole, part))
        return table.me if is_me else _named_seat(" ".join(part), table)

    is_one_name = line.rest.casefold() in (name.casefold() for name in table.names)
    for cut in () if is_one_name else reversed(range(1, len(words))):
        first, second = seat_named(words[:cut]), seat_named(words[cut:])
        if first is not None and second is not None and first != second:
            if table.me in (first, second):
                return cmd.Send(requests.Sit(second if first == table.me else first))
            return cmd.Send(requests.SwapSeats(first, second))
    if not is_one_name and context.catalog("basics.and") in words_of(line.rest)[1:]:
        raise line.misuse  # Two are named, and one of them is not here.
    return cmd.Send(requests.Sit(_seat_in(line, table)))


def rename(line: VerbLine, context: ParseContext) -> cmd.Command | None:
    name = _name_in(line, context)
    return cmd.ChangeSetting("name", name) if name else None


def companion(line: VerbLine, context: ParseContext) -> cmd.Command | None:
    name = _name_in(line, context)
    return cmd.AddCompanion(name) if name else None


def keyboard(line: VerbLine, context: ParseContext) -> cmd.Command | None:
    return cmd.PassKeyboard(line.rest) if len(line.words) <= _LONGEST_NAME else None


def dismiss(line: VerbLine, context: ParseContext) -> cmd.Command | None:
    return cmd.DismissCompanion(line.rest) if len(line.words) <= _LONGEST_NAME else None


def nudge(line: VerbLine, context: ParseContext) -> cmd.Command:
    return cmd.Send(requests.Nudge(_seat_in(line, context.table) if line.rest else None))


def stand_in(line: VerbLine, context: ParseContext) -> cmd.Command:
    table = context.table
    offered = [table.seats[seat] for seat in table.stand_in_for]
    away = [seat for seat in table.seats if seat.away and not seat.stand_in]
    seat = _seat_in(line, table, lambda seat: seat in (away or offered))
    return cmd.Send(requests.HandOver(seat))


def wait_for(line: VerbLine, context: ParseContext) -> cmd.Command | None:
    if not line.rest and not any(seat.away for seat in context.table.seats):
        return None  # As in any adventure, time passes.
    return cmd.Send(requests.WaitFor(_seat_in(line, context.table, lambda seat: seat.away)))


def consent(line: VerbLine, context: ParseContext) -> cmd.Command:
    """`admit`, `admit Tim`, or `admit Tim 3` for another seat than the one asked for."""
    table, words = context.table, line.words
    number = words[-1] if words and words[-1] in map(str, range(1, len(table.seats) + 1)) else None
    knocks = [
        knock
        for knock in table.knocks
        if words[: -1 if number else None] in ((), words_of(knock.name))
        or words == words_of(knock.name)
    ]
    if not knocks:
        raise line.misuse
    knock = knocks[-1]  # The one that a yes would answer.
    if line.verb == "deny":
        return cmd.Send(requests.Deny(knock.id))
    moved = number and words != words_of(knock.name)
    seat = int(number) - 1 if number and moved else None
    return cmd.Send(requests.Admit(knock.id, seat, knock.in_use))


def remove(line: VerbLine, context: ParseContext) -> cmd.Command | None:
    table = context.table
    for name in table.spectators:
        if name.casefold() == line.rest.casefold():
            return cmd.RemovePerson(name)
    seat = _seat_in(line, table, lambda seat: seat.kind is SeatKind.BOT)
    if table.seats[seat].kind is SeatKind.PERSON:
        return cmd.RemovePerson(table.seats[seat].name)
    # No bot leaves a running game, so there `kick Robo` is a fit of temper.
    return None if table.stage is Stage.PLAYING else cmd.Send(requests.RemoveBot(seat))


def seat_beside(table: TableState, seat: int) -> int | None:
    """The seat on which I would be in that seat's team, if possible without moving a person."""
    mates = [mate for mate in table.rules.team(seat) if mate != seat]
    if table.me in mates:
        return table.me
    return min(mates, key=lambda mate: table.seats[mate].kind is SeatKind.PERSON, default=None)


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


def _seat_in(
    line: VerbLine, table: TableState, obvious: Callable[[Seat], bool] | None = None
) -> int:
    """With no words, the one seat that is obviously meant. Raises `BadArguments`."""
    seats = [seat for seat, who in enumerate(table.seats) if obvious and obvious(who)]
    seat = seats[0] if not line.rest and len(seats) == 1 else _named_seat(line.rest, table)
    if seat is None:
        raise line.misuse
    return seat


def _name_in(line: VerbLine, context: ParseContext) -> str | None:
    """One word is a name, whatever else it means. `name my dogs` is a sentence."""
    parts = line.rest.split()
    if not parts:
        raise line.misuse
    first = VerbLine(line.verb, parts[0])
    reads_on = len(parts) > 1 and (is_bare(first, context) or is_sentence(line, context))
    return None if reads_on or len(parts) > _LONGEST_NAME else clean_name(line.rest)


# Running the table.


def begin(line: VerbLine, context: ParseContext) -> cmd.Command | None:
    if not is_bare(line, context):
        return None
    return cmd.Send(requests.Rematch() if context.table.stage is Stage.OVER else requests.Begin())


def rematch(line: VerbLine, context: ParseContext) -> cmd.Command | None:
    """Any word that names no way to sit leads back to the lobby."""
    if context.table.stage is not Stage.OVER:
        return None
    said = {keywords(context.catalog.language, "rematch").whole(word) for word in line.words}
    seating = next((kind for kind in Reseat if kind in said), None)
    to_lobby = "lobby" in said or not (seating or is_bare(line, context))
    return cmd.Send(requests.Rematch(to_lobby, seating or Reseat.KEEP))


def bot(line: VerbLine, context: ParseContext) -> cmd.Command:
    table = context.table
    seat, wanted = _named_seat(line.rest, table), _level_in(line)
    if seat is None and set(line.words) - {wanted} and not is_bare(line, context):
        raise line.misuse
    if seat is not None and wanted and table.seats[seat].kind is SeatKind.BOT:
        return cmd.Send(requests.SetLevel(seat, wanted))
    return cmd.Send(requests.AddBot(seat, wanted))


def level(line: VerbLine, context: ParseContext) -> cmd.Command:
    table = context.table
    seat, wanted = _named_seat(line.rest, table), _level_in(line)
    bots = [index for index, who in enumerate(table.seats) if who.kind is SeatKind.BOT]
    if wanted is None or (seat is None and (len(line.words) > 1 or not bots)):
        raise line.misuse
    return cmd.Send(
        *(requests.SetLevel(each, wanted) for each in (bots if seat is None else [seat]))
    )


def size_and_teams(line: VerbLine, context: ParseContext) -> cmd.Command:
    """`players 3`, `teams singles`, `players 6 trios` or `teams by lot`."""
    if not line.rest:
        return cmd.Query(QueryKind.WHO)
    now = context.table.rules
    said = {keywords(context.catalog.language, "teams").whole(word) for word in line.words}
    size = next((size for size in TABLE_SIZES if str(size) in line.words), None)
    teams = next((teams for teams in Teams if teams in said), None)
    if teams is None:
        if size is not None and line.verb == "players":
            return cmd.Send(requests.SetRules.of(resized(now, size)))
        if "draw" in said:
            return cmd.Send(requests.DrawTeams())
        raise line.misuse
    if (size or now.seats) not in teams.table_sizes:
        raise BadArguments(f"verbs.teams.misfit.{teams}")
    return cmd.Send(requests.SetRules.of(Rules(size or now.seats, now.house, teams)))


def house(line: VerbLine, context: ParseContext) -> cmd.Command:
    """A preset replaces the rules in force, and a rule is switched."""
    if not line.rest:
        return cmd.Query(QueryKind.RULES, "house")
    said = "".join(line.words).replace("-", "")
    presets = [preset for name, preset in PRESETS.items() if name in said]
    named = {rule for rule in HouseRule if rule.replace("-", "") in said}
    if not presets and not named:
        raise line.misuse
    base = presets[0] if presets else context.table.house
    on = switch_in(line.rest, context.catalog.language)
    chosen = base ^ named if on is None else base | named if on else base - named
    return cmd.Send(requests.SetRules.of(replace(context.table.rules, house=chosen)))


def clock(line: VerbLine, context: ParseContext) -> cmd.Command:
    if not line.rest:
        return cmd.ShowClock()
    if line.rest == "0" or switch_in(line.rest, context.catalog.language) is False:
        return cmd.Send(requests.SetClock(0))
    seconds = _seconds_in(line, limits.SHORTEST_CLOCK, limits.LONGEST_CLOCK)
    return cmd.Send(requests.SetClock(round(seconds)))


def hints(line: VerbLine, context: ParseContext) -> cmd.Command:
    if (on := switch_in(line.rest, context.catalog.language)) is None:
        raise line.misuse
    return cmd.Send(requests.SetHints(on))


def match(line: VerbLine, context: ParseContext) -> cmd.Command:
    """`match 2` and `first to two` count wins, and `best of three` counts games."""
    if line.rest == "0" or switch_in(line.rest, context.catalog.language) is False:
        return cmd.Send(requests.SetMatch(0))
    for wins in limits.MATCH_LENGTHS:
        number = 2 * wins - 1 if "best" in words_of(line.text) else wins
        if {str(number), *words_of(number_name(context.catalog, number).name)} & set(line.words):
            return cmd.Send(requests.SetMatch(wins))
    raise line.misuse


def pace(line: VerbLine, context: ParseContext) -> cmd.Command:
    return cmd.Send(requests.SetPace(_seconds_in(line, 0, limits.LONGEST_PACE)))


def ssh(line: VerbLine, context: ParseContext) -> cmd.Command:
    if (on := switch_in(line.rest, context.catalog.language)) is None:
        raise line.misuse
    return cmd.SwitchSsh(on)


def web(line: VerbLine, context: ParseContext) -> cmd.Command:
    on = switch_in(line.rest, context.catalog.language)
    if on is None and line.rest:
        raise line.misuse
    return cmd.SwitchWeb(on is not False)


def private(line: VerbLine, context: ParseContext) -> cmd.Command:
    on = switch_in(line.rest, context.catalog.language)
    if on is None and line.rest:
        raise line.misuse
    return cmd.SwitchPrivate(on is not False)


def follow(line: VerbLine, context: ParseContext) -> cmd.Command | None:
    named = [name for name in context.table.names if name.casefold() == line.rest.casefold()]
    return cmd.Follow() if not line.rest else cmd.Follow(named[0]) if named else None


def resized(now: Rules, seats: int) -> Rules:
    """Teams that were chosen stay if they fit. Those that only came with the size do not."""
    was_chosen = now.teams is not teams_for(now.seats)[0]
    keeps = seats == now.seats or (was_chosen and now.teams in teams_for(seats))
    return Rules(seats, now.house, now.teams if keeps else None)


def _level_in(line: VerbLine) -> Level | None:
    return next((each for each in Level if each in line.words), None)


def _seconds_in(line: VerbLine, least: float, most: float) -> float:
    # The whole of `after`, since the dot of `.5` is no full stop.
    number, _, unit = line.after.strip(" :!").replace(",", ".").lower().partition(" ")
    try:
        seconds = float(number.rstrip("s.")) * (60 if unit.startswith("min") else 1)
    except ValueError:
        raise line.misuse from None
    if not least <= seconds <= most:
        raise line.misuse
    return seconds
