"""The game screen's words for the present moment: the header, the plaques and the question."""

from dog_engine.board import FRESH, finished
from dog_engine.game import Phase
from dog_engine.view import SeatView
from dog_net.client.events import LinkState
from dog_net.protocol.codes import Cause, SeatKind
from dog_tui.geometry.ring import Ring
from dog_tui.move_draft.draft import Draft, DraftStep
from dog_tui.screens.table.help import card_line
from dog_tui.session.player_session import PlayerSession
from dog_tui.text.position import outlook
from dog_tui.text.refusals import stuck_label, why_stuck_card
from dog_tui.widgets.hand import SPECIAL
from dog_tui.widgets.palette import seat_ink
from dog_tui.widgets.plaques import Standing
from dog_tui.widgets.sheet import Span
from dog_tui.widgets.text import cut, first_that_fits


def link_trouble(session: PlayerSession) -> tuple[Span, str] | None:
    link, words = session.link, session.catalog
    if link.state is LinkState.CONNECTED:
        return None
    key = "closed" if link.state is LinkState.CLOSED else "lost"
    key = "saved" if link.state is LinkState.RETRYING and link.cause is Cause.SAVED else key
    return (words(f"screens.link.{key}"), "bold on warning"), words(f"screens.link.{key}_detail")


def headline(session: PlayerSession, view: SeatView) -> tuple[Span, str]:
    words, names = session.catalog, session.seating.names
    if view.winners:
        key = "you_win" if view.seat in view.winners else "game_over"
        winners = words.listing([names[seat] for seat in view.winners])
        return (words(f"screens.game.{key}"), "bold on homecoming"), winners
    if trouble := link_trouble(session):
        return trouble
    mine = view.seat in view.waiting_for
    others = [names[seat] for seat in view.waiting_for if seat != view.seat]
    if view.phase is not Phase.PLAY:
        waiting = words("screens.game.choosing", names=", ".join(others)) if others else ""
        ink = "bold on accent" if mine else "bold on track"
        return (words("screens.game.exchange"), ink), waiting
    (turn,) = view.waiting_for
    seats = view.rules.seats
    following = [
        words("screens.game.you") if seat == view.seat else names[seat]
        for seat in ((turn + step) % seats for step in range(1, seats))
        if view.hand_sizes[seat]
    ]
    then = words("screens.game.then", names=", ".join(following[:3])) if following else ""
    if mine:
        return (words("screens.game.your_turn"), "bold on accent"), then
    lead = words("screens.game.turn_of", name=cut(names[turn], 12))
    return (lead, f"bold {seat_ink(turn, seats)} on track"), then


def standings(session: PlayerSession, view: SeatView, ring: Ring | None) -> list[Standing]:
    words = session.catalog
    narrow = ring is not None and ring.pitch == 2  # Too narrow to mark a fresh marble.
    crowded = ring is not None and ring.height < 20 and view.rules.seats > 4

    def status(number: int) -> Span:
        seat = session.table.seats[number]
        partner = view.seat is not None and number == view.rules.partner(view.seat)
        choosing = view.phase is Phase.GIVE and number in view.waiting_for
        candidates = [
            ("stand_in", "warning", seat.stand_in),
            ("away", "bold warning", seat.away),
            ("choosing", "accent", choosing and not crowded),
            ("blocks", "", narrow and FRESH in view.pack[number]),
            ("finished", "homecoming", finished(view.board, number)),
            ("you", "faint", number == view.seat and not crowded),
            ("partner", "faint", partner),
            ("bot", "faint", seat.kind is SeatKind.BOT and not crowded),
        ]
        shown = [(words(f"screens.status.{key}"), ink) for key, ink, holds in candidates if holds]
        return shown[0] if shown else ("", "")

    return [
        Standing(words("screens.game.cards", count=size), status(seat), seat in view.waiting_for)
        for seat, size in enumerate(view.hand_sizes)
    ]


def question(session: PlayerSession, draft: Draft | None, slot: int | None, room: int) -> Span:
    """What I am asked or, when nothing, what I am waiting for. `room` is the width of a row."""
    words, seating, coach, view = session.catalog, session.seating, session.coach, session.view
    assert view is not None
    card = None if slot is None else view.hand[slot]
    if session.link.state is LinkState.CLOSED and not view.winners:
        return words("screens.link.closed"), "bold warning"
    if coach and (coach.done or not (card or (draft and draft.among))):
        return coach.task, "bold coach"
    if session.question and not (card and draft and draft.ask is not DraftStep.DONE):
        return session.question.yes_or_no, "bold"
    if card and view.phase is Phase.PLAY and (why := why_stuck_card(words, seating, view, card)):
        return why, "warning"
    if card and (draft is None or draft.ask is DraftStep.DONE):
        purpose = card_line(words, view.rules, card)
        if draft and view.phase is Phase.GIVE:
            asked = session.prompts.question(Draft(view))
            return first_that_fits(
                room, f"{asked} {purpose}" if card in SPECIAL else asked, asked
            ), ""
        if draft and card not in SPECIAL:
            return words("screens.game.one_move"), ""
        return purpose, ""
    if draft is None or (view.phase is Phase.GIVE and view.gift):
        return outlook(words, seating, view), ""
    if draft.ask is DraftStep.FOLD or draft.passing:
        causes = dict.fromkeys(stuck_label(words, view, card) or "" for card in view.hand)
        stuck = words("screens.game.stuck", causes=", ".join(causes))
        return first_that_fits(room, stuck, words("screens.game.stuck_short")), "bold"
    asked = session.prompts.question(draft)
    if draft.card is None and not draft.among:
        asked = f"{asked} {words('screens.game.pick')}"
    return first_that_fits(room, asked, session.prompts.bare_question(draft)), "bold"
