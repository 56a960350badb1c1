"""The verbs that a front end carries out in its own way."""

from dog_tui.commands.context import ParseContext
from dog_tui.commands.error_text import not_now
from dog_tui.commands.parse import Command
from dog_tui.commands.queries import inquire
from dog_tui.commands.vocabulary import Verb, keywords
from dog_tui.session.results import Reply, Wish, complaint
from dog_tui.text.rulebook import rules_on


def wish_for(command: Command, scene: ParseContext, learning: bool) -> Reply:
    words, (verb, rest) = scene.words, command
    match verb:
        case Verb.HOUSE:
            return inquire(Command(Verb.RULES, "house"), scene)
        case Verb.HELP if rest and (page := rules_on(words, scene.table.rules, rest)):
            return Reply(page)
        case Verb.LANGUAGE:
            language = keywords(words.language, "language").whole(rest)
            if language is None:
                return complaint(words("prompt.usage.language"))
            return Reply(wish=Wish.LANGUAGE, argument=language)
        case Verb.THEME | Verb.SETTINGS:
            return Reply(wish=Wish(verb), argument=rest)
        case Verb.NEXT if not learning:
            return complaint(words("prompt.no_next"))
        case Verb.REVIEW | Verb.REPLAY | Verb.STATISTICS if not (scene.view and scene.view.winners):
            return complaint(words("prompt.after_the_game"))
        case Verb.RECAP:
            return complaint(not_now(scene))
    return Reply(wish=Wish(verb))
