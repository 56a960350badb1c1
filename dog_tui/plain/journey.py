"""A place on the journey, line by line."""

from dog_tui.journey import menus
from dog_tui.journey.adventure import Adventure, Call
from dog_tui.journey.menus import JourneyMenu, JourneyOption
from dog_tui.language.text_line import Tone
from dog_tui.plain.console import Console
from dog_tui.plain.menu import numbered


async def explore(console: Console, adventure: Adventure) -> Call:
    """Numbers always mean the list that was printed last."""
    _tell_news(console, adventure)
    menu = _offer(console, adventure)
    while True:
        line = (await console.ask()).strip()
        by_number = {str(number): each for number, each in enumerate(menu.options, 1)}
        usual = menus.main_menu(adventure)
        option = by_number.get(line) if line else usual.options[usual.usual]
        option = option or menus.named([*menu.options, *usual.options], line)
        before = adventure.scene_from, adventure.is_choosing_way
        if line == "0":
            menu = _offer(console, adventure)
        elif option and not option.intent:
            menu = _open(console, option)
        else:
            intent = option and option.intent
            if option and intent and intent.verb != "go":  # A place prints its own heading.
                console.say(option.echo or option.label)
            call = adventure.do(intent, line) if intent else adventure.type(line)
            _tell_news(console, adventure)
            if ending := adventure.journey.ending:
                # Scripts look for this word, in every language.
                console.say(f"Journey: {console.catalog(f'journey.ending.{ending}.title')}.")
            if call:
                return call
            if before != (adventure.scene_from, adventure.is_choosing_way):
                menu = _offer(console, adventure)


def _tell_news(console: Console, adventure: Adventure) -> None:
    news = adventure.story[adventure.news_from :]
    console.tell(line for line in news if line.tone is not Tone.TYPED)


def _offer(console: Console, adventure: Adventure) -> JourneyMenu:
    menu = menus.main_menu(adventure)
    if adventure.is_choosing_way and not adventure.endings():
        console.say(*menus.road_lines(adventure))
    elif not adventure.has_played:
        console.say(adventure.terms())
    labels = [f"{each.label}. {each.about}" if each.about else each.label for each in menu.options]
    how = console.catalog("journey.menu.listed", number=menu.usual + 1)
    console.say(menu.heading, *numbered(labels), how)
    return menu


def _open(console: Console, option: JourneyOption) -> JourneyMenu:
    labels = [each.label for each in option.options]
    console.say(option.label, *numbered(labels), console.catalog("journey.menu.sublisted"))
    return JourneyMenu(option.label, option.options)
