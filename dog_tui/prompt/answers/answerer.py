"""Finds the answer to a query: works out its topic, and calls whatever answers that."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from dog_engine.dogs import Dog
from dog_tui.language.names import Names
from dog_tui.language.text_line import TextLine
from dog_tui.prompt import types as cmd
from dog_tui.prompt.answers import about_cards as cards
from dog_tui.prompt.answers import about_dogs as dogs
from dog_tui.prompt.answers import about_farm, small_talk
from dog_tui.prompt.answers import about_moves as moves
from dog_tui.prompt.answers import about_table as table
from dog_tui.prompt.answers.main_clause import main_clause
from dog_tui.prompt.answers.mentions import Mentions
from dog_tui.prompt.answers.query_verbs import answer_verb
from dog_tui.prompt.answers.question import QuestionContext
from dog_tui.prompt.answers.reply import FollowUp, Reply
from dog_tui.prompt.answers.topics import guessed_topics, topic_of
from dog_tui.prompt.context import ParseContext
from dog_tui.prompt.moves.errors import not_now
from dog_tui.story.story_memory import StoryMemory
from dog_tui.story.variety import VariantPicker

Handler = Callable[[QuestionContext], str | Reply | cmd.Command]

ON_THE_FARM: dict[str, Handler] = {
    "bark": about_farm.bark,
    "barry": about_farm.barry,
    "building": about_farm.building,
    "call": partial(about_farm.try_on_dog, "call"),
    "cheer": partial(about_farm.try_on_dog, "cheer"),
    "feed": partial(about_farm.try_on_dog, "feed"),
    "fetch": partial(about_farm.try_on_dog, "fetch"),
    "listen": partial(about_farm.sense, "listen"),
    "pet": partial(about_farm.try_on_dog, "pet"),
    "place": about_farm.landmark,
    "scold": partial(about_farm.try_on_dog, "scold"),
    "sky": partial(about_farm.sense, "sky"),
    "sleep": about_farm.sleep,
    "smell": partial(about_farm.sense, "smell"),
    "talk": about_farm.talk,
    "time": about_farm.time_of_day,
    "trick": partial(about_farm.try_on_dog, "trick"),
    "wait": about_farm.wait,
}
AT_ANY_TIME: dict[str, Handler] = {
    "add_bot": table.add_bot,
    "begin": table.begin,
    "card_rule": moves.card_rule,
    "cards_help": cards.cards_help,
    "dog": dogs.describe,
    "faster": partial(table.change_pace, -1),
    "hint": moves.hint,
    "house_rules": table.house_rules,
    "level": table.set_level,
    "levels": table.levels,
    "look": lambda _: cmd.Query(cmd.QueryKind.LOOK),
    "my_dogs": dogs.owners,
    "now": table.what_now,
    "partner": table.partner,
    "player": table.player,
    "players": table.players,
    "rematch": table.rematch,
    "review": lambda _: cmd.OpenPage(cmd.Page.REVIEW),
    "rivals": table.rivals,
    "rules": table.rules_in_short,
    "side": table.side,
    "sign": dogs.letter,
    "slower": partial(table.change_pace, 1),
    "start": moves.start,
    "statistics": lambda _: cmd.OpenPage(cmd.Page.STATISTICS),
    "length": table.length,
    "whose": dogs.owners,
}
DURING_A_GAME: dict[str, Handler] = {
    "at_gate": dogs.at_gate,
    "blocked": dogs.blockades,
    "card_count": cards.card_count,
    "caught": table.catches,
    "danger": dogs.danger,
    "distance": dogs.distance,
    "dog_count": dogs.count,
    "find": dogs.find,
    "hand_sizes": cards.hand_sizes,
    "last": table.last_moves,
    "leader": dogs.leader,
    "near": dogs.near,
    "new_cards": cards.new_cards,
    "next_exchange": cards.next_exchange,
    "order": table.order,
    "played": cards.played,
    "round": table.round_number,
    "score": table.score,
    "stock": cards.stock,
    "turn": table.turn,
    "where": dogs.where,
    "winner": table.score,
}
WITH_A_SEAT: dict[str, Handler] = {
    "auto": moves.auto,
    "escape": moves.escape,
    "gift": cards.gift,
    "gift_why": cards.gift_why,
    "gift_to": cards.gift_to,
    "hand": cards.hand,
    "hand_quality": cards.hand_quality,
    "has_card": cards.has_card,
    "highest": cards.highest,
    "hidden": cards.hidden,
    "hunt": moves.hunt,
    "moves": moves.options,
    "need": moves.need,
    "no_cards": cards.no_cards,
    "stuck": moves.stuck,
    "try": moves.try_move,
    "where_mine": dogs.my_places,
}
BY_PREFIX: dict[str, Callable[[str, QuestionContext], str | Reply | cmd.Command]] = {
    "faq": table.fixed_answer,
    "world": about_farm.fixed_line,
    "chat": small_talk.remark,
}


class Answerer:
    """Remembers which wordings it has used, and the dog that `she` or `he` would stand for."""

    def __init__(self, context: ParseContext) -> None:
        self._say = VariantPicker(Names(context.catalog, context.seating), context.table.game)
        self._last_dogs: list[Dog] = []

    def answer(self, query: cmd.Query, context: ParseContext, memory: StoryMemory | None) -> Reply:
        if query.kind not in (cmd.QueryKind.ASK, cmd.QueryKind.EXAMINE, cmd.QueryKind.PLAYED):
            return Reply(answer_verb(query, context))
        self._say.names = Names(context.catalog, context.seating)
        mentions = self._mentions(query, context)
        ask = QuestionContext(
            context, mentions, memory or StoryMemory(context.table.rules), self._say
        )
        if query.kind is cmd.QueryKind.PLAYED:
            return _answer_on("played", ask)
        if topic := query.topic or topic_of(mentions.cues):
            return _answer_on(topic, ask)
        return _guess(ask)

    def _mentions(self, query: cmd.Query, context: ParseContext) -> Mentions:
        mentions = main_clause(query.subject, context)
        if query.kind is cmd.QueryKind.EXAMINE:
            mentions.cues.add("look")
        seated = [dog for dog in self._last_dogs if dog.seat < len(context.seating.names)]
        if mentions.any("pronoun") and not mentions.any("DOG", "PLAYER", "barry") and seated:
            mentions.dogs += seated[:1]
            mentions.cues.add("DOG")
        self._last_dogs = mentions.dogs
        return mentions


def _answer_on(topic: str, ask: QuestionContext) -> Reply:
    context, (prefix, _, key) = ask.context, topic.partition(".")
    if key:
        found = BY_PREFIX[prefix](key, ask)
    elif handler := ON_THE_FARM.get(topic) or AT_ANY_TIME.get(topic):
        found = handler(ask)
    elif context.view is None or (topic in WITH_A_SEAT and context.view.seat is None):
        found = not_now(context)
    else:
        found = (DURING_A_GAME | WITH_A_SEAT)[topic](ask)
    if isinstance(found, str):
        found = Reply([TextLine(found)])
    answer = found if isinstance(found, Reply) else Reply(then=found)
    return replace(answer, is_aside=topic in ON_THE_FARM or prefix in ("world", "chat"))


def _guess(ask: QuestionContext) -> Reply:
    """For a line that fits no rule."""
    mentions, topics = ask.mentions, guessed_topics(ask.mentions.cues)
    if not topics or (mentions.any("PEOPLE") and not mentions.any("ASKS", "SHORT", "look")):
        return _answer_on("chat.free", ask)
    readings = ask.catalog.entry("answers.reading")
    if len(topics) == 1 or not all(topic in readings for topic in topics[:2]):
        return _answer_on(topics[0], ask)
    first, second = (cmd.Query(cmd.QueryKind.ASK, mentions.line, topic) for topic in topics[:2])
    text = ask.text("which", first=readings[topics[0]], second=readings[topics[1]])
    return Reply(offer=FollowUp(text, first, second))
