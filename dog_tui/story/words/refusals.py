"""Says why a move or a card is illegal, with the rule's number and any dog that is in the way."""

from collections.abc import Iterable, Iterator

from dog_engine.actions import Action, Part, Play, Run, Start
from dog_engine.board import FRESH, Board, bit, colour_moved, in_barn, places
from dog_engine.cards import SEVEN, STEPS, Card
from dog_engine.dogs import Dog, Pack, dog_on, follow
from dog_engine.game import Phase
from dog_engine.illegal_move import RULE_BEHIND, IllegalMove, Reason
from dog_engine.referee import take_part, why_stuck
from dog_engine.routes import path
from dog_engine.seven import SEVEN_STEPS
from dog_engine.variant import FIELDS_PER_SEAT, Rules, Teams
from dog_engine.view import SeatView
from dog_tui.language.catalog import Catalog
from dog_tui.language.names import Names
from dog_tui.language.seating import Seating
from dog_tui.language.text_line import TextLine
from dog_tui.story.places import on_track

_BY_A_FRESH_DOG = (Reason.BLOCKED, Reason.SEVEN_STUCK)


def refusal(
    catalog: Catalog,
    seating: Seating,
    reason: Reason,
    view: SeatView | None = None,
    action: Action | None = None,
) -> str:
    """Given the view and the action that was tried, it names the dog in the way."""
    culprits = _culprits(view, action, reason) if view and isinstance(action, Play) else ()
    teams = view.rules.teams if view else Teams.PAIRS
    return _sentence(Names(catalog, seating), teams, reason, culprits)


def why_stuck_card(catalog: Catalog, seating: Seating, view: SeatView, card: Card) -> str | None:
    """None for a card that can be played."""
    reason = _stuck(view, card)
    if reason is None:
        return None
    culprits = _blockers(view, card, reason)
    return _sentence(Names(catalog, seating), view.rules.teams, reason, culprits)


def stuck_label(catalog: Catalog, view: SeatView, card: Card) -> str | None:
    """A few letters to put beside a dimmed card."""
    reason = _stuck(view, card)
    return catalog(f"refusals.label.{reason}") if reason else None


def why_i_fold(catalog: Catalog, seating: Seating, view: SeatView) -> list[str]:
    """From the longest wording to the shortest. A dog in the way is named first and kept last."""
    blockers: list[Dog] = []
    labels: list[str] = []
    for card in view.hand:
        reason = _stuck(view, card)
        if reason in _BY_A_FRESH_DOG and (dogs := _blockers(view, card, reason)):
            blockers += dogs
        elif label := stuck_label(catalog, view, card):
            labels.append(label)
    if blockers:
        names = Names(catalog, seating).dogs(dict.fromkeys(blockers))
        labels.insert(0, catalog("refusals.fold.blocked_by", dogs=names))
    causes = ", ".join(dict.fromkeys(labels))
    return catalog.variants("refusals.fold.title", causes=causes, first="".join(labels[:1]))


def why(catalog: Catalog, seating: Seating, view: SeatView) -> list[TextLine]:
    """Every stuck card in my hand, those with one cause together."""
    if not view.hand or view.phase is Phase.OVER:
        return [TextLine(catalog("refusals.no_hand"))]
    alike: dict[str, list[Card]] = {}
    for card in dict.fromkeys(view.hand):
        if text := why_stuck_card(catalog, seating, view, card):
            alike.setdefault(text, []).append(card)
    names = Names(catalog, seating)
    return [
        TextLine(catalog("position.hand.card", cards=names.cards(cards), text=text))
        for text, cards in alike.items()
    ] or [TextLine(catalog("refusals.none_stuck"))]


def _stuck(view: SeatView, card: Card) -> Reason | None:
    return None if view.seat is None else why_stuck(view.rules, view.board, view.seat, card)


def _blockers(view: SeatView, card: Card, reason: Reason) -> list[Dog]:
    assert view.seat is not None
    colour = colour_moved(view.rules, view.board, view.seat)
    if reason is Reason.SWAP_FRESH:
        return [dog_on(view.pack, colour, FRESH)]
    dogs: list[Dog] = []
    if reason in _BY_A_FRESH_DOG:
        for place in filter(on_track, places(view.board, colour)):
            for steps in (SEVEN_STEPS,) if card is SEVEN else STEPS[card]:
                run = Run(colour, place, steps, barn=False)
                dogs += _in_the_way(view.rules, view.board, view.pack, run)
    return dogs


def _sentence(names: Names, teams: Teams, reason: Reason, culprits: Iterable[Dog]) -> str:
    if dogs := list(dict.fromkeys(culprits)):
        text = names.catalog(f"refusals.named.{reason}", dogs=names.dogs(dogs), count=len(dogs))
    else:
        text = names.catalog(names.catalog.special(f"refusals.reason.{reason}", teams))
    return names.catalog("refusals.with_rule", text=text, rule=RULE_BEHIND[reason])


def _culprits(view: SeatView, play: Play, reason: Reason) -> list[Dog]:
    """Walks the move up to the part that fails."""
    if view.seat is None:
        return []
    rules, board, pack = view.rules, view.board, view.pack
    for part in play.move:
        try:
            after = take_part(rules, board, view.seat, part, play.rank is SEVEN)
        except IllegalMove as illegal:
            same = illegal.reason is reason
            return list(_to_blame(rules, board, pack, part, reason)) if same else []
        pack, _ = follow(rules, pack, board, (part,), [after])
        board = after
    return []


def _to_blame(rules: Rules, board: Board, pack: Pack, part: Part, reason: Reason) -> Iterator[Dog]:
    if isinstance(part, Start):
        if reason is Reason.START_TAKEN:
            yield dog_on(pack, part.seat, FRESH)
    elif isinstance(part, Run):
        if reason is Reason.BLOCKED:
            yield from _in_the_way(rules, board, pack, part)
        elif reason is Reason.BARN_BLOCKED:
            way = filter(in_barn, path(rules.fields, part))
            yield dog_on(pack, part.seat, next(p for p in way if board & bit(part.seat, p)))
    elif reason is Reason.SWAP_FRESH:
        yield dog_on(pack, part.seat if part.place == FRESH else part.other_seat, FRESH)


def _in_the_way(rules: Rules, board: Board, pack: Pack, run: Run) -> Iterator[Dog]:
    """The fresh dog on a run's way. No card reaches as far as a second start."""
    for place in filter(on_track, path(rules.fields, run)):
        owner, past = divmod(place, FIELDS_PER_SEAT)
        if not past and board & bit(owner, FRESH):
            yield dog_on(pack, owner, FRESH)
