"""The verbs that only ask: `look`, `examine`, `moves`, `why`, `rules` and their like."""

from collections.abc import Iterator
from contextlib import suppress

from dog_engine.board import colour_moved
from dog_engine.cards import Card
from dog_engine.dogs import Dog
from dog_engine.game import Phase
from dog_engine.view import SeatView
from dog_tui.commands.context import ParseContext
from dog_tui.commands.error_text import not_now, problem_text
from dog_tui.commands.legal_moves import legal_moves
from dog_tui.commands.move_spec import DogRef, UnknownWord
from dog_tui.commands.parse import PROBLEMS, Command, read
from dog_tui.commands.resolve_move import ParsedMove
from dog_tui.commands.shorthand import orders_in
from dog_tui.commands.tokens import Token, TokenKind, tokens_of
from dog_tui.commands.vocabulary import Verb, keywords, words_of
from dog_tui.move_draft.draft import Draft
from dog_tui.session.results import Reply, answer, complaint
from dog_tui.text import position as describe
from dog_tui.text.move_prompts import MovePrompts
from dog_tui.text.refusals import why, why_stuck_card
from dog_tui.text.roster import roster
from dog_tui.text.rulebook import card_purpose, in_a_minute, in_force, rules_on, topic_names

INQUIRIES = frozenset(
    {
        *(Verb.LOOK, Verb.SCORE, Verb.INVENTORY, Verb.EXAMINE),
        *(Verb.MOVES, Verb.WHY, Verb.RULES, Verb.WHO),
    }
)


def inquire(command: Command, scene: ParseContext) -> Reply:
    verb, rest = command
    words, seating, view = scene.words, scene.seating, scene.view
    if verb is Verb.RULES:
        return _rules(rest, scene)
    if verb is Verb.WHO or (view is None and verb is Verb.LOOK):
        return answer(*roster(words, scene.table), in_force(words, scene.table.rules))
    if view is None:
        return complaint(not_now(scene))
    if verb is Verb.SCORE:
        return answer(
            f"{describe.score(words, seating, view)} {describe.lead(words, seating, view)}"
        )
    if verb is Verb.INVENTORY:
        return Reply(describe.inventory(words, seating, view))
    if verb is Verb.MOVES:
        return _moves(rest, scene, view)
    if verb is Verb.WHY:
        return _why(rest, scene, view)
    if verb is Verb.LOOK and not rest:
        return Reply(describe.look(words, seating, view))
    return _examine(rest, scene, view)


def _rules(topic: str, scene: ParseContext) -> Reply:
    words, rules = scene.words, scene.table.rules
    topics = words("prompt.topics", topics=", ".join(topic_names(words)))
    if not topic:
        return answer(*in_a_minute(words, rules), topics)
    card = _card_in(topic, scene)
    if card and card.isdigit() and len(words_of(topic)) > 1:  # `what does the 7 do` is no rule 7.
        return answer(f"{card}: {card_purpose(words, rules, card)}")
    if page := rules_on(words, rules, topic):
        return Reply(page)
    return complaint(f"{words('prompt.no_topic', topic=topic[:30])} {topics}")


def _moves(rest: str, scene: ParseContext, view: SeatView) -> Reply:
    if view.seat is None or view.phase is Phase.OVER or not view.hand:
        return answer(describe.outlook(scene.words, scene.seating, view))
    if view.phase is Phase.GIVE and not view.may_act:
        view = view._replace(phase=Phase.PLAY)
    card = _card_in(rest, scene)
    rows = legal_moves(scene, Draft(view), card if card in view.hand else None)
    return answer(*([] if scene.draft else [scene.words("prompt.moves.not_yet")]), *rows)


def _why(rest: str, scene: ParseContext, view: SeatView) -> Reply:
    """Of the hand, of one card, or of a move, which is read but not played."""
    words, seating = scene.words, scene.seating
    card = _card_in(rest, scene)
    if card and (stuck := why_stuck_card(words, seating, view, card)):
        return answer(stuck)
    known = " ".join(word for word in words_of(rest) if _is_known(word, scene))
    if known and scene.draft:
        try:
            meant = read(known, scene._replace(draft=Draft(view), offered=False))
        except PROBLEMS as problem:
            return answer(problem_text(problem, scene))
        if isinstance(meant, ParsedMove) and meant.draft.action is not None:
            key = "prompt.guess" if meant.guessed else "prompt.allowed"
            return answer(words(key, move=MovePrompts(words, seating).outcome(meant.draft)))
        if (
            isinstance(meant, ParsedMove)
            and meant.draft != Draft(view)
            and card in (None, *view.hand)
        ):
            return answer(words("prompt.allowed", move="").rstrip())
    if card:
        return Reply(describe.examine_card(words, seating, view, card))
    return Reply(why(words, seating, view))


def _is_known(word: str, scene: ParseContext) -> bool:
    try:
        return word != "?" and bool(
            orders_in(word, scene.seating) or tokens_of(word, scene.lexicon)
        )
    except UnknownWord:
        return False


def _examine(rest: str, scene: ParseContext, view: SeatView) -> Reply:
    words, seating = scene.words, scene.seating
    seat, number = _which_in(rest, scene, view)
    if number is not None and (seat is not None or view.seat is not None):
        colour = colour_moved(view.rules, view.board, view.seat or 0) if seat is None else seat
        return Reply(describe.examine_dog(words, seating, view, Dog(colour, number)))
    if seat is not None:
        return Reply(describe.examine_player(words, seating, view, seat))
    if card := _card_in(rest, scene):
        return Reply(describe.examine_card(words, seating, view, card))
    for word in words_of(rest):
        verb = keywords(words.language, "verb").whole(word)
        if verb in INQUIRIES and verb != Verb.EXAMINE:
            return inquire(Command(Verb(verb)), scene)
    if page := rest and rules_on(words, view.rules, rest):
        return Reply(page)
    return complaint(words("prompt.examine_what"))


def _tokens(text: str, scene: ParseContext) -> Iterator[Token]:
    """Nothing is played here, so unknown words do no harm."""
    for word in words_of(text):
        with suppress(UnknownWord):
            yield from tokens_of(word, scene.lexicon)


def _which_in(text: str, scene: ParseContext, view: SeatView) -> DogRef:
    seat = next((s for s, name in enumerate(scene.seating.names) if name == text), None)
    number = None
    if keywords(scene.words.language, "self").whole(text):
        return DogRef(view.seat)
    for token in _tokens(text, scene) if seat is None else ():
        if token.sense is TokenKind.PARTNER and view.seat is not None:
            seat = view.rules.partner(view.seat)
        seat = token.which.seat if seat is None else seat
        number = number if token.which.number is None else token.which.number
    # In `examine a king`, that is no dog.
    return DogRef(seat, None if seat is None and _card_in(text, scene) else number)


def _card_in(text: str, scene: ParseContext) -> Card | None:
    for token in _tokens(text, scene):
        if token.card or (str(token.number) in tuple(Card) and token.sense is TokenKind.NUMBER):
            return token.card or Card(str(token.number))
    return None
