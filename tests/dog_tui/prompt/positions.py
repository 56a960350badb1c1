"""Positions to type at, with Ueli on seat 0 and, unless another seat is given, at the keyboard."""

from dog_engine.cards import Card, in_order
from dog_engine.dogs import board_under
from dog_engine.game import Phase
from dog_engine.notation import action_text, parse_place
from dog_engine.variant import HouseRule, Rules
from dog_engine.view import SeatView
from dog_net.protocol.codes import Permission, SeatKind, Stage
from dog_net.protocol.table_state import Seat, TableState
from dog_tui.draft.draft import Draft
from dog_tui.language.catalog import Catalog
from dog_tui.prompt import types as cmd
from dog_tui.prompt.context import ParseContext
from dog_tui.prompt.moves.errors import error_text
from dog_tui.prompt.moves.reading import read_move
from dog_tui.prompt.moves.spec import ParseError
from dog_tui.prompt.reader import read
from dog_tui.story.words.move_prompts import MovePrompts
from dog_tui.story.words.seats import seating_of

NAMES = ("Ueli", "Robo", "Mia", "Lea", "Tim", "Nina")
# Asta is 2 past the start with Fido just ahead, Bello 4 from the barn, Cora inside, Dino home.
SKETCH = "2,61,b4/21,3/s,40/54"


def view_at(position, hand, house=(), phase=Phase.PLAY, seat=0, teams=None):
    """Unlike the notation, this keeps the order of a seat's dogs: the first is a."""
    lanes = [[*lane.split(","), "h", "h", "h"][:4] for lane in position.split("/")]
    pack = tuple(tuple(map(parse_place, lane)) for lane in lanes)
    rules = Rules(len(pack), frozenset(map(HouseRule, house)), teams)
    cards = in_order(map(Card, hand.split()))
    sizes = (len(cards),) * rules.seats
    return SeatView(
        rules, board_under(pack), pack, seat, cards, sizes, (), None, phase, 1, 0, (seat,), 1, ()
    )


def context_of(view, language="en", names=NAMES):
    seats = tuple(Seat(SeatKind.PERSON, name, name[0]) for name in names[: view.rules.seats])
    table = TableState(
        "0" * 16,
        "Barn",
        Stage.PLAYING,
        1,
        seats,
        view.rules.house,
        0,
        frozenset(Permission),
        view.rules.teams,
        view.seat,
    )
    return ParseContext(Catalog(language), seating_of(table), table, view, Draft(view))


def context_at(position, hand, language="en", names=NAMES, **more):
    return context_of(view_at(position, hand, **more), language, names)


def parsed(line, context):
    """Raises `ParseError`."""
    return read_move(context.tokenise(line), context)


def typed(context, *lines):
    """What the last line comes to as a move: an action, `guess: ...`, a question or a complaint."""
    for line in lines:
        try:
            move = parsed(line, context)
        except ParseError as problem:
            return error_text(problem, context)
        context = context._replace(draft=move.draft)
    if move.draft.action is None:
        return MovePrompts(context.catalog, context.seating).question(move.draft)
    return "guess: " * move.guessed + action_text(move.draft.action)


def entered(context, *lines):
    """Like `typed`, but as Enter takes the lines: a verb or a question comes as its command."""
    for line in lines:
        try:
            command = read(line, context)
        except ParseError as problem:
            correction = getattr(problem, "correction", None)
            return (
                f"did you mean: {correction.line}" if correction else error_text(problem, context)
            )
        if not isinstance(command, cmd.Choose | cmd.Propose):
            return command
        context = context._replace(draft=command.draft)
    if command.draft.action is None:
        return MovePrompts(context.catalog, context.seating).question(command.draft)
    return "guess: " * isinstance(command, cmd.Propose) + action_text(command.draft.action)
