"""A game's figures as sentences, for those who cannot see the chart."""

from dog_tui.statistics import Statistics
from dog_tui.story.cast import Cast
from dog_tui.story.lines import Line
from dog_tui.story.voice import Voice
from dog_tui.story.words import Words

_STAGES = 4


def statistics_lines(words: Words, cast: Cast, statistics: Statistics) -> list[Line]:
    voice = Voice(words, cast)
    lines = [Line(words("report.race"))]
    for pair, course in statistics.race.items():
        marks = [course[(len(course) - 1) * stage // _STAGES] for stage in range(1, _STAGES + 1)]
        shares = ", ".join(f"{int(mark * 100)}%" for mark in marks)
        names = words.listing([cast.names[seat] for seat in pair])
        lines.append(Line(words("report.pair", pair=names, shares=shares)))
    for seat, tally in enumerate(statistics.players):
        expected = round(tally.expected_start_cards)
        text = words("report.player", who=voice.player(seat), tally=tally, expected=expected)
        lines.append(Line(text, seat=seat))
    return lines
