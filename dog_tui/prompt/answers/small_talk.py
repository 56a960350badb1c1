"""Remarks that ask nothing. People at the table may hear them, and otherwise Barry answers."""

from dog_net.protocol.limits import CHAT_LENGTH
from dog_tui.language.text_line import TextLine, Tone
from dog_tui.prompt import types as cmd
from dog_tui.prompt.answers import about_farm, about_table
from dog_tui.prompt.answers.question import QuestionContext
from dog_tui.prompt.answers.reply import Reply
from dog_tui.story.bot_greetings import bot_answers

# These would give my cards away, or are said to the game rather than to anyone.
_NOT_FOR_THE_TABLE = ("wish", "agree")
_TAKEN_PERSONALLY = ("thanks", "sorry", "praise", "insult", "curse", "joy")
_NEEDING_DIRECTION = ("agree", "free")


def remark(kind: str, ask: QuestionContext) -> str | Reply | cmd.Command:
    mentions, seating = ask.mentions, ask.context.seating
    if mentions.any("PEOPLE") and not mentions.any("barry") and kind not in _NOT_FOR_THE_TABLE:
        return cmd.Greet(mentions.line[:CHAT_LENGTH])
    if seating.me is not None and not mentions.any("barry"):
        greeting = ask.catalog("speech.heard.greeted") if kind == "greet" else ""
        if replies := bot_answers(
            ask.names, seating.names[seating.me], f"{mentions.line} {greeting}"
        ):
            return Reply(replies)
    if kind in _TAKEN_PERSONALLY and mentions.seats and not mentions.any("DOG"):
        who = ask.names.player(mentions.seats[0])
        return Reply([TextLine(ask.say(f"world.addressed.{kind}", who=who), Tone.SPEECH)])
    if kind in ("how_are_you", "bye", *_TAKEN_PERSONALLY) and mentions.any("PLAYER", "DOG"):
        return about_farm.talk(ask) if mentions.seats else about_farm.try_on_dog("pet", ask)
    line = TextLine(ask.say(f"world.remark.{kind}"), Tone.SPEECH)
    if kind in _NEEDING_DIRECTION:
        return Reply([line, TextLine(about_table.what_now(ask))])
    return Reply([line])
