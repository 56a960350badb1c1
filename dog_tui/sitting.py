"""One person's time at one table, for the full screen and `--plain` alike.

News goes in through `hear`, and the player's wishes through `enter`, `choose` and `back`. A move
is sent only from a wish, and only for the decision that the player was looking at.
"""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from dog_net.codes import Power, Stage
from dog_net.news import LinkState, News, Update
from dog_net.requests import Remove
from dog_tui.launcher import LaunchError
from dog_tui.onlooker import Onlooker
from dog_tui.picker import Ask, Draft
from dog_tui.prompt.adviser import Adviser
from dog_tui.prompt.inquiries import INQUIRIES, inquire
from dog_tui.prompt.orders import OutOfTurn, UnknownWord
from dog_tui.prompt.peek import peek
from dog_tui.prompt.problems import corrected, not_now, problem_text
from dog_tui.prompt.reader import PROBLEMS, Command, Problem, read
from dog_tui.prompt.replies import ABANDON, Peek, Reply, Wish, answer, complaint
from dog_tui.prompt.requests import Unclear, requests_for, switch_in
from dog_tui.prompt.scene import Scene
from dog_tui.prompt.vocabulary import Verb
from dog_tui.prompt.wishes import wish_for
from dog_tui.story.hints import hint_reason
from dog_tui.story.lines import Line, Tone
from dog_tui.story.narrator import Verbosity
from dog_tui.story.questions import Questions
from dog_tui.story.words import Words

if TYPE_CHECKING:
    from dog_net.client import Client
    from dog_tui.launcher import Visit
    from dog_tui.tutorial import Coach

# One may look around before saying yes to a move.
_ASIDES = INQUIRIES | {Verb.SAY, Verb.HELP, Verb.RECAP, Verb.LOG}
_HALFWAY = (Ask.MOVE, Ask.JOKER, Ask.RUNNER, Ask.STEPS, Ask.SWAPPER, Ask.TARGET)


class _Offer(NamedTuple):
    question: str
    # A move to play, a reply to give, a request to send, or a corrected line to read.
    yes: Draft | Reply | Remove | str


class Sitting(Onlooker):
    def __init__(
        self,
        client: Client,
        words: Words,
        *,
        coach: Coach | None = None,
        visit: Visit | None = None,
        lists_answers: bool = False,
    ) -> None:
        super().__init__(client.table, words)
        self.client, self.coach, self.visit = client, coach, visit
        self.draft: Draft | None = None  # None while I may not act, or my action is on its way.
        self._lists_answers = lists_answers
        self._offer: _Offer | None = None
        self._asked: object = None  # Stands for the decision that `draft` answers.
        self._sent = False
        self._adviser = Adviser()

    @property
    def questions(self) -> Questions:
        return Questions(self.words, self.cast)

    @property
    def offer(self) -> str | None:
        """The open yes-or-no question."""
        if self._offer:
            return self._offer.question
        if not self.table.knocks:
            return None
        knock = self.table.knocks[0]
        return self.words("prompt.admit", name=knock.name, other=self.cast.names[knock.seat])

    @property
    def scene(self) -> Scene:
        offered = bool(self._offer or self.table.knocks)
        # A move that is only on offer has not changed the question that I was answering.
        draft = self._proposal.previous if self._proposal else self.draft
        return Scene(
            self.words, self.cast, self.table, self.view, draft, offered, self._lists_answers
        )

    def hear(self, news: News) -> list[Line]:
        first, lines = self.view is None, super().hear(news)
        if isinstance(news, Update):
            if news.catch_up:
                self._drop_draft()
            if self.coach and news.view:
                self.coach.words = self.words
                # How a lesson's position came about is only stage-setting.
                lines = [*([] if first else lines), *self.coach.observe(news.view)]
        self._sent = self._sent and self.client.in_flight
        view, linked = self.view, self.link.state is LinkState.CONNECTED
        if self._sent or not (view and view.may_act and linked and Power.ACT in self.table.may):
            self._drop_draft()
        elif self._asked != (asked := (self.table.game, view.decision, view.seat, view.hand)):
            self._drop_draft()
            self.draft, self._asked = Draft(view), asked
        return lines

    def peek(self, text: str) -> Peek:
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

    def show(self, draft: Draft) -> None:
        """Makes it the move in the making. Even a complete one is not sent."""
        if self._is_current(draft):
            self._offer, self.draft = None, draft

    def choose(self, draft: Draft) -> Reply:
        """Sends a complete draft. Any other becomes the move in the making."""
        if not self._is_current(draft):
            return complaint(not_now(self.scene))
        self.show(draft)
        if draft.action is None:
            return Reply()
        if self.coach and (objection := self.coach.objection(draft.action)):
            self.draft = Draft(draft.view)
            return Reply([objection])
        self.client.act(draft.action, draft.view.decision)
        self._sent = True
        self._drop_draft()
        return Reply()

    def back(self) -> bool:
        """Says no to the open question, or takes back one step. False if there is neither."""
        if self._offer:
            self._withdraw_offer()
            return True
        if self.draft is None or self.draft == Draft(self.draft.view):
            return False
        self.draft = self.draft.previous or Draft(self.draft.view)
        return True

    def close(self) -> None:
        """Stops thinking about hints. The client is its opener's to close."""
        self._adviser.close()

    @property
    def _proposal(self) -> Draft | None:
        return self._offer.yes if self._offer and isinstance(self._offer.yes, Draft) else None

    def _is_current(self, draft: Draft) -> bool:
        mine, its = self.draft.view if self.draft else None, draft.view
        return mine is not None and (mine.decision, mine.hand) == (its.decision, its.hand)

    def _drop_draft(self) -> None:
        if self.draft and self._offer and isinstance(self._offer.yes, Draft | str):
            self._offer = None
        self.draft = self._asked = None

    def _withdraw_offer(self) -> None:
        if self._proposal:
            self.draft = self._proposal.previous
        self._offer = None

    def _propose(self, draft: Draft, key: str, reason: str = "") -> Reply:
        self.draft = draft
        text = self.words(key, move=self.questions.outcome(draft), reason=reason)
        self._offer = _Offer(self.words("prompt.play_it"), draft)
        return answer(text.strip())

    def _object(self, problem: Problem, text: str) -> Reply:
        line = Line(problem_text(problem, self.scene), Tone.PROBLEM)
        if isinstance(problem, UnknownWord):
            if found := corrected(text.strip(), problem.word, self.scene):
                self._offer = _Offer(self.words("prompt.did_you_mean", word=found[0]), found[1])
            else:
                line = line._replace(text=f"{line.text} {self.words('prompt.try_help')}")
        return Reply([line], keep=isinstance(problem, OutOfTurn))

    async def _obey(self, command: Command, offer: _Offer | None) -> Reply:
        match verb := command.verb:
            case Verb.YES | Verb.NO:
                return await self._decide(verb is Verb.YES, offer)
            case Verb.HINT | Verb.AUTO:
                return await self._advise(play=verb is Verb.AUTO)
            case Verb.BACK:
                return Reply() if offer or self.back() else complaint(self.words("prompt.no_back"))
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
            case _ if verb in INQUIRIES:
                return inquire(command, self.scene)
        try:
            requests = requests_for(command, self.scene)
        except Unclear:
            return complaint(self.words(f"prompt.usage.{verb}"))
        for request in requests or ():
            if isinstance(request, Remove):
                self._offer = _Offer(self.words("prompt.remove", name=request.name), request)
            else:
                self.client.send(request)
        return Reply() if requests else wish_for(command, self.scene, learning=bool(self.coach))

    async def _decide(self, yes: bool, offer: _Offer | None) -> Reply:
        if offer is None and self.table.knocks:
            return await self._obey(Command(Verb.ADMIT if yes else Verb.DENY), None)
        if offer is None:
            if yes and self.draft and self.draft.ask is Ask.FOLD and len(self.draft.choices) == 1:
                return self.choose(self.draft.choices[0].draft)
            return complaint(self.words("prompt.no_question"))
        if not yes:
            return answer(self.words("prompt.never_mind"))
        match offer.yes:
            case Draft():
                return self.choose(offer.yes)
            case Remove():
                self.client.send(offer.yes)
                return Reply()
            case str():
                return (await self.enter(offer.yes))._replace(keep=False)
        return offer.yes

    async def _advise(self, play: bool) -> Reply:
        if self.draft is None:
            return complaint(not_now(self.scene))._replace(keep=True)
        view, asked, reason = self.draft.view, self._asked, ""
        action = self.coach.wanted if self.coach else None
        if action is None:
            advice = await self._adviser.advice(view)
            action, reason = advice.action, hint_reason(self.words, self.cast, view, advice)
        if self._asked is not asked:
            return Reply()  # The game went on meanwhile.
        draft = replace(Draft.of(view, action), previous=Draft(view))
        return self.choose(draft) if play else self._propose(draft, "prompt.hint", reason)

    def _leave(self, verb: Verb) -> Reply:
        mine = self.visit is not None and self.visit.ends_table
        if verb is Verb.ABANDON and not mine:
            return complaint(self.words("prompt.leave.not_mine"))
        leaving = Reply(wish=Wish.QUIT, argument=ABANDON if verb is Verb.ABANDON else "")
        if self.table.stage is not Stage.PLAYING or self.link.state is LinkState.CLOSED:
            return leaving
        who = "save" if mine else "plain" if self.coach or self.table.me is None else "seat"
        key = "abandon" if verb is Verb.ABANDON else who
        self._offer = _Offer(self.words(f"prompt.leave.{key}"), leaving)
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
