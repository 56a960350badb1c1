"""Decides what a line is: the answer to an open question, a verb, shorthand, or a move in words.

Parsing changes nothing, so the same call previews a line and plays it.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from dog_engine.cards import JOKER, SEVEN, Card
from dog_engine.game import Phase
from dog_engine.illegal_move import Reason
from dog_engine.view import SeatView
from dog_tui.draft.draft import Draft, DraftStep
from dog_tui.prompt.context import ParseContext
from dog_tui.prompt.dog_names import Naming
from dog_tui.prompt.moves.resolve import ParsedMove, continued, new_move
from dog_tui.prompt.moves.sentence import parse_move_words
from dog_tui.prompt.moves.spec import ForbiddenMove, MoveSpec, OutOfTurn, UnclearMove, UnknownWord
from dog_tui.prompt.shorthand import parse_shorthand
from dog_tui.prompt.tokens import Token, TokenKind, tokens_of
from dog_tui.prompt.verb_arguments import VerbLine
from dog_tui.prompt.verbs import verb_line_in
from dog_tui.prompt.vocabulary import keywords, words_of

ParseError = ForbiddenMove | UnclearMove | UnknownWord | OutOfTurn
PARSE_ERRORS = (ForbiddenMove, UnclearMove, UnknownWord, OutOfTurn)

_MOVEMENT = frozenset(
    {
        *(TokenKind.MOVE, TokenKind.START, TokenKind.BACK, TokenKind.FORWARD, TokenKind.STEPS),
        *(TokenKind.FIELD, TokenKind.PLACE, TokenKind.BARN, TokenKind.PAST, TokenKind.HOME),
        *(TokenKind.CATCH, TokenKind.DOG),
    }
)
_DASH_FOUR = re.compile(r"- ?4")  # In `bello-4` and `b - 4`, the dash may be a minus or not.
_LONGEST_MOVE = 400  # Characters.


def parse_line(line: str, context: ParseContext) -> VerbLine | ParsedMove:
    """Raises one of `PARSE_ERRORS`."""
    line, draft = line.strip(), context.draft
    command = verb_line_in(line, context)
    if draft and draft.ask is DraftStep.MOVE and command and command.verb == "back":
        with suppress(*PARSE_ERRORS):  # Asked which way a 4 goes, `back` is the answer.
            return _answer(line, context, draft) or command
    # With no question open, the German `j` and `ja` are a Jack.
    if command and not (
        command.verb == "yes"
        and draft
        and not context.question_open
        and _shorthand(line, context._replace(naming=Naming.POSITION))
    ):
        return command
    if len(line) > _LONGEST_MOVE:
        raise UnclearMove("too_long")
    if _is_question(line, context):  # Asking about a move does not make it.
        return VerbLine("ask", line, line)
    if draft:
        return _first_legal_reading(line, context, draft)
    readings = [context._replace(naming=naming) for naming in Naming]
    if not any(_shorthand(_squeezed(line, each), each) for each in readings):
        try:
            tokens_of(line, readings[0].lexicon)
        except UnknownWord:
            tokens_of(line, context.lexicon)  # An unknown word is named at any time.
    raise OutOfTurn


def _is_question(line: str, context: ParseContext) -> bool:
    """Some are made of the words of moves alone: `do I play the 9`, `give me a king`."""
    language, words = context.catalog.language, words_of(line)
    opening = keywords(language, "opening").opening(words)
    return line.endswith("?") or "is" in words or (opening is not None and opening[0] == "question")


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


def _first_legal_reading(line: str, context: ParseContext, draft: Draft) -> ParsedMove:
    refusals: dict[Naming, Exception] = {}
    other_swapper = None
    for naming in _distinct_namings(line, context):
        try:
            parsed = _move(line, context._replace(naming=naming), draft)
        except PARSE_ERRORS as refusal:
            refusals[naming] = refusal
            continue
        # Asked whom to swap with, `bello` is that Bello rather than another dog of mine.
        if naming is not Naming.POSITION or not draft.ask is parsed.draft.ask is DraftStep.TARGET:
            return parsed
        other_swapper = parsed
    if other_swapper:
        return other_swapper
    likeliest = [refusals[each] for each in (Naming.NAME, Naming.POSITION) if each in refusals]
    raise next((each for each in likeliest if not isinstance(each, UnknownWord)), likeliest[0])


def _distinct_namings(line: str, context: ParseContext) -> Iterator[Naming]:
    """Leaves out a naming that changes no word, since trying a move is the slow part."""
    tried = []
    for naming in Naming:
        reading = context._replace(naming=naming)
        if naming is Naming.INITIAL and _opens_with_a_card(line):
            return
        try:
            words: object = [t._replace(named=False) for t in tokens_of(line, reading.lexicon)]
        except UnknownWord:
            words = naming
        if (meaning := (words, _shorthand(line, reading))) not in tried:
            tried.append(meaning)
            yield naming


def _opens_with_a_card(line: str) -> bool:
    """`k` and `k fido` play a King, where `k 9` may be Kira."""
    first, *rest = words_of(line) or ("",)
    return first.upper() in tuple(Card) and first.isalpha() and not (rest and rest[0].isdigit())


def _move(line: str, context: ParseContext, draft: Draft) -> ParsedMove:
    by_number = context.numbered and line.isdecimal() and takes_numbers(draft)
    if by_number and 1 <= int(line) <= len(draft.choices):
        return ParsedMove(draft.choices[int(line) - 1].draft)
    try:
        parsed = _answer(line, context, draft)
    except (ForbiddenMove, UnclearMove) as refusal:
        try:
            parsed = _fresh(line, context, draft.view)
        except PARSE_ERRORS:
            # The player was answering a question, and never claimed that the card does this.
            unrelated = isinstance(refusal, ForbiddenMove) and refusal.reason is Reason.WRONG_CARD
            raise (UnclearMove("no_answer") if unrelated else refusal) from None
        # A wrong answer that happens to be a move with another card is not played unasked.
        # Going backwards names its card as plainly as shorthand does.
        plain = _shorthand(line, context) or any(trip.steps < 0 for trip in parsed.draft.trips)
        if not plain or (draft.played_as is SEVEN and line.isdigit()):
            return ParsedMove(parsed.draft, guessed=True)
    return parsed or _fresh(line, context, draft.view)


def _answer(line: str, context: ParseContext, draft: Draft) -> ParsedMove | None:
    """None if there is no question, or the line is plainly not meant as its answer."""
    if draft.ask in (DraftStep.CARD, DraftStep.GIFT, DraftStep.FOLD, DraftStep.DONE):
        return None
    if draft.ask is DraftStep.JOKER:
        return _joker_answer(line, context, draft.view)
    if line[:1].isdigit() and not line.isdigit() and _shorthand(line, context):
        return None
    try:
        tokens = tokens_of(line, context.lexicon)
    except UnknownWord:
        return None
    spec = parse_move_words(tokens, draft.view, answering=draft.card is not None)
    if draft.card is None and line.lower() == "a":
        spec = MoveSpec(Card.ACE) if any(o.card is Card.ACE for o in draft.among) else spec
    if spec.card is None:
        return continued(spec, draft) if spec.legs or spec.kind else None
    among = tuple(option for option in draft.among if spec.card in (option.card, option.rank))
    if draft.card or not among or spec.legs or spec.kind:
        return None
    if len(among) > 1:
        return ParsedMove(replace(draft, among=among))
    if among[0].played_as is SEVEN:  # Naming the 7 does not yet say how to share it.
        return ParsedMove(replace(among[0], parts=(), dog=among[0].trips[0].dog).settled())
    return ParsedMove(among[0])


def _joker_answer(line: str, context: ParseContext, view: SeatView) -> ParsedMove | None:
    if specs := _shorthand("w" + line.lower().removeprefix("w"), context):
        with suppress(ForbiddenMove, UnclearMove):
            return _one_of(specs, view)
    try:
        tokens = tokens_of(line, context.lexicon)
    except UnknownWord:
        return None
    return new_move(parse_move_words([Token(TokenKind.CARD, card=JOKER), *tokens], view), view)


def _fresh(line: str, context: ParseContext, view: SeatView) -> ParsedMove:
    if specs := _shorthand(line, context):
        return _one_of(specs, view)
    try:
        return _sentence(line, context, view)
    except UnknownWord:
        if specs := _shorthand(_squeezed(line, context), context):
            return _one_of(specs, view)
        raise


def _sentence(line: str, context: ParseContext, view: SeatView) -> ParsedMove:
    tokens = tokens_of(line, context.lexicon)
    kinds = {token.kind for token in tokens}
    moving = kinds & _MOVEMENT if view.phase is Phase.GIVE else set()
    if moving and TokenKind.GIVE not in kinds:
        raise ForbiddenMove(Reason.GIVE_FIRST)
    spec = parse_move_words(tokens, view)
    if spec == MoveSpec() and TokenKind.PLAY not in kinds:
        raise UnclearMove("no_move")
    parsed = new_move(spec, view)
    # Whoever says "play the king" has not noticed that this card would be given away.
    unaware = view.phase is Phase.GIVE and not spec.kind and TokenKind.PLAY in kinds
    dashed = parsed.draft.played_as is Card.FOUR and _DASH_FOUR.search(line)
    doubtful = (dashed and TokenKind.BACK not in kinds) or moving - {TokenKind.MOVE}
    return ParsedMove(parsed.draft, parsed.guessed or unaware or bool(doubtful))


def _one_of(specs: list[MoveSpec], view: SeatView) -> ParsedMove:
    """Of a word's readings, no more than one is a whole legal move."""
    legal, refusals = [], []
    for spec in specs:
        try:
            legal.append(new_move(spec, view))
        except (ForbiddenMove, UnclearMove) as refusal:
            refusals.append(refusal)
    if not legal:
        raise refusals[0]
    return next((parsed for parsed in legal if parsed.draft.action), legal[0])


def _shorthand(line: str, context: ParseContext) -> list[MoveSpec]:
    word, naming = line.lower(), context.naming
    everyday = keywords(context.catalog.language, "not_shorthand")
    if naming is not Naming.POSITION and everyday.whole(word):
        return []
    return parse_shorthand(word, context.seating, naming)


def _squeezed(line: str, context: ParseContext) -> str:
    """`w jag` and `joker ks` as one word."""
    meanings = context.lexicon.meanings
    return "".join(
        token.card if (token := meanings.get((word,))) and token.card else word
        for word in words_of(line)
        if word not in ",;:"
    )
