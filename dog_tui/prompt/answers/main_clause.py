"""Finds the part of a line that asks, so that an aside or an addressee does not drown it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from dog_tui.language.words import words_of
from dog_tui.prompt.answers.cues import Cues, cue_lexicon, language_of
from dog_tui.prompt.answers.mentions import LONGEST_LINE, Mentions, mentions_in
from dog_tui.prompt.answers.topics import topic_of
from dog_tui.prompt.context import ParseContext

_CLAUSE = re.compile(r"(?:(?! - )[^,;.!?])+\??")
_QUESTION_WORDS = frozenset({"what", "who", "where", "why", "how", "many", "long"})
_NAMED = frozenset({"DOG", "DOGS", "MY_DOG", "OTHER_DOG", "CARD", "FACE", "JOKER", "STEPS"})
_TO_BARRY = frozenset({"barry", "talk", "ask"})
# What a clause comes to when its meaning lies in the rest of the line.
_VAGUE = frozenset({None, "now", "barry", "talk", "wait", "look", "dog", "player", "rules"})


def main_clause(line: str, context: ParseContext) -> Mentions:
    """The mentions of the whole line, unless a part of it makes a clear question by itself."""
    whole = mentions_in(line, context)
    clauses = [mentions_in(text, context) for text in _clauses(line[:LONGEST_LINE], context)]
    asking = [clause for clause in clauses if clause.any("ASKS") and not _is_vague(clause)]
    needed = [clause for clause in clauses if clause in asking[:1] or clause.any("if", "or")]
    if needed and needed[0].any("if"):  # A condition means little without all that follows it.
        needed = clauses[clauses.index(needed[0]) :]
    if len(clauses) > 1 and (asking or any(clause.any("ASKS") for clause in clauses)):
        kept = needed if asking else [c for c in clauses if c.any("ASKS", "if", "or")]
        part = mentions_in(" ".join(clause.line for clause in kept), context)
        part = _with_antecedents(replace(part, line=line), whole)
        is_at_a_loss = whole.any("lost") and part.any("happen")
        if not (_is_vague(part) or is_at_a_loss or whole.any("PERSON", "at_home", "origin")):
            return _without_addressee(part)
    return _without_addressee(whole)


def _clauses(line: str, context: ParseContext) -> Iterator[str]:
    """Few people type commas, so a question that begins in mid-sentence is a clause too."""
    lexicon = cue_lexicon(language_of(words_of(line), context.catalog.language))
    for text in _CLAUSE.findall(line):
        words = words_of(text)
        cues = [(lexicon.opening(words[n:]) or (Cues(), 0))[0] for n in range(len(words))]
        openings = (
            index
            for index, (this, following) in enumerate(pairwise(cues))
            if _opens_a_question(this, following)
        )
        cut = next(openings, 0)
        aside = " ".join(words[:cut])
        if cut and not mentions_in(aside, context).any("ASKS"):
            yield from (aside, " ".join(words[cut:]))
        elif words:
            yield text


def _opens_a_question(word: Cues, following: Cues) -> bool:
    """`what did` and `can I` do. `what they were` only goes on with a sentence."""
    if following & {"i", "you", "pronoun", "rival"}:
        return "aux" in word
    return bool(word & _QUESTION_WORDS or ("aux" in word and following & {"somebody", "that"}))


def _is_vague(mentions: Mentions) -> bool:
    topic = topic_of(mentions.cues)
    return topic in _VAGUE or str(topic).startswith("chat.")


def _with_antecedents(part: Mentions, whole: Mentions) -> Mentions:
    """In `I have a Jack, what does it do`, the aside says what `it` is."""
    refers_back = part.any("pronoun", "that") or (part.any("what") and part.any("should"))
    if part.any("you") or (part.any("pronoun") and not whole.dogs):
        part = replace(part, seats=whole.seats, cues=part.cues | whole.cues & {"PLAYER", "barry"})
    if not refers_back or (part.dogs and part.cards):
        return part
    cues = part.cues | whole.cues & _NAMED
    return replace(part, cues=cues, dogs=whole.dogs, faces=whole.faces, numbers=whole.numbers)


def _without_addressee(mentions: Mentions) -> Mentions:
    """`Barry, tell me about the farm` is about the farm."""
    rest = replace(mentions, cues=mentions.cues - _TO_BARRY)
    is_about_him = topic_of(mentions.cues) in ("barry", "talk") and mentions.any("barry")
    names_another = rest.any("DOG", "PLAYER") or not _is_vague(rest)
    is_said_of_him = mentions.any("you") and not mentions.any("DOG", "PLAYER", "PLACE", "farm")
    return rest if is_about_him and names_another and not is_said_of_him else mentions
