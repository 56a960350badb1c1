"""The topics' examples, and the moments of an evening at which a line can be typed."""

from msgspec.structs import replace

from dog_engine.bots import Level
from dog_engine.game import Phase
from dog_net.protocol.codes import SeatKind, Stage
from dog_tui.language.catalog import LANGUAGES
from dog_tui.prompt.answers.cues import examples_in
from dog_tui.story.words.seats import seating_of
from tests.dog_tui.prompt.positions import SKETCH, context_at

EXAMPLES = [(language, example) for language in LANGUAGES for example in examples_in(language)]


def context_for(tags, position=SKETCH, hand="A 4 6 7 9 J K W", **more):
    """The others are bots, unless `people` is among the tags."""
    phase = Phase.GIVE if "exchange" in tags else Phase.PLAY
    context = context_at(position, hand, "de" if "de" in tags else "en", phase=phase, **more)
    table, view = context.table, context.view
    if "people" not in tags:
        bots = [replace(seat, kind=SeatKind.BOT, level=Level.PUP) for seat in table.seats]
        bots[view.seat] = table.seats[view.seat]
        table = replace(table, seats=tuple(bots))
    if "lobby" in tags:
        table, view = replace(table, stage=Stage.LOBBY), None
    if "end" in tags:
        table = replace(table, stage=Stage.OVER)
        view = view._replace(phase=Phase.OVER, waiting_for=(), winners=view.rules.team(0))
    if "other" in tags:
        view = view._replace(waiting_for=((view.seat + 1) % view.rules.seats,))
    if "watching" in tags:
        table, view = replace(table, me=None), view._replace(seat=None, hand=())
    draft = context.draft if view and view.may_act else None
    return context._replace(table=table, view=view, draft=draft, seating=seating_of(table))
