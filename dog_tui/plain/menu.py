"""Questions outside a game: one of a list, or yes or no."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from dog_tui.language.words import keywords, words_of
from dog_tui.plain.console import Console
from dog_tui.prompt.verbs import verb_lexicon
from dog_tui.session.table_handle import LaunchError

T = TypeVar("T")

_MOST_WRONG_ANSWERS = 10  # An endless pipe of wrong answers must not keep a menu going for ever.


async def ask_until(
    console: Console,
    parse: Callable[[str], T | None],
    *question: str,
    again: Callable[[], Sequence[str]] | None = None,
) -> T:
    """Asks again, in the same words or those of `again`, while the answer comes to None."""
    wrong = 0
    while (meaning := parse(line := await console.ask(*question))) is None:
        wrong += 1
        if wrong == _MOST_WRONG_ANSWERS and not console.interactive:
            raise LaunchError(console.catalog("plain.menu.gave_up", line=line[:30]))
        if line and menu_word(console, line) != "help":
            console.say(console.catalog("plain.menu.unknown", line=line[:30]))
        question = tuple(again()) if again else question
    return meaning


async def agrees(console: Console, question: str) -> bool:
    """Anything but a yes is a no."""
    line = await console.ask(console.catalog("plain.yes_or_no", question=question))
    return verb_lexicon(console.catalog.language).whole(line) == "yes"


def menu_word(console: Console, line: str) -> str | None:
    found = keywords(console.catalog.language, "menu").opening(words_of(line))
    return found[0] if found else None


def means_back(console: Console, line: str) -> bool:
    """Whole lines only, since `back.local` is an address."""
    return keywords(console.catalog.language, "menu").whole(line) in ("back", "quit")


def numbered(labels: Sequence[str]) -> list[str]:
    return [f"  {number}: {label}" for number, label in enumerate(labels, 1)]


def by_number(line: str, items: Sequence[T]) -> T | None:
    """The item whose number ends the line."""
    last = words_of(line)[-1:]
    return next((item for number, item in enumerate(items, 1) if last == (str(number),)), None)
