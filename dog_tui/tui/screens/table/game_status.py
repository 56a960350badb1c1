"""The game screen's words for the present moment: whose turn it is, and what I am asked."""

from dog_engine.board import finished
from dog_engine.cards import JACK, JOKER, SEVEN, STARTERS
from dog_engine.game import Phase
from dog_engine.view import SeatView
from dog_tui.draft.draft import Draft, DraftStep
from dog_tui.draft.selection import Selection
from dog_tui.language.dogs_and_landmarks import dog_name
from dog_tui.session.guide import Mood
from dog_tui.session.player_session import PlayerSession
from dog_tui.story.words.position import outlook
from dog_tui.story.words.refusals import stuck_label, why_stuck_card
from dog_tui.tui.drawing.cards import card_index
from dog_tui.tui.drawing.cell_grid import Span
from dog_tui.tui.drawing.player_labels import PlayerLabel
from dog_tui.tui.drawing.seat_styles import SeatMarks
from dog_tui.tui.drawing.text_cells import cut
from dog_tui.tui.screens.table.help_text import card_line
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
    return (
        [
            catalog(
                "screens.game.round_and_time", round=view.round, time=session.narrator.time_of_day
            ),
            number,
        ]
        if session.narrator
        else [number]
    )


def player_labels(session: PlayerSession, marks: SeatMarks, view: SeatView) -> list[PlayerLabel]:
    def status(number: int) -> Span:
        seat = session.table.seats[number]
        is_mate = view.seat is not None and number in view.rules.team(view.seat)
        candidates = [
            ("stand_in", "warning", seat.stand_in),
            ("away", "warning", seat.away),
            ("you", "faint", number == view.seat),
            ("choosing", "accent", view.phase is Phase.GIVE and number in view.waiting_for),
            ("partner", "faint", is_mate),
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
            " ".join(card_index(marks.palette, card) for card in open_hands.get(seat, ())),
        )
        for seat, cards in enumerate(view.hand_sizes)
    ]


def move_titles(session: PlayerSession, view: SeatView, selection: Selection) -> list[list[Span]]:
    """What I am asked or, when nothing, what I am waiting for. The longest wording first."""
    catalog, draft = session.catalog, selection.draft
    card = None if selection.slot is None else view.hand[selection.slot]
    if (
        card
        and view.phase is Phase.PLAY
        and (why := why_stuck_card(catalog, session.seating, view, card))
    ):
        return [[Span(why, "warning")]]
    if (asked := session.table.undo_request) and not card:
        names = session.table.names
        others = catalog.listing([names[seat] for seat in asked.waiting_for])
        text = catalog("screens.game.undo_awaited", name=names[asked.seat], others=others)
        return [[Span(text, "accent")]]
    if draft is None or (view.phase is Phase.GIVE and view.gift and not card):
        return [
            [Span(card_line(session, card) if card else outlook(catalog, session.seating, view))]
        ]
    if view.phase is Phase.GIVE:
        return [[Span(session.prompts.question(Draft(view)), bold=True)]]
    if draft.ask is DraftStep.FOLD or draft.passing:
        causes = ", ".join(
            dict.fromkeys(stuck_label(catalog, view, card) or "" for card in view.hand)
        )
        return [
            [Span(text, bold=True)]
            for text in catalog.variants("screens.game.stuck", causes=causes)
        ]
    return [[Span(_question(session, draft), bold=True)]]


def _question(session: PlayerSession, draft: Draft) -> str:
    catalog, rank = session.catalog, draft.played_as
    if rank is None or rank is JOKER or draft.among:
        return session.prompts.bare_question(draft)
    if rank is JACK:
        key = "swap_with" if draft.ask is DraftStep.TARGET else "swap"
        question = catalog(f"screens.ask.{key}", dog=dog_name(draft.dog) if draft.dog else "")
    elif rank is SEVEN:
        question = catalog("screens.ask.7")
    elif len(uses := _uses_offered(draft)) == 1:
        key = "out" if uses == {0} else "back" if min(uses) < 0 else "run"
        question = catalog(f"screens.ask.{key}", steps=abs(min(uses)))
    elif rank in STARTERS and 0 not in uses:
        question = catalog("screens.ask.one_or_eleven")
    else:
        question = catalog(f"screens.ask.{rank}")
    return catalog("screens.ask.as_joker", question=question) if draft.card is JOKER else question


def _uses_offered(draft: Draft) -> set[int]:
    """In steps, with 0 for coming out."""
    moves = [choice.draft for choice in draft.choices] or [draft]
    return {trip.steps for move in moves for trip in move.trips}
