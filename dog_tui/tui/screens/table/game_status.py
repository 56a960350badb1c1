"""The game screen's words for the present moment: status bar, players' labels, a card's use."""

from collections.abc import Sequence

from dog_engine.board import finished
from dog_engine.cards import Card
from dog_engine.dogs import Dog
from dog_engine.game import Phase
from dog_engine.view import SeatView
from dog_tui.session.guide import Mood
from dog_tui.session.player_session import PlayerSession
from dog_tui.story.words.rulebook import card_purpose
from dog_tui.tui.drawing.cards import hand_text
from dog_tui.tui.drawing.cell_grid import Span
from dog_tui.tui.drawing.player_labels import PlayerLabel
from dog_tui.tui.drawing.seat_styles import SeatMarks
from dog_tui.tui.drawing.text_cells import cut
from dog_tui.tui.widgets.status_bar import badge

_SECONDS_TO_HURRY = 10
_MOOD_COLOURS = {
    Mood.OPEN: "badge",
    Mood.GOOD: "chosen",
    Mood.BAD: "alarm",
    Mood.QUIET: "dull_face",
}


def turn_badge(session: PlayerSession, marks: SeatMarks, view: SeatView) -> Span:
    catalog = session.catalog
    if (briefing := session.guide.briefing) and briefing.badge:
        return badge(briefing.badge.text, _MOOD_COLOURS[briefing.badge.mood])
    if view.winners:
        return badge(catalog(f"screens.game.{'you_win' if session.has_won else 'game_over'}"))
    seconds = session.seconds_left()
    if session.my_turn and seconds is not None and seconds <= _SECONDS_TO_HURRY:
        return badge(catalog("screens.game.hurry", seconds=round(seconds)), "alarm")
    if view.phase is not Phase.PLAY:
        return badge(catalog("screens.game.exchange"), "badge" if session.my_turn else "dull_face")
    if session.my_turn:
        return badge(catalog("screens.game.your_turn"))
    (seat,) = view.waiting_for
    text = catalog("screens.game.turn_of", name=cut(marks.names[seat], 12))
    return Span(f" {text}", marks.colour(seat, "text"), bold=True)


def round_details(session: PlayerSession, view: SeatView) -> list[str]:
    """From the longest wording to the shortest."""
    catalog = session.catalog
    if briefing := session.guide.briefing:
        return list(briefing.title)
    if (seconds := session.seconds_left()) is not None:
        return catalog.variants("screens.game.clock", round=view.round, seconds=round(seconds))
    number = catalog("screens.game.round", round=view.round)
    if session.narrator is None:
        return [number]
    time = session.narrator.time_of_day
    return [catalog("screens.game.round_and_time", round=view.round, time=time), number]


def player_labels(
    session: PlayerSession, marks: SeatMarks, view: SeatView, caught: Sequence[Dog] = ()
) -> list[PlayerLabel]:
    def team(number: int) -> tuple[str, ...]:
        """Two teams are told apart by the case of their letters, and three need more."""
        mates = [seat for seat in view.rules.team(number) if seat != number]
        if view.seat in mates:
            return tuple(session.catalog.variants("screens.status.partner"))
        if number != view.seat and len(mates) == 1 and len(view.rules.all_teams()) > 2:
            name = marks.names[mates[0]]
            return tuple(session.catalog.variants("screens.status.with", name=name))
        return ()

    def status(number: int) -> Span:
        seat = session.table.seats[number]
        candidates = [
            ("stand_in", "warning", seat.stand_in),
            ("away", "warning", seat.away),
            ("you", "faint", number == view.seat),
            ("choosing", "accent", view.phase is Phase.GIVE and number in view.waiting_for),
            ("finished", "homecoming", finished(view.board, number)),
        ]
        holding = (
            Span(session.catalog(f"screens.status.{key}"), colour)
            for key, colour, holds in candidates
            if holds
        )
        return next(holding, Span(""))

    briefing = session.guide.briefing
    open_hands = briefing.open_hands if briefing else {}
    return [
        PlayerLabel(
            cards,
            status(seat),
            view.phase is Phase.PLAY and seat in view.waiting_for,
            hand_text(marks.palette, open_hands.get(seat, ())),
            team(seat),
            tuple(dog for dog in caught if dog.seat == seat),
        )
        for seat, cards in enumerate(view.hand_sizes)
    ]


def card_line(session: PlayerSession, card: Card) -> str:
    catalog = session.catalog
    return f"{catalog(f'basics.card.{card}')}: {card_purpose(catalog, session.table.rules, card)}"
