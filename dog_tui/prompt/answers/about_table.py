"""Answers about the game as a whole: turns, teams, the score, the past, and how things work."""

from itertools import islice

from dog_engine.bots import Level
from dog_engine.game import Phase
from dog_net.protocol import requests
from dog_net.protocol.codes import Permission, SeatKind
from dog_tui.draft.draft import DraftStep
from dog_tui.language.text_line import TextLine
from dog_tui.prompt import types as cmd
from dog_tui.prompt.answers import about_dogs
from dog_tui.prompt.answers.question import Answer, FollowUp, QuestionContext, Reply
from dog_tui.prompt.moves.errors import not_now
from dog_tui.settings.model import next_pace
from dog_tui.story.moves import in_brief
from dog_tui.story.played_card import PlayedCard
from dog_tui.story.speech import temperament
from dog_tui.story.words import position
from dog_tui.story.words.move_prompts import MovePrompts
from dog_tui.story.words.rulebook import in_a_minute, in_force

_PACES = {"faster": 0.3, "slower": 2.0}  # Seconds.


def what_now(ask: QuestionContext) -> str:
    context, view, draft = ask.context, ask.context.view, ask.context.draft
    if view is None:
        may_begin = Permission.BEGIN in context.table.may
        return f"{not_now(context)} {ask.text('now.owner' if may_begin else 'now.guest')}"
    state = position.outlook(ask.catalog, context.seating, view)
    if view.phase is Phase.OVER:
        return f"{state} {ask.text('now.over')}"
    if draft is None:
        return f"{state} {ask.text('now.waiting')}"
    if draft.ask is DraftStep.FOLD:
        return f"{state} {ask.text('now.fold')}"
    if draft.ask not in (DraftStep.CARD, DraftStep.GIFT, DraftStep.DONE):
        question = MovePrompts(ask.catalog, context.seating).question(draft)
        return f"{question} {ask.text('now.halfway')}"
    example = ask.names.card(next(c for c in view.hand if draft.with_card(c).is_open)).name.lower()
    return f"{state} {ask.text('now.choose', hand=ask.names.cards(view.hand), card=example)}"


def turn(ask: QuestionContext) -> str:
    view = ask.view
    if view.phase is not Phase.PLAY:
        return position.outlook(ask.catalog, ask.context.seating, view)
    return ask.about(view.waiting_for[0], "turn")


def order(ask: QuestionContext) -> str:
    view, seats = ask.view, ask.rules.seats
    if view.phase is Phase.OVER:
        return turn(ask)
    if ask.mentions.any("round", "hand") and ask.mentions.any("more"):
        return ask.about((view.leader + 1) % seats, "opens_next")
    first = view.waiting_for[0] if view.phase is Phase.PLAY else view.leader
    around = ((first + step) % seats for step in range(seats))
    players = [ask.names.about(seat, "basics.player") for seat in around if view.hand_sizes[seat]]
    text = ask.text("order", players=", ".join(players))
    sits_out = view.seat is not None and not view.hand
    return f"{text} {ask.text('sitting_out')}" if sits_out else text


def round_number(ask: QuestionContext) -> str:
    number, sizes = ask.view.round, ask.rules.hand_size
    return ask.text("round", round=number, size=sizes(number), next=sizes(number + 1))


def score(ask: QuestionContext) -> str:
    if ask.mentions.seats and not ask.mentions.any("we", "i"):
        return (
            f"{about_dogs.count(ask)} {position.lead(ask.catalog, ask.context.seating, ask.view)}"
        )
    facts = (position.lead, position.score)
    return " ".join(fact(ask.catalog, ask.context.seating, ask.view) for fact in facts)


def length(ask: QuestionContext) -> str:
    view, text = ask.context.view, ask.text("length")
    return f"{text} {position.score(ask.catalog, ask.context.seating, view)}" if view else text


def last_moves(ask: QuestionContext) -> str:
    mentions, view, plays = ask.mentions, ask.view, ask.memory.plays
    is_my_last = mentions.any("my") and mentions.any("last")
    is_mine = is_my_last or (mentions.any("i") and mentions.any("play", "played", "do", "move"))
    is_mine = is_mine and not mentions.any("happen", "absent", "who")
    seats = mentions.seats or ([view.seat] if is_mine and view.seat is not None else [])
    is_about_mine = not seats and mentions.any("me") and mentions.any("swap", "elsewhere", "dog")
    fitting = [
        play
        for play in plays
        if (not seats or play.played.seat in seats)
        and (not mentions.cards or play.played.card in mentions.cards)
        and (not mentions.dogs or _concerns(play, ask))
        and (not mentions.any("swap", "elsewhere") or play.is_swap)
        and (not is_about_mine or any(trip.dog.seat == view.seat for trip in play.played.trips))
    ]
    is_one = seats or is_about_mine or mentions.any("CARD", "DOG", "swap", "card", "move")
    is_one = is_one and not mentions.any("so_far")
    facts = [in_brief(ask.names, play) for play in fitting[-1 if is_one else 1 - ask.rules.seats :]]
    idle = [seat for seat in mentions.seats if ask.has_folded(seat)]
    if mentions.any("fold") or (mentions.any("not") and idle):
        active = [seat for seat in mentions.seats if seat not in idle]
        facts = [ask.text("not_folded", who=ask.names.player(seat)) for seat in active]
        idle = idle if mentions.seats else list(filter(ask.has_folded, range(ask.rules.seats)))
        facts = facts or ([] if idle else [ask.text("nobody_folded")])
    facts += (ask.about(seat, "folded") for seat in idle)
    return " ".join(facts) or ask.text("nothing_such" if plays else "nothing_yet")


def catches(ask: QuestionContext) -> str:
    mentions, me = ask.mentions, ask.view.seat
    found = ask.memory.catches
    if mentions.dogs:
        lost = [each for each in found if each.victim in mentions.dogs]
        made = [each for each in found if each.hunter in mentions.dogs]
        is_about_a_loss = mentions.any("why", "kennel", "back", "where", "start", "happen")
        if not (found := lost or ([] if is_about_a_loss else made)):
            never = ask.text("caught.never", dogs=ask.names.dogs(mentions.dogs))
            return f"{never} {about_dogs.where(ask)}"
    elif mentions.any("i") and not mentions.any("HUNTED", "why", "get", "my"):
        found = [each for each in found if each.seat == me]
    elif mentions.any("me"):
        found = [each for each in found if each.victim.seat == me]
    if mentions.seats and not mentions.dogs:
        by_them = [each for each in found if each.seat in mentions.seats]
        found = by_them if mentions.any("me") else by_them or found
    if not found:
        return ask.text("caught.none")
    last, names = found[-1], ask.names
    text = ask.about(
        last.seat,
        "caught.last",
        hunter=names.dog(last.hunter),
        victim=names.dog(last.victim),
        round=last.round,
    )
    if mentions.any("what") and mentions.any("play", "card"):
        plays = (p for p in reversed(ask.memory.plays) if last.victim in (c.dog for c in p.catches))
        return " ".join([text, *(in_brief(names, play) for play in islice(plays, 1))])
    if mentions.any("why") and last.victim.seat in ask.rules.team(last.seat):
        return f"{text} {ask.text('caught.friendly')}"
    return f"{ask.text('caught.count', count=len(found))} {text}" if mentions.any("many") else text


def partner(ask: QuestionContext) -> str:
    me = ask.context.seating.me
    if me is None:
        return players(ask)
    mates = [seat for seat in ask.rules.team(me) if seat != me]
    if not mates:
        return ask.text("partner.none")
    if not all(ask.context.seating.names[seat] for seat in mates):
        seats = ask.catalog.listing([str(seat + 1) for seat in mates])
        return ask.text("partner.free", seats=seats)
    dogs = ask.names.dogs(dog for seat in mates for dog in ask.dogs_of(seat))
    return ask.text("partner.is", players=ask.names.players(mates), dogs=dogs)


def side(ask: QuestionContext) -> str:
    """Whether a player or a dog is with me or against me."""
    # `my side` names my partner too, so a dog comes first.
    seat = ask.mentions.dogs[0].seat if ask.mentions.dogs else ask.mentions.seats[0]
    is_rival = seat in ask.rivals
    verdict = ask.text("yes" if is_rival == ask.mentions.any("rival") else "no")
    if not ask.mentions.any("rival", "partner", "team", "me"):
        verdict = ""  # It may have been asked the other way round.
    owner = [about_dogs.owners(ask)] if ask.mentions.dogs else []
    return " ".join([verdict, *owner, rivals(ask) if is_rival else partner(ask)]).strip()


def rivals(ask: QuestionContext) -> str:
    seated = [seat for seat in ask.rivals if ask.context.seating.names[seat]]
    if not seated or ask.context.seating.me is None:
        return players(ask)
    return ask.text("rivals", players=ask.names.players(seated))


def players(ask: QuestionContext) -> str:
    table, me = ask.context.table, ask.context.table.me
    seated = [
        ask.text(f"seat.{who.kind}", name=who.name, level=who.level)
        if seat != me
        else ask.text("seat.me")
        for seat, who in enumerate(table.seats)
        if who.kind in (SeatKind.PERSON, SeatKind.BOT)
    ]
    text = ask.text("seat.all", players=ask.catalog.listing(seated))
    free = len(table.seats) - len(seated)
    return f"{text} {ask.text('seat.free', count=free)}" if free else text


def player(ask: QuestionContext) -> str:
    seating, view = ask.context.seating, ask.context.view
    seat = next(iter(ask.mentions.seats), seating.me)
    if seat is None or not seating.names[seat]:
        return players(ask)
    facts = []
    if voice := temperament(seating, seat):
        nature = ask.catalog(f"speech.{voice}.nature")
        facts.append(ask.text("bot_is", who=ask.names.player(seat), nature=nature))
    if view is None:
        dogs = ask.names.dogs(ask.dogs_of(seat))
        return " ".join([*facts, ask.about(seat, "dog.pack", dogs=dogs)])
    return " ".join([*facts, position.examine_player(ask.catalog, seating, view, seat)[0].text])


def house_rules(ask: QuestionContext) -> str:
    return f"{in_force(ask.catalog, ask.rules)} {ask.stock_answer('house_rules')}"


def rules_in_short(ask: QuestionContext) -> Reply:
    texts = [*in_a_minute(ask.catalog, ask.rules)[:2], what_now(ask)]
    return Reply([TextLine(text) for text in texts])


def begin(ask: QuestionContext) -> Answer:
    return _offer(ask, Permission.BEGIN, "begin", requests.Begin(), otherwise=what_now(ask))


def rematch(ask: QuestionContext) -> Answer:
    if Permission.REMATCH not in ask.context.table.may and ask.mentions.any("PEOPLE"):
        return cmd.Greet(ask.mentions.line)
    return _offer(
        ask, Permission.REMATCH, "rematch", requests.Rematch(), ask.stock_answer("rematch")
    )


def add_bot(ask: QuestionContext) -> Answer:
    request = requests.AddBot(None, _level(ask))
    return _offer(ask, Permission.ADD_BOT, "add_bot", request, ask.stock_answer("add_bot"))


def level(ask: QuestionContext) -> Answer:
    table, level = ask.context.table, _level(ask)
    bots = [seat for seat, who in enumerate(table.seats) if who.kind is SeatKind.BOT]
    if not bots or not level or ask.mentions.any("what") or Permission.SET_LEVEL not in table.may:
        return f"{ask.stock_answer()} {players(ask)}"
    changes = cmd.Send(*(requests.SetLevel(seat, level) for seat in bots))
    offer = FollowUp(ask.text("offer.level", level=level), changes)
    return Reply([TextLine(ask.stock_answer("level"))], offer=offer)


def pace(ask: QuestionContext) -> Answer:
    direction = ask.mentions.first_of(tuple(_PACES))
    if direction is None or Permission.SET_PACE not in ask.context.table.may:
        return ask.stock_answer("pace")
    now = ask.context.table.pace
    if direction == "faster":
        seconds = min(_PACES[direction], next_pace(now, -1))
    else:
        seconds = max(_PACES[direction], next_pace(now, 1))
    if seconds == now:
        return ask.stock_answer("pace")
    offer = FollowUp(ask.text("offer.pace", seconds=seconds), cmd.Send(requests.SetPace(seconds)))
    return Reply([TextLine(ask.stock_answer("pace"))], offer=offer)


def _offer(
    ask: QuestionContext,
    permission: Permission,
    key: str,
    request: requests.Request,
    otherwise: str,
) -> Answer:
    if permission not in ask.context.table.may:
        return otherwise
    lines = [TextLine(otherwise)] if ask.mentions.any("how") else []
    return Reply(lines, offer=FollowUp(ask.text(f"offer.{key}"), cmd.Send(request)))


def _level(ask: QuestionContext) -> Level | None:
    levels = {"easier": Level.PUP, "harder": Level.WOLF, "hound": Level.HOUND}
    return next((level for cue, level in levels.items() if ask.mentions.any(cue)), None)


def _concerns(play: PlayedCard, ask: QuestionContext) -> bool:
    dogs = {*(trip.dog for trip in play.played.trips), *(catch.dog for catch in play.catches)}
    return not dogs.isdisjoint(ask.mentions.dogs)
