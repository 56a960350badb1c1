"""Every verb that can be typed at a table, declared once.

Reading, completion, help, menus and the timing of piped lines all follow from `VERBS`. A verb's
words stand under its name in each language's `verbs.toml`. Who may use it is the table's affair:
a verb that sends a request is open to whoever has that request's permission.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import KW_ONLY, dataclass
from enum import Enum, StrEnum, auto
from functools import cache

from dog_engine.bots import Level
from dog_engine.variant import PRESETS, HouseRule
from dog_net.protocol import requests
from dog_net.protocol.codes import Stage
from dog_tui.language.catalog import Catalog, topic
from dog_tui.language.words import Lexicon
from dog_tui.prompt import types as cmd
from dog_tui.prompt import verb_arguments as read
from dog_tui.prompt.context import ParseContext
from dog_tui.prompt.types import Page, QueryKind
from dog_tui.prompt.verb_arguments import BadArguments, VerbLine
from dog_tui.settings.model import Verbosity
from dog_tui.story.reactions import REACTIONS
from dog_tui.story.words.rulebook import topic_names


class HelpLine(StrEnum):
    """A line of the help."""

    ASKING = auto()
    DOING = auto()
    COMPANY = auto()
    TERMINAL = auto()
    OWNER = auto()
    HOST = auto()


class MenuName(Enum):
    LOBBY = auto()
    TABLE = auto()  # Behind Escape.
    RESULT = auto()


class Piped(Enum):
    """When a script's line is taken. A script cannot see the table, so most lines wait."""

    WHEN_ASKED = auto()  # Whenever the table waits for this terminal.
    ON_MY_TURN = auto()  # Like a move: never in the lobby.
    AT_ONCE = auto()  # It keeps the table going, or is meant for the others.
    AS_AN_ANSWER = auto()  # Also as soon as a question is open.


ArgumentReader = Callable[[VerbLine, ParseContext], cmd.Command | None]


@dataclass(frozen=True)
class Verb:
    name: str
    does: cmd.Command | ArgumentReader  # A verb with a plain command takes no further words.
    group: HelpLine = HelpLine.DOING
    stages: Collection[Stage] = tuple(Stage)  # Those in which help and menus offer it.
    _: KW_ONLY
    menu: MenuName | None = None
    picked: cmd.Command | None = None  # What its row in the menu does, if not `does`.
    piped: Piped = Piped.WHEN_ASKED
    free_text: bool = False  # What follows it may be a whole sentence.
    yields_to_moves: bool = False  # During a game `start` brings a dog out, and `swap` is a Jack.
    suggests: Callable[[Catalog], Iterable[str]] = lambda _: ()  # Completes its arguments.


ASKING, DOING, COMPANY, TERMINAL, OWNER, HOST = HelpLine
LOBBY, PLAYING, OVER = (Stage.LOBBY,), (Stage.PLAYING,), (Stage.OVER,)
LOBBY_MENU, TABLE_MENU, RESULT_MENU = MenuName
AT_ONCE, ON_MY_TURN, AS_AN_ANSWER = Piped.AT_ONCE, Piped.ON_MY_TURN, Piped.AS_AN_ANSWER

# In the order of the help and the menus.
_TABLE = (
    Verb("hint", cmd.Hint(), ASKING, PLAYING, menu=TABLE_MENU, piped=ON_MY_TURN),
    Verb("undo", cmd.UndoMove(), DOING, PLAYING, menu=TABLE_MENU, picked=cmd.Send(requests.Undo())),
    Verb("look", cmd.Query(QueryKind.LOOK), ASKING, PLAYING, menu=TABLE_MENU),
    Verb("inventory", cmd.Query(QueryKind.INVENTORY), ASKING, PLAYING, piped=ON_MY_TURN),
    Verb("examine", read.question, ASKING, PLAYING, free_text=True),
    Verb("score", cmd.Query(QueryKind.SCORE), ASKING, PLAYING),
    Verb("played", cmd.Query(QueryKind.PLAYED), ASKING, PLAYING),
    Verb("moves", read.moves, ASKING, PLAYING, piped=ON_MY_TURN, free_text=True),
    Verb("why", read.why, ASKING, PLAYING, piped=ON_MY_TURN, free_text=True),
    Verb("recap", cmd.Recap(), ASKING, PLAYING, menu=TABLE_MENU),
    Verb("log", cmd.OpenPage(Page.LOG), ASKING, PLAYING),
    Verb("review", cmd.OpenPage(Page.REVIEW), ASKING, OVER, menu=RESULT_MENU),
    Verb("replay", cmd.OpenPage(Page.REPLAY), ASKING, OVER, menu=RESULT_MENU),
    Verb("statistics", cmd.OpenPage(Page.STATISTICS), ASKING, OVER),
    Verb(
        "rules",
        read.rules,
        ASKING,
        menu=TABLE_MENU,
        picked=cmd.Query(QueryKind.RULES),
        free_text=True,
        suggests=topic_names,
    ),
    Verb("who", cmd.Query(QueryKind.WHO), ASKING),
    Verb("ledger", cmd.OpenPage(Page.LEDGER), ASKING, LOBBY + OVER, menu=RESULT_MENU),
    Verb("help", read.help_page, ASKING, free_text=True, suggests=topic_names),
    Verb("ask", read.question, ASKING, free_text=True),
    Verb("yes", cmd.Answer(True), piped=AS_AN_ANSWER),
    Verb("no", cmd.Answer(False), piped=AS_AN_ANSWER),
    Verb("auto", read.auto, DOING, PLAYING, piped=ON_MY_TURN),
    Verb("back", cmd.Back(), DOING, PLAYING),
    Verb("autoplay", read.autoplay, DOING, PLAYING, menu=TABLE_MENU, picked=cmd.Autoplay(True)),
    Verb("return", cmd.Send(requests.TakeBack()), DOING, PLAYING, piped=AT_ONCE),
    Verb("next", cmd.Skip()),
    Verb("brief", cmd.ChangeSetting("story", Verbosity.BRIEF), DOING, PLAYING),
    Verb("normal", cmd.ChangeSetting("story", Verbosity.NORMAL), DOING, PLAYING),
    Verb("verbose", cmd.ChangeSetting("story", Verbosity.VERBOSE), DOING, PLAYING),
    Verb("theme", read.theme),
    Verb("language", read.language),
    Verb("settings", read.settings, free_text=True),
    Verb("quit", cmd.LeaveTable()),
    Verb("abandon", cmd.LeaveTable(abandon=True)),
    Verb("say", read.say, COMPANY, piped=AT_ONCE, free_text=True),
    Verb("react", read.react, COMPANY, piped=AT_ONCE, suggests=lambda _: REACTIONS),
    Verb("nudge", read.nudge, COMPANY, PLAYING, piped=AT_ONCE),
    Verb("sit", read.sit, COMPANY, LOBBY + OVER),
    Verb("places", read.change_places, COMPANY, LOBBY, yields_to_moves=True),
    Verb("stand-up", cmd.Send(requests.StandUp()), COMPANY),
    Verb("rename", read.rename, COMPANY, free_text=True),
    Verb("companion", read.companion, TERMINAL, LOBBY, free_text=True),
    Verb("both-hands", cmd.AddCompanion(), TERMINAL, LOBBY),
    Verb("keyboard", read.keyboard, TERMINAL, LOBBY + PLAYING),
    Verb("dismiss", read.dismiss, TERMINAL, LOBBY),
    Verb("lift", cmd.LiftCurtain(), TERMINAL, PLAYING),
    Verb("begin", read.begin, OWNER, LOBBY, yields_to_moves=True),
    Verb("rematch", read.rematch, OWNER, OVER),
    Verb("bot", read.bot, OWNER, LOBBY, suggests=lambda _: Level),
    Verb("level", read.level, OWNER, LOBBY, suggests=lambda _: Level),
    Verb("players", read.size_and_teams, OWNER, LOBBY),
    Verb("teams", read.size_and_teams, OWNER, LOBBY),
    Verb(
        "draw", cmd.Send(requests.DrawTeams()), OWNER, LOBBY, menu=LOBBY_MENU, yields_to_moves=True
    ),
    Verb("house", read.house, OWNER, LOBBY, suggests=lambda _: (*HouseRule, *PRESETS)),
    Verb("clock", read.clock, OWNER, LOBBY + PLAYING),
    Verb("hints", read.hints, OWNER),
    Verb("match", read.match, OWNER),
    Verb("pace", read.pace, OWNER, LOBBY + PLAYING),
    Verb("stand-in", read.stand_in, OWNER, PLAYING, piped=AT_ONCE),
    Verb("wait", read.wait_for, OWNER, PLAYING, piped=AT_ONCE),
    Verb("admit", read.consent, OWNER, PLAYING, piped=AS_AN_ANSWER),
    Verb("deny", read.consent, OWNER, PLAYING, piped=AS_AN_ANSWER),
    Verb("remove", read.remove, OWNER, LOBBY + PLAYING, piped=AT_ONCE),
    Verb("last-time", cmd.RepeatTable(), HOST, LOBBY),
    Verb("address", cmd.OpenPage(Page.INVITATION), HOST, LOBBY),
    Verb("web", read.web, HOST, LOBBY),
    Verb("ssh", read.ssh, HOST, LOBBY),
    Verb("private", read.private, HOST, LOBBY),
    Verb("hand-on", cmd.OfferTable(), HOST),
    Verb("take-over", cmd.TakeOver(), HOST, PLAYING, piped=AT_ONCE),
    Verb("follow", read.follow, HOST, PLAYING, piped=AT_ONCE),
    Verb("encryption", cmd.ShowEncryption(), HOST),
)
VERBS = {verb.name: verb for verb in _TABLE}

# With a question mark, any other command is asked about and not done.
_HARMLESS = (cmd.Query, cmd.OpenPage, cmd.Hint, cmd.Recap, cmd.Back, cmd.ShowClock)


@cache
def verb_lexicon(language: str) -> Lexicon[str]:
    """The name of the verb that each phrase means. English ones work in every language."""
    return Lexicon(
        (phrase, name)
        for each in dict.fromkeys((language, "en"))
        for name in VERBS
        for phrase in topic(each, "verbs")[name]["words"].split(", ")
    )


def read_verb(text: str, context: ParseContext) -> cmd.Command | None:
    """None unless a verb and its arguments account for the whole line. Raises `BadArguments`."""
    line = verb_line_in(text, context)
    return command_of(line, context) if line else None


def verb_line_in(text: str, context: ParseContext) -> VerbLine | None:
    """The verb that opens a line, unless the line is plainly something else."""
    typed = context.tokenise(text)
    text, words = typed.text, typed.words
    if text[:1] in ('"', "'"):
        return VerbLine("say", text.strip("\"'"), text)
    if text[:1] == "!":
        return VerbLine("react", text[1:], text)
    found, as_move = verb_lexicon(typed.language).opening(words), context.lexicon.opening(words)
    if not found:
        return None
    if typed.cards and len(words) == 1 and not context.question_open:
        return None  # The German `j` says yes only to a question. Otherwise it is the Jack.
    if as_move and as_move[1] > found[1]:
        return None  # `sit out` folds, and `kick out` catches.
    verb, rest = VERBS[found[0]], typed.after(found[1])
    if verb.yields_to_moves and context.table.stage is Stage.PLAYING:
        return None
    line = VerbLine(verb.name, rest, text)
    return line if callable(verb.does) or read.is_bare(line, context) else None


def command_of(line: VerbLine, context: ParseContext) -> cmd.Command | None:
    """None for a sentence that merely opens with the verb. Raises `BadArguments`."""
    verb, asks = VERBS[line.verb], line.text.endswith("?")
    if not callable(verb.does):
        command: cmd.Command | None = verb.does
    elif not verb.free_text and read.is_sentence(line, context):
        return None
    else:
        try:
            command = verb.does(line, context)
        except BadArguments:
            if asks or read.speaks_of_something(line, context):
                return None
            raise
    is_talk = isinstance(command, cmd.Send) and isinstance(command.requests[0], requests.Say)
    return command if not asks or is_talk or isinstance(command, _HARMLESS) else None


def verbs_in(menu: MenuName, stage: Stage) -> Iterator[tuple[str, cmd.Command]]:
    """The name of each verb that has a row there at this stage, and what the row does."""
    for verb in VERBS.values():
        if verb.menu is menu and stage in verb.stages:
            command = verb.picked or verb.does
            assert not callable(command)
            yield verb.name, command


def verb_help(catalog: Catalog, stage: Stage) -> list[str]:
    """The verbs that are of use at this stage, a line for each group."""
    listed: dict[HelpLine, list[str]] = {group: [] for group in HelpLine}
    for verb in VERBS.values():
        if stage in verb.stages and catalog.has(key := f"verbs.{verb.name}.help"):
            listed[verb.group].append(catalog(key))
    return [
        catalog(f"verbs.groups.{group}", verbs=", ".join(texts))
        for group, texts in listed.items()
        if texts
    ]
