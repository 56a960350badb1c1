"""Reads a line as the answer to the move's open question, or else as a new move.

Reading changes nothing, so the same call previews a line and plays it.
"""

from contextlib import suppress
from dataclasses import replace

from dog_engine.cards import JOKER, SEVEN
from dog_engine.game import Phase
from dog_engine.illegal_move import Reason
from dog_engine.view import SeatView
from dog_tui.draft.draft import Draft, DraftStep
from dog_tui.prompt.context import ParseContext
from dog_tui.prompt.moves.resolve import ParsedMove, continued, new_move
from dog_tui.prompt.moves.sentence import spec_of
from dog_tui.prompt.moves.spec import (
    ForbiddenMove,
    MoveKind,
    OutOfTurn,
    ParseError,
    UnclearMove,
    UnknownWord,
)
from dog_tui.prompt.moves.wording import is_order, is_plain_answer, is_remark
from dog_tui.prompt.tokens import LONGEST_LINE, Line, Token, TokenKind

_NO_QUESTION = (DraftStep.CARD, DraftStep.GIFT, DraftStep.FOLD, DraftStep.DONE)
_MOVEMENT = (
    *(TokenKind.START, TokenKind.OUT, TokenKind.BACK, TokenKind.FORWARD, TokenKind.STEPS),
    *(TokenKind.FIELD, TokenKind.BARN, TokenKind.PAST, TokenKind.HOME, TokenKind.CATCH),
    TokenKind.ANY_DOG,
)


def read_move(line: Line, context: ParseContext) -> ParsedMove:
    """Raises `ParseError`."""
    draft = context.draft
    if len(line.text) > LONGEST_LINE:
        raise UnclearMove("too_long")
    for unknown in line.of_kind(TokenKind.UNKNOWN):
        raise UnknownWord(line.as_typed(unknown.word))
    if is_remark(line):
        raise UnclearMove("no_move")
    if draft is None:
        raise OutOfTurn
    by_number = context.numbered and line.numbers and line.text.isdecimal() and takes_numbers(draft)
    if by_number and 1 <= line.numbers[0] <= len(draft.choices):
        return ParsedMove(draft.choices[line.numbers[0] - 1].draft)
    try:
        answer = _answer(line, draft)
    except (ForbiddenMove, UnclearMove) as refusal:
        return _change_of_mind(line, draft, refusal)
    return answer or _new_move(line, draft.view)


def answers_the_move(line: Line, context: ParseContext) -> bool:
    """Asked which way a 4 goes, `back` is the answer and no verb. But `l` always looks."""
    draft = context.draft
    if draft is None or draft.ask is not DraftStep.MOVE or len(line.text) == 1:
        return False
    with suppress(ParseError):
        return not (line.of_kind(TokenKind.UNKNOWN) or line.asks) and bool(_answer(line, draft))
    return False


def is_asking(draft: Draft | None) -> bool:
    """Whether a move has been begun, and waits for a detail."""
    return draft is not None and draft.ask not in _NO_QUESTION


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


def _new_move(line: Line, view: SeatView) -> ParsedMove:
    giving = view.phase is Phase.GIVE
    moving = giving and line.of_kind(TokenKind.MOVE, *_MOVEMENT)
    if moving and not line.of_kind(TokenKind.GIVE):
        raise ForbiddenMove(Reason.GIVE_FIRST)
    spec = spec_of(line.tokens, view)._replace(shorthand=line.shorthand)
    if not (spec.card or spec.legs or spec.kind):
        raise UnclearMove("no_move")
    parsed = new_move(spec, view)
    # Whoever says "play the king" has not noticed that this card would be given away.
    unaware = line.of_kind(*_MOVEMENT) or (
        spec.kind is not MoveKind.GIVE and line.of_kind(TokenKind.PLAY)
    )
    in_doubt = (giving and bool(unaware)) or _initial_stays(line, parsed.draft)
    return ParsedMove(parsed.draft, parsed.guessed or in_doubt or not is_order(line))


def _initial_stays(line: Line, draft: Draft) -> bool:
    """`a11` is read as the Ace and its steps, but may have meant Asta."""
    if not line.numbers and not line.shorthand:
        return False
    movers = {trip.dog for trip in draft.trips}
    letter = next((token.dog for token in line.of_kind(TokenKind.CARD) if token.dog), None)
    is_mine = letter is not None and any(dog.seat == letter.seat for dog in movers)
    return is_mine and letter not in movers and not line.dogs


def _answer(line: Line, draft: Draft) -> ParsedMove | None:
    """None if there is no question, or the line is plainly not meant as its answer."""
    if not is_asking(draft):
        return None
    if draft.ask is DraftStep.JOKER:
        spec = spec_of([Token(TokenKind.CARD, card=JOKER), *line.tokens], draft.view)
        if not (spec.rank or spec.says_how or JOKER in line.cards):
            return None
        parsed = new_move(spec._replace(shorthand=line.shorthand), draft.view)
        return ParsedMove(parsed.draft, parsed.guessed or not is_plain_answer(line))
    # Once the card is chosen, a letter is an initial.
    initials = [t for t in line.of_kind(TokenKind.CARD) if t.dog and draft.card]
    tokens = [t._replace(kind=TokenKind.DOG) if t in initials else t for t in line.tokens]
    spec = spec_of(tokens, draft.view, answering=draft.card is not None)
    if spec.card is None:
        answer = continued(spec, draft) if spec.says_how else None
    else:
        among = tuple(option for option in draft.among if spec.card in (option.card, option.rank))
        answer = None if draft.card or spec.says_how or not among else _narrowed(draft, among)
    if answer is None:
        return None
    may_be_the_card = len(tokens) == 1 and any(t.card in draft.view.hand for t in initials)
    return ParsedMove(answer.draft, answer.guessed or may_be_the_card or not is_plain_answer(line))


def _narrowed(draft: Draft, among: tuple[Draft, ...]) -> ParsedMove:
    """To the moves of the card that was named."""
    if len(among) > 1:
        return ParsedMove(replace(draft, among=among))
    if among[0].played_as is SEVEN:  # Naming the 7 does not yet say how to share it.
        return ParsedMove(replace(among[0], parts=(), dog=among[0].trips[0].dog).settled())
    return ParsedMove(among[0])


def _change_of_mind(line: Line, draft: Draft, refusal: ParseError) -> ParsedMove:
    """A wrong answer that happens to be a move with another card is not played unasked."""
    try:
        parsed = _new_move(line, draft.view)
    except ParseError:
        # The player was answering a question, and never claimed that the card does this.
        unrelated = isinstance(refusal, ForbiddenMove) and refusal.reason is Reason.WRONG_CARD
        raise (UnclearMove("no_answer") if unrelated else refusal) from None
    # Going backwards names its card as plainly as a card's own letter does.
    names_its_card = bool(line.cards) or any(trip.steps < 0 for trip in parsed.draft.trips)
    is_only_a_card = line.text.isdigit() and draft.played_as is not SEVEN
    return ParsedMove(parsed.draft, parsed.guessed or not (names_its_card or is_only_a_card))
