"""Decides what a line is: the answer to an open question, a verb, shorthand, or a move in words.

Reading changes nothing, so the same call previews a line and plays it.
"""

import re
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from dog_engine.cards import JOKER, SEVEN, Card
from dog_engine.game import Phase
from dog_engine.illegal_move import Reason
from dog_engine.view import SeatView
from dog_net.protocol.codes import Stage
from dog_tui.commands.context import ParseContext
from dog_tui.commands.judging import IllegalOrder
from dog_tui.commands.move_parser import order_in
from dog_tui.commands.move_spec import MoveSpec, Muddle, OutOfTurn, UnknownWord
from dog_tui.commands.resolve_move import ParsedMove, continued, new_move
from dog_tui.commands.shorthand import orders_in
from dog_tui.commands.tokens import Token, TokenKind, tokens_of
from dog_tui.commands.vocabulary import WORD, Verb, keywords, words_of
from dog_tui.move_draft.draft import Draft, DraftStep

ParseError = IllegalOrder | Muddle | UnknownWord | OutOfTurn
PROBLEMS = (IllegalOrder, Muddle, UnknownWord, OutOfTurn)

# With more words after them, these begin a sentence: `i play the nine`, `back four`.
_ALONE = frozenset(
    {
        *(Verb.INVENTORY, Verb.AUTO, Verb.BACK, Verb.YES, Verb.NO, Verb.NEXT, Verb.BEGIN),
        *(Verb.QUIT, Verb.ABANDON, Verb.UNDO, Verb.BRIEF, Verb.NORMAL, Verb.VERBOSE),
    }
)
_MOVEMENT = frozenset(
    {
        *(
            TokenKind.MOVE,
            TokenKind.START,
            TokenKind.BACK,
            TokenKind.FORWARD,
            TokenKind.STEPS,
            TokenKind.FIELD,
        ),
        *(
            TokenKind.PLACE,
            TokenKind.BARN,
            TokenKind.PAST,
            TokenKind.HOME,
            TokenKind.CATCH,
            TokenKind.DOG,
        ),
    }
)
_DASH_FOUR = re.compile(r"- ?4")  # In `bello-4` and `b - 4`, the dash may be a minus or not.
_LONGEST_MOVE = 400  # Characters.


class Command(NamedTuple):
    verb: Verb
    rest: str = ""  # As it was typed. For a jest, its key.


def read(line: str, scene: ParseContext) -> Command | ParsedMove:
    """Raises one of `PROBLEMS`."""
    line, draft = line.strip(), scene.draft
    command = command_in(line, scene)
    if draft and draft.ask is DraftStep.MOVE and command == Command(Verb.BACK):
        with suppress(*PROBLEMS):  # Asked which way a 4 goes, `back` is the answer.
            return _answer(line, scene, draft) or Command(Verb.BACK)
    # With no question open, the German `j` and `ja` are a Jack.
    if command and not (
        command.verb is Verb.YES and draft and not scene.offered and _shorthand(line, scene)
    ):
        return command
    if len(line) > _LONGEST_MOVE:
        raise Muddle("too_long")
    if line.endswith("?"):  # Asking about a move does not make it.
        return Command(Verb.WHY, line.rstrip("? "))
    if draft:
        return _move(line, scene, draft)
    if not _shorthand(_squeezed(line, scene), scene):
        tokens_of(line, scene.lexicon)  # An unknown word is named at any time.
    raise OutOfTurn


def command_in(line: str, scene: ParseContext) -> Command | None:
    if line[:1] in ('"', "'"):
        return Command(Verb.SAY, line.strip("\"'"))
    spans = [found.end() for found in WORD.finditer(line[:_LONGEST_MOVE])]
    words = words_of(line[:_LONGEST_MOVE])
    as_move = scene.lexicon.opening(words)
    banter = keywords(scene.words.language, "banter").opening(words)
    if banter and not (as_move and as_move[1] >= banter[1]):
        return Command(Verb.GREET, line) if banter[0] == "greet" else Command(Verb.JEST, banter[0])
    found = keywords(scene.words.language, "verb").opening(words)
    if not found or found[1] > len(spans):
        return None
    if as_move and as_move[1] > found[1]:
        return None  # `sit out` folds, and `kick out` catches.
    verb, rest = Verb(found[0]), line[spans[found[1] - 1] :].strip()
    if verb is Verb.SAY:
        return Command(verb, rest.lstrip(": "))
    if verb is Verb.BEGIN and scene.table.stage is Stage.PLAYING:
        return None  # Now `start` brings a dog out.
    rest = rest.strip(" .,:!?")
    if verb is Verb.PLAYERS and not rest:
        return Command(Verb.WHO)
    if verb is Verb.AUTO and keywords(scene.words.language, "switch").whole(rest):
        return Command(Verb.AUTOPLAY, rest)
    if verb not in _ALONE:
        return Command(verb, rest)
    padding = keywords(scene.words.language, "padding")
    return Command(verb) if all(map(padding.whole, words_of(rest))) else None


def takes_numbers(draft: Draft) -> bool:
    """Whether answers can go by number, without being taken for steps or cards."""
    if draft.ask not in (DraftStep.MOVE, DraftStep.SWAPPER, DraftStep.TARGET, DraftStep.FOLD):
        return False
    options = [choice.draft for choice in draft.choices]
    steps = {abs(option.trips[-1].steps) for option in options if option.trips} - {0}
    cards = {option.played_as for option in options}
    numbers = range(1, len(options) + 1)
    return not (
        (len(steps) > 1 and any(number in steps for number in numbers))
        or (len(cards) > 1 and any(str(number) in cards for number in numbers))
    )


def _move(line: str, scene: ParseContext, draft: Draft) -> ParsedMove:
    by_number = scene.numbered and line.isdecimal() and takes_numbers(draft)
    if by_number and 1 <= int(line) <= len(draft.choices):
        return ParsedMove(draft.choices[int(line) - 1].draft)
    try:
        meant = _answer(line, scene, draft)
    except (IllegalOrder, Muddle) as refusal:
        try:
            meant = _fresh(line, scene, draft.view)
        except PROBLEMS:
            # The player was answering a question, and never claimed that the card does this.
            beside_the_point = (
                isinstance(refusal, IllegalOrder) and refusal.reason is Reason.WRONG_CARD
            )
            raise (Muddle("no_answer") if beside_the_point else refusal) from None
        # A wrong answer that happens to be a move with another card is not played unasked.
        # Going backwards names its card as plainly as shorthand does.
        plain = _shorthand(line, scene) or any(trip.steps < 0 for trip in meant.draft.trips)
        if not plain or (draft.played_as is SEVEN and line.isdigit()):
            return ParsedMove(meant.draft, guessed=True)
    return meant or _fresh(line, scene, draft.view)


def _answer(line: str, scene: ParseContext, draft: Draft) -> ParsedMove | None:
    """None if there is no question, or the line is plainly not meant as its answer."""
    if draft.ask in (DraftStep.CARD, DraftStep.GIFT, DraftStep.FOLD, DraftStep.DONE):
        return None
    if draft.ask is DraftStep.JOKER:
        return _joker_answer(line, scene, draft.view)
    if line[:1].isdigit() and not line.isdigit() and _shorthand(line, scene):
        return None
    try:
        tokens = tokens_of(line, scene.lexicon)
    except UnknownWord:
        return None
    order = order_in(tokens, draft.view, answering=draft.card is not None)
    if draft.card is None and line.lower() == "a":
        order = MoveSpec(Card.ACE) if any(o.card is Card.ACE for o in draft.among) else order
    if order.card is None:
        return continued(order, draft) if order.legs or order.deed else None
    among = tuple(option for option in draft.among if order.card in (option.card, option.rank))
    if draft.card or not among or order.legs or order.deed:
        return None
    if len(among) > 1:
        return ParsedMove(replace(draft, among=among))
    if among[0].played_as is SEVEN:  # Naming the 7 does not yet say how to share it.
        return ParsedMove(replace(among[0], parts=(), dog=among[0].trips[0].dog).settled())
    return ParsedMove(among[0])


def _joker_answer(line: str, scene: ParseContext, view: SeatView) -> ParsedMove | None:
    if orders := _shorthand("w" + line.lower().removeprefix("w"), scene):
        with suppress(IllegalOrder, Muddle):
            return _one_of(orders, view)
    try:
        tokens = tokens_of(line, scene.lexicon)
    except UnknownWord:
        return None
    return new_move(order_in([Token(TokenKind.CARD, card=JOKER), *tokens], view), view)


def _fresh(line: str, scene: ParseContext, view: SeatView) -> ParsedMove:
    if orders := _shorthand(line, scene):
        return _one_of(orders, view)
    try:
        return _sentence(line, scene, view)
    except UnknownWord:
        if orders := _shorthand(_squeezed(line, scene), scene):
            return _one_of(orders, view)
        raise


def _sentence(line: str, scene: ParseContext, view: SeatView) -> ParsedMove:
    tokens = tokens_of(line, scene.lexicon)
    senses = {token.sense for token in tokens}
    moving = senses & _MOVEMENT if view.phase is Phase.GIVE else set()
    if moving and TokenKind.GIVE not in senses:
        raise IllegalOrder(Reason.GIVE_FIRST)
    order = order_in(tokens, view)
    if order == MoveSpec() and TokenKind.PLAY not in senses:
        raise Muddle("no_move")
    meant = new_move(order, view)
    # Whoever says "play the king" has not noticed that this card would be given away.
    unaware = view.phase is Phase.GIVE and not order.deed and TokenKind.PLAY in senses
    dashed = meant.draft.played_as is Card.FOUR and _DASH_FOUR.search(line)
    doubtful = (dashed and TokenKind.BACK not in senses) or moving - {TokenKind.MOVE}
    return ParsedMove(meant.draft, meant.guessed or unaware or bool(doubtful))


def _one_of(orders: list[MoveSpec], view: SeatView) -> ParsedMove:
    """Of a word's readings, no more than one is a whole legal move."""
    legal, refusals = [], []
    for order in orders:
        try:
            legal.append(new_move(order, view))
        except (IllegalOrder, Muddle) as refusal:
            refusals.append(refusal)
    if not legal:
        raise refusals[0]
    return next((meant for meant in legal if meant.draft.action), legal[0])


def _shorthand(line: str, scene: ParseContext) -> list[MoveSpec]:
    return orders_in(line.lower(), scene.seating)


def _squeezed(line: str, scene: ParseContext) -> str:
    """`w jala` and `joker ks` as one word."""
    meanings = scene.lexicon.meanings
    return "".join(
        token.card if (token := meanings.get((word,))) and token.card else word
        for word in words_of(line)
        if word not in ",;:"
    )
