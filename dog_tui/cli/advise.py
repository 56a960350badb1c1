"""`dog-tui advise`: a bot for other programs to play against, in lines of JSON."""

import json
import sys
from argparse import ArgumentParser, Namespace
from random import Random
from typing import Annotated, Literal

import msgspec

from dog_engine.actions import Give, Play
from dog_engine.bots import Level, choose
from dog_engine.cards import in_order
from dog_engine.dogs import pack_on
from dog_engine.game import Phase
from dog_engine.notation import NotationError, parse_card, parse_position, parse_seat, position_text
from dog_engine.variant import HouseRule, Rules, Teams
from dog_engine.view import SeatView, board_after
from dog_tui.cli.options import add_rule_options, add_teams_option, house_rules_from
from dog_tui.language.letters import NotUtf8, piped_line

LARGEST_HAND = Rules().hand_size(1)
CardText = str | int  # Scripts write a 6 with and without quotes.


def add_advise(parser: ArgumentParser) -> None:
    parser.set_defaults(run=_run_advise)
    parser.add_argument(
        "--level",
        type=str.lower,
        choices=[level.value for level in Level],
        default=Level.HOUND.value,
        help="the bot that answers (default: %(default)s)",
    )
    parser.add_argument(
        "--seed", type=int, metavar="N", help="the same question then always gets the same answer"
    )
    add_teams_option(parser)
    add_rule_options(parser)


def _run_advise(args: Namespace) -> int:
    for data in sys.stdin.buffer:
        try:
            line = piped_line(data)
            chance = Random(None if args.seed is None else f"{args.seed} {line}")
            reply = answer_request(
                line, house_rules_from(args), Level(args.level), chance, args.teams
            )
        except (NotationError, NotUtf8) as error:
            reply = {"error": str(error)}
        print(json.dumps(reply), flush=True)  # The other program waits for it.
    return 0


class AdviseRequest(msgspec.Struct):
    position: str
    seat: int
    hand: Annotated[list[CardText], msgspec.Meta(max_length=LARGEST_HAND)]
    phase: Literal["play", "give"] | None = None
    hand_sizes: list[Annotated[int, msgspec.Meta(ge=0, le=LARGEST_HAND)]] | None = None
    leader: int | None = None
    seen: list[CardText] | None = None
    gave: CardText | None = None
    received: CardText | None = None
    round: Annotated[int, msgspec.Meta(ge=1)] | None = None


def answer_request(
    line: str, house: frozenset[HouseRule], level: Level, chance: Random, teams: Teams | None = None
) -> dict[str, str | None]:
    """Raises `NotationError` for a line that is no question."""
    try:
        question = msgspec.json.decode(line, type=AdviseRequest)
    except (msgspec.DecodeError, RecursionError) as error:
        raise NotationError(f"not a question: {error}") from None
    view = _view(question, house, teams)
    match choose(level, view, chance):
        case Give(card):
            return {"card": card}
        case Play(card, _) as play:
            return {"card": card, "result": position_text(view.rules, board_after(view, play))}
    return {"card": None}


def _view(question: AdviseRequest, house: frozenset[HouseRule], teams: Teams | None) -> SeatView:
    seats, board = parse_position(question.position)
    try:
        rules = Rules(seats, house, teams)
    except ValueError as error:
        raise NotationError(str(error)) from None
    seat = parse_seat(str(question.seat), seats)
    leader = seat if question.leader is None else parse_seat(str(question.leader), seats)
    hand = in_order(parse_card(str(card)) for card in question.hand)
    giving = question.phase == "give"
    if giving and not hand:
        raise NotationError("an empty hand has nothing to give")
    sizes = question.hand_sizes
    if sizes is None:
        # As if nobody had folded: those before me in the round have played one card more.
        earlier = [] if giving else [(leader + n) % seats for n in range((seat - leader) % seats)]
        sizes = [max(len(hand) - (other in earlier), 0) for other in range(seats)]
    elif len(sizes) != seats:
        raise NotationError(f"hand_sizes needs {seats} numbers, not {len(sizes)}")
    return SeatView(
        rules=rules,
        board=board,
        pack=pack_on(rules, board),
        seat=seat,
        hand=hand,
        hand_sizes=(*sizes[:seat], len(hand), *sizes[seat + 1 :]),
        discards=tuple(parse_card(str(card)) for card in question.seen or ()),
        gift=None if question.gave is None else parse_card(str(question.gave)),
        phase=Phase.GIVE if giving else Phase.PLAY,
        round=_round(question.round, rules, max(len(hand), *sizes)),
        leader=leader,
        waiting_for=(seat,),
        decision=0,
        winners=(),
        received=None if question.received is None else parse_card(str(question.received)),
    )


def _round(given: int | None, rules: Rules, cards: int) -> int:
    """A bot needs it only for the size of the next hand, so a guess will do."""
    if given:
        return given
    return next((number for number in range(1, 6) if rules.hand_size(number) == cards), 5)
