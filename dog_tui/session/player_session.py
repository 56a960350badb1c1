"""One person's time at one table, for the full screen and `--plain` alike.

News goes in through `hear`, and the player's wishes through `enter`, `choose` and `back`. This
module obeys what is typed; `drafting` keeps the move in the making.
"""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from dog_net.client.events import LinkState
from dog_net.protocol import limits
from dog_net.protocol.codes import Permission, Stage
from dog_net.protocol.requests import HandOver, Remove, Say, TakeBack
from dog_tui.commands.error_text import corrected, not_now, problem_text
from dog_tui.commands.move_spec import OutOfTurn, UnknownWord
from dog_tui.commands.parse import PROBLEMS, Command, ParseError, read
from dog_tui.commands.preview import peek
from dog_tui.commands.queries import INQUIRIES, inquire
from dog_tui.commands.table_commands import Unclear, requests_for, switch_in
from dog_tui.commands.ui_commands import wish_for
from dog_tui.commands.vocabulary import Verb
from dog_tui.i18n.catalog import Catalog
from dog_tui.i18n.text_line import TextLine, Tone
from dog_tui.launch.api import LaunchError
from dog_tui.move_draft.draft import Draft, DraftStep
from dog_tui.narration.narrator import Verbosity
from dog_tui.session.current_move import Drafting, Offer
from dog_tui.session.hints import Adviser
from dog_tui.session.leaving import saving_warning
from dog_tui.session.results import ABANDON, Preview, Reply, Wish, answer, complaint
from dog_tui.text.hint_reasons import hint_reason

if TYPE_CHECKING:
    from dog_net.client import Client
    from dog_tui.launch.api import TableHandle
    from dog_tui.tutorial import Coach

# One may look around before saying yes to a move.
_ASIDES = INQUIRIES | {Verb.SAY, Verb.HELP, Verb.RECAP, Verb.LOG}
_HALFWAY = (
    DraftStep.MOVE,
    DraftStep.JOKER,
    DraftStep.RUNNER,
    DraftStep.STEPS,
    DraftStep.SWAPPER,
    DraftStep.TARGET,
)


class Sitting(Drafting):
    def __init__(
        self,
        client: Client,
        words: Catalog,
        *,
        coach: Coach | None = None,
        visit: TableHandle | None = None,
        lists_answers: bool = False,
    ) -> None:
        super().__init__(client, words, coach, lists_answers)
        self.visit = visit
        self._adviser = Adviser()

    def peek(self, text: str) -> Preview:
        return peek(text, self.scene)

    async def enter(self, text: str) -> Reply:
        """An empty line takes a move that was offered, and does nothing else."""
        offer = self._offer
        if not text.strip():
            return self.choose(self._proposal) if self._proposal else Reply()
        try:
            meant = read(text, self.scene)
        except PROBLEMS as problem:
            self._withdraw_offer()
            return self._object(problem, text)
        if not (self._proposal and isinstance(meant, Command) and meant.verb in _ASIDES):
            self._withdraw_offer()
        if isinstance(meant, Command):
            return await self._obey(meant, offer)
        before = self.draft.previous if self.draft and self.draft == meant.draft else self.draft
        draft = replace(meant.draft, previous=before)
        if meant.guessed and draft.action is not None:
            return self._propose(draft, "prompt.guess")
        return self.choose(draft)

    def close(self) -> None:
        """Stops thinking about hints. The client is its opener's to close."""
        self._adviser.close()

    def _object(self, problem: ParseError, text: str) -> Reply:
        line = TextLine(problem_text(problem, self.scene), Tone.PROBLEM)
        if isinstance(problem, UnknownWord):
            if found := corrected(text.strip(), problem.word, self.scene):
                self._offer = Offer(self.words("prompt.did_you_mean", word=found[0]), found[1])
            else:
                line = line._replace(text=f"{line.text} {self.words('prompt.try_help')}")
        return Reply([line], keep=isinstance(problem, OutOfTurn))

    async def _obey(self, command: Command, offer: Offer | None) -> Reply:
        match verb := command.verb:
            case Verb.YES | Verb.NO:
                return await self._decide(verb is Verb.YES, offer)
            case Verb.HINT | Verb.AUTO:
                return await self._advise(play=verb is Verb.AUTO)
            case Verb.AUTOPLAY:
                return self._autoplay(switch_in(command.rest, self.words.language) is not False)
            case Verb.BACK | Verb.UNDO if offer:
                return answer(self.words("prompt.cancelled"))
            case Verb.BACK:
                return Reply() if self.back() else complaint(self.words("prompt.no_back"))
            case Verb.UNDO if self.draft and self.draft.ask in _HALFWAY and self.back():
                return Reply()  # Halfway through a move, it is that which the player regrets.
            case Verb.QUIT | Verb.ABANDON:
                return self._leave(verb)
            case Verb.BRIEF | Verb.NORMAL | Verb.VERBOSE:
                self.verbosity = Verbosity(verb)
                return answer(self.words(f"prompt.verbosity.{verb}"))
            case Verb.RECAP if self.narrator and self.view:
                return Reply(self.narrator.recap(self.view))
            case Verb.SSH:
                return await self._switch_ssh(command.rest)
            case Verb.GREET:
                said = command.rest[: limits.CHAT_LENGTH]
                self._offer = Offer(self.words("prompt.say_it", text=said), Say(said))
                return Reply()
            case Verb.JEST:
                return answer(self.words(f"prompt.jest.{command.rest}"))
            case _ if verb in INQUIRIES:
                return inquire(command, self.scene)
        try:
            requests = requests_for(command, self.scene)
        except Unclear:
            return complaint(self.words(f"prompt.usage.{verb}"))
        for request in requests or ():
            if isinstance(request, Remove):
                self._offer = Offer(self.words("prompt.remove", name=request.name), request)
            else:
                self.client.send(request)
        return Reply() if requests else wish_for(command, self.scene, learning=bool(self.coach))

    async def _decide(self, yes: bool, offer: Offer | None) -> Reply:
        if offer is None and self.table.knocks:
            return await self._obey(Command(Verb.ADMIT if yes else Verb.DENY), None)
        if offer is None:
            if (
                yes
                and self.draft
                and self.draft.ask is DraftStep.FOLD
                and len(self.draft.choices) == 1
            ):
                return self.choose(self.draft.choices[0].draft)
            return complaint(self.words("prompt.no_question"))
        if not yes:
            return answer(self.words("prompt.never_mind"))
        match offer.yes:
            case Draft():
                return self.choose(offer.yes)
            case Remove() | Say():
                self.client.send(offer.yes)
                return Reply()
            case str():
                return (await self.enter(offer.yes))._replace(keep=False)
        return offer.yes

    async def _advise(self, play: bool) -> Reply:
        if self.draft is None:
            return complaint(not_now(self.scene))._replace(keep=True)
        view, asked = self.draft.view, self._asked
        if self.coach and (wanted := self.coach.wanted) is not None:
            action, reason = wanted, self.coach.reason
        else:
            advice = await self._adviser.advice(view)
            action, reason = advice.action, hint_reason(self.words, self.seating, view, advice)
        if self._asked is not asked:
            return Reply()  # The game went on meanwhile.
        draft = replace(Draft.of(view, action), previous=Draft(view))
        return self.choose(draft) if play else self._propose(draft, "prompt.hint", reason)

    def _autoplay(self, on: bool) -> Reply:
        me, may = self.table.me, self.table.may
        if me is None or self.table.stage is not Stage.PLAYING:
            return complaint(not_now(self.scene))
        if on == self.table.seats[me].stand_in:
            return answer(self.words("prompt.wait.stand_in" if on else "prompt.autoplay.off"))
        if on and (self.coach or Permission.HAND_OVER not in may):
            return complaint(self.words("prompt.autoplay.not_here"))
        self.client.send(HandOver(me) if on else TakeBack())
        return answer(self.words("prompt.autoplay.on")) if on else Reply()

    def _leave(self, verb: Verb) -> Reply:
        mine = self.visit is not None and self.visit.ends_table
        if verb is Verb.ABANDON and not mine:
            return complaint(self.words("prompt.leave.not_mine"))
        leaving = Reply(wish=Wish.QUIT, argument=ABANDON if verb is Verb.ABANDON else "")
        if self.table.stage is not Stage.PLAYING or self.link.state is LinkState.CLOSED:
            return leaving
        who = "save" if mine else "plain" if self.coach or self.table.me is None else "seat"
        key = "abandon" if verb is Verb.ABANDON else who
        warning = saving_warning(self.words, self.visit) if key == "save" else None
        self._offer = Offer(warning or self.words(f"prompt.leave.{key}"), leaving)
        return Reply()

    async def _switch_ssh(self, rest: str) -> Reply:
        on = switch_in(rest, self.words.language)
        if self.visit is None or self.visit.invitation is None:
            return complaint(self.words("prompt.not_hosting"))
        if on is None:
            return complaint(self.words("prompt.usage.ssh"))
        try:
            await self.visit.switch_ssh(on)
        except LaunchError as error:
            return complaint(str(error))
        return Reply(wish=Wish.ADDRESS) if on else answer(self.words("prompt.ssh_off"))
