"""A journey being played: an intent goes in, and the story grows. It has no I/O.

Front ends show it and hand it lines and intents, until it has a `Call` for the flow.
"""

from collections.abc import Callable, Iterable
from enum import Enum, auto

from dog_engine.events import Event
from dog_engine.variant import Rules
from dog_tui.journey import epithets
from dog_tui.journey.answers import answer, chief, item_and_target
from dog_tui.journey.progress import Journey, Memories
from dog_tui.journey.reading import SPEAKING, Intent, Reader
from dog_tui.journey.stops.stop import describe
from dog_tui.journey.surroundings import BEINGS, Surroundings
from dog_tui.journey.world import Kind, PlaceDeed, places, places_at, road, stop_count
from dog_tui.language.catalog import Catalog
from dog_tui.language.text_line import TextLine, Tone
from dog_tui.language.words import words_of
from dog_tui.story.words.rulebook import in_a_minute

_NEED_IT_IN_HAND = ("use", "wear", "show", "throw", "light")
_ONLY_WORDS = (*SPEAKING, "no", "look", "read", "count", "think", "smell", "listen")


class Call(Enum):
    """What the adventure cannot do by itself."""

    PLAY = auto()
    RESTART = auto()
    LEAVE = auto()


class Adventure:
    def __init__(
        self,
        catalog: Catalog,
        journey: Journey,
        memories: Memories,
        save: Callable[[], str | None] = lambda: None,
    ) -> None:
        """`save` is called after every change, and returns what went wrong, in words."""
        self.catalog, self.journey, self.memories = catalog, journey, memories
        self.around = Surroundings(catalog, journey)
        self.story: list[TextLine] = []
        self.news_from = 0  # The line of the story at which the latest answer begins.
        self.scene_from = 0  # Likewise for the present place.
        self.is_choosing_way = False
        self.tried: set[tuple[str, Intent]] = set()
        self.typed: list[str] = []  # For a front end to recall.
        self._reader, self._save = Reader(self.around), save
        self._last: Intent | None = None
        self._problem: str | None = None

    @property
    def has_played(self) -> bool:
        return self.journey.holds(f"played-{self.journey.here}")

    @property
    def has_news(self) -> bool:
        """Whether the latest intent was answered in words."""
        return any(line.tone is not Tone.TYPED for line in self.story[self.news_from :])

    @property
    def is_saved(self) -> bool:
        return self._problem is None

    @property
    def is_at_last_stop(self) -> bool:
        return self.around.place.stop == stop_count()

    def ways(self) -> list[str]:
        """The places that come next, once the cards have been played. A fork is chosen once."""
        stop = self.around.place.stop
        return (self.journey.route[stop : stop + 1] or places_at(stop + 1)) * self.has_played

    def endings(self) -> list[str]:
        open_now = [name for name, facts in road().endings.items() if self.journey.holds(*facts)]
        return open_now * (self.is_at_last_stop and self.has_played)

    def possible_deeds(self) -> list[PlaceDeed]:
        here, journey = self.around.things(), self.journey
        return [
            deed
            for deed in self.around.place.deeds
            if not journey.holds(deed.id)
            and journey.holds(*deed.when, *(f"has-{item}" for item in deed.takes))
            and all(thing in here for thing in intent_of(deed).things)
        ]

    def sensible_step(self) -> Intent:
        """Picks up what lies about, solves the puzzle, plays, and goes where it has not been."""
        if lying := self.around.lying():
            return Intent("take", (lying[0],))
        if deeds := [deed for deed in self.possible_deeds() if not deed.costs]:
            return intent_of(deeds[0])
        if not self.has_played or self.journey.here in self.journey.adjourned:
            return Intent("play")
        if endings := self.endings():
            return Intent("end", (min(endings, key=self.memories.endings.__contains__),))
        return Intent("go", (min(self.ways(), key=self.memories.places.__contains__),))

    def begin(self, is_new: bool) -> None:
        if is_new:
            self._tell(self.catalog("journey.title"), Tone.CHAPTER)
            self._tell(self.catalog("journey.opening"))
            self._tell_unseen()
        else:
            self._tell(self.catalog("journey.resumed"), Tone.TABLE)
        self._describe("arrive" if is_new else "look")
        self.scene_from = 0
        self.keep()

    def type(self, line: str) -> Call | None:
        if ending := self._ending_named(line, self.endings()):
            return self.do(Intent("end", (ending,)), line)
        self._echo(line)
        if self.endings() and (ending := self._ending_named(line, road().endings)):
            self._say("journey.not_open", clue=self.catalog(f"journey.ending.{ending}.clue"))
            return None
        for sentence in self._reader.sentences(line):
            if call := self._intent(self._reader.read(sentence)):
                return call
        return None

    def do(self, intent: Intent, label: str) -> Call | None:
        self._echo(label)
        return self._intent(intent)

    def turn_map_over(self) -> None:
        self.is_choosing_way = not self.is_choosing_way
        self.news_from = len(self.story) if self.is_choosing_way else self.scene_from

    def cards_played(self, goal: bool, ribbon: bool, events: Iterable[Event], word: str) -> None:
        """A stop keeps its best result, so trying again costs nothing."""
        journey, place, here = self.journey, self.around.place, self.journey.here
        self.news_from = len(self.story)
        journey.adjourned.pop(here, None)
        journey.tries[here] = journey.tries.get(here, 0) + 1
        if journey.holds(f"won-{here}") or (self.has_played and not goal):
            self._say(f"journey.again.{'won' if goal else 'lost'}")
        else:
            outcome, prize = ("won", place.won) if goal else ("lost", place.lost)
            self._say(f"{self.around.local}.{outcome}")
            if place.lost in journey.satchel:
                self._lose(place.lost)
            journey.facts -= {f"lost-{here}"}
            journey.facts |= {f"played-{here}", f"{outcome}-{here}"}
            self._gain(prize)
        if goal and ribbon and not journey.holds(f"ribbon-{here}"):
            journey.facts.add(f"ribbon-{here}")
            self._say("journey.ribbon", Tone.GOOD_NEWS)
        if journey.tries[here] == 1 and (found := epithets.earned(here, events, journey.epithets)):
            journey.epithets[found[0]] = found[1]
            self._tell(epithets.christening(self.catalog, *found))
        self._tell(word, Tone.GUIDE)
        self.keep()

    def cards_left(self, key: str) -> None:
        self.news_from = len(self.story)
        self._say(key, Tone.TABLE)
        self.keep()

    def keep(self) -> None:
        """A failure to save is told once, and play goes on."""
        problem, before = self._save(), self._problem
        self._problem = problem
        if problem and problem != before:
            self._tell(problem, Tone.PROBLEM)

    def _intent(self, intent: Intent) -> Call | None:
        if intent.verb == "again" and self._last:
            intent = self._last
        self._last = intent
        if intent.verb == "auto":
            intent = self.sensible_step()
        was_choosing, self.is_choosing_way = self.is_choosing_way, False
        verb, things = intent.verb, intent.things
        self.tried.add((self.journey.here, intent))
        self._reader.note(intent)
        if self._did_deed(intent):
            return None
        if intent.saying:
            self._say(intent.saying)
            return None
        if self._travelled(intent, was_choosing):
            return None
        if verb in _NEED_IT_IN_HAND:
            handled = (each for each in things if self.around.kind(each) not in BEINGS)
            self._pick_up(self._to_pick_up(tuple(handled)[:1]))
        match verb:
            case "play" if all(map(self._means_the_cards, things)):
                return Call.PLAY
            case "quit":
                return Call.LEAVE
            case "restart":
                return Call.RESTART
            case "end":
                self._end(things[0])
                return Call.LEAVE
            case "take" if found := self._to_pick_up(things):
                self._pick_up(found)
            case "look" if things in ((), ("here",), (self.journey.here,)) and not intent.unknown:
                self._describe("look")
            case "hint":
                self._hint()
            case "help" if things and not any(map(self._can_be_helped, things)):
                self._hint()
            case "rules":
                self._tell("\n".join(in_a_minute(self.catalog, Rules())))
            case "inventory":
                labels = [self.around.about(item, "label") or "" for item in self.journey.satchel]
                self._say("journey.panel.inventory", items="; ".join(labels))
            case "score":
                self._tell(self.score())
            case "goal":
                self._tell(self.terms())
            case _:
                self._tell(answer(self.around, intent))
                self.is_choosing_way = was_choosing and all(each in places() for each in things)
                if not things and self.catalog.has(f"journey.verb.{verb}.what"):
                    self._reader.open_verb = verb
        return None

    def _hint(self) -> None:
        is_done = self.has_played and self.journey.holds(self.around.place.puzzle)
        done = f"{self.around.local}.done", "journey.done"
        self._tell(
            self.around.line(*done if is_done else [f"{self.around.local}.hint"]), Tone.GUIDE
        )

    def _can_be_helped(self, thing: str) -> bool:
        """Help with anything else is help for the player."""
        is_another = self.around.kind(thing) in BEINGS and thing != "me"
        return is_another or self.around.has_line(thing, "help")

    def _means_the_cards(self, thing: str) -> bool:
        """As in "play the Widow" and "play a round", but not "play the trumpet"."""
        is_player = self.around.kind(thing) in (Kind.PERSON, Kind.IDEA) or thing in ("game", "here")
        return is_player and not self.around.has_line(thing, "play")

    def _did_deed(self, intent: Intent) -> bool:
        verb, things = intent.verb, {*intent.things, *filter(None, [intent.to])}
        wanted = [(verb, things), (verb, things - {self.around.place.person})]
        if verb in ("say", "question"):
            wanted += [("ask", each) for _, each in wanted]
        elif item_and_target(self.around, intent):
            wanted += [("use", things)] * (verb != "show")
        elif len(intent.things) > 1:
            wanted.append((verb, {chief(self.around, intent.things)}))
        for deed in self.around.place.deeds:
            patterns = [(words[0], set(words[1:])) for words in map(str.split, deed.on)]
            is_meant = any(self._comes_to(verb, things, *pattern) for pattern in patterns)
            if not is_meant and not any(each in patterns for each in wanted):
                continue
            names_more = intent.unknown or (len(things) > 1 and (verb, things) not in patterns)
            if verb == "use" and names_more and not things.issuperset(deed.takes):
                continue  # "Put a biscuit in the bowl" must not spend the sausage.
            self._pick_up(self._to_pick_up(intent_of(deed).things))
            if deed in self.possible_deeds():
                self._carry_out(deed)
                return True
        return False

    def _comes_to(self, verb: str, things: set[str], deeds_verb: str, needed: set[str]) -> bool:
        """Whoever brings a deed's things together has had the idea, whatever the words."""
        if not needed <= things:
            return False
        if verb in (*_ONLY_WORDS, "eat"):
            are_ideas = all(self.around.kind(each) is Kind.IDEA for each in needed)
            return deeds_verb == "ask" and verb in (*SPEAKING, "no") and are_ideas
        if len(needed) > 1:
            return deeds_verb == "use" and verb not in ("show", "steal", "hit", "hint")
        if verb == "unclear":
            return things == needed and self.around.kind(*needed) not in BEINGS
        return verb == deeds_verb and verb not in ("use", "show")

    def _carry_out(self, deed: PlaceDeed) -> None:
        self._say(f"{self.around.local}.deed.{deed.id}")
        self.journey.facts.add(deed.id)
        for item in deed.takes:
            self._lose(item)
        for item in deed.gives:
            self._gain(item)
        if deed.favour:
            self._grant(deed.favour)
        self.keep()

    def _grant(self, favour: str) -> None:
        """A game that has been begun gets the favour too, and a head start sets it up anew."""
        journey = self.journey
        journey.facts.add(f"{favour}-{journey.here}")
        is_too_late = self.has_played and journey.here not in journey.adjourned
        self._say(f"journey.{'next_time' if is_too_late else 'favour'}.{favour}", Tone.GOOD_NEWS)
        if game := journey.adjourned.get(journey.here):
            game.favours.append(favour)
            if favour == "lead":
                del journey.adjourned[journey.here]
                self._say("journey.set_up_anew", Tone.TABLE)

    def _to_pick_up(self, things: tuple[str, ...]) -> list[str]:
        return [each for each in self.around.lying() if each in things or "all" in things]

    def _pick_up(self, items: list[str]) -> None:
        for item in items:
            self._tell(self.around.about(item, "take") or "")
            self._gain(item)
            self.keep()

    def _gain(self, item: str) -> None:
        self.journey.gain(item)
        self._say("journey.gained", Tone.TABLE, item=self.around.about(item, "label"))

    def _lose(self, item: str) -> None:
        self.journey.satchel.remove(item)
        self._say("journey.spent", Tone.TABLE, item=self.around.about(item, "label"))

    def _travelled(self, intent: Intent, was_choosing: bool) -> bool:
        """Whether the intent was about the road."""
        verb, things, journey = intent.verb, intent.things, self.journey
        goals = [each for each in things if each in places() and each != journey.here]
        goals += [each for each in things[:1] if each in self.ways()]
        is_vague = set(things) <= {"road", "here", journey.here} and not intent.unknown
        # At a fork, naming one of its ways is choosing it, unless the line asks or refuses.
        is_chosen = len(set(goals)) == 1 and goals[0] in self.ways()
        is_bare = verb == "question" and not intent.asks
        if is_chosen and (is_bare or verb not in (*_ONLY_WORDS, "hint", "map")):
            verb = "go"
        if verb == "bye" and self.endings():
            verb = "onward"
        if verb in ("go", "climb") and things == ("mountains",):
            verb = "onward"
        if verb == "enter" and set(things) & set(self.around.place.exits):
            verb = "onward"
        if goals and (verb in ("go", "back", "enter", "climb", "take", "onward") or verb == "name"):
            if verb == "name" and not was_choosing and goals[0] not in self.ways():
                return False
            self._go_to(goals[0])
        elif verb == "map":
            self._show_ways()
        elif verb == "back" and is_vague and self.around.place.stop > 1 and not was_choosing:
            self._go_to(journey.route[self.around.place.stop - 2])
        elif verb in ("back", "stand") and was_choosing:
            self._describe("look")
        elif verb == "onward" or (verb in ("go", "drop") and is_vague):
            if not self.has_played:
                self._say(f"{self.around.local}.barred")
            elif len(self.ways()) == 1 and was_choosing:
                self._go_to(self.ways()[0])
            else:
                self._show_ways()
        else:
            return False
        return True

    def _show_ways(self) -> None:
        self.is_choosing_way = True
        if self.endings():
            self._say(f"{self.around.local}.parting")

    def _go_to(self, goal: str) -> None:
        journey, stop = self.journey, places()[goal].stop
        if goal in journey.route:
            self._say(f"journey.{'downhill' if stop < self.around.place.stop else 'uphill'}")
            journey.here = goal
            self._describe("look")
        elif stop <= len(journey.route):
            self._say("journey.other_fork")
        elif not self.has_played and journey.here == journey.route[-1]:
            self._say(f"{self.around.local}.barred")
        elif goal not in self.ways():
            self._say("journey.not_yet")
            self._show_ways()
        else:
            self._say(f"{self.around.local}.leave")
            journey.route.append(goal)
            journey.facts.add(f"at-{goal}")
            journey.here = goal
            self._describe("arrive")
        self.keep()

    def _describe(self, key: str) -> None:
        self.scene_from = self.news_from
        if key == "arrive":
            self._reader.recent = ()
        self._tell(self.catalog(f"{self.around.local}.title"), Tone.CHAPTER)
        self._say(f"{self.around.local}.{key}")
        if lying := [self.around.the(item) for item in self.around.lying()]:
            self._say("journey.lying", items=self.catalog.listing([*lying]))

    def _ending_named(self, line: str, endings: Iterable[str]) -> str | None:
        """Only while the choice is on the screen, since there is no way back from it."""
        said = set(words_of(line))
        named = [
            ending
            for ending in endings
            if self.is_choosing_way
            for phrase in self.catalog(f"journey.ending.{ending}.words").split(", ")
            if said.issuperset(words_of(phrase))
        ]
        is_question = self._reader.read(line).verb in ("look", "ask", "question", "talk", "no")
        labels = {each: self.catalog(f"journey.ending.{each}.choice") for each in named}
        quoted = [each for each, label in labels.items() if said == set(words_of(label))]
        return next(iter(quoted or named * (not is_question)), None)

    def _end(self, ending: str) -> None:
        journey, catalog = self.journey, self.catalog
        title = catalog(f"journey.ending.{ending}.title")
        self.scene_from = self.news_from
        self._tell(title, Tone.CHAPTER)
        self._say("journey.book.opens")
        self._tell(" ".join(self.around.line(f"place_{each}.recall") for each in journey.route))
        if named := [epithets.full_name(catalog, *each) for each in journey.epithets.items()]:
            self._say("journey.book.dogs", dogs=catalog.listing(named))
        for item in journey.satchel:
            self._tell(self.around.about(item, "last") or "")
        self._say(f"journey.ending.{ending}.text", Tone.ENDING)
        journey.ending = ending
        journey.facts.add(f"ending-{ending}")
        self.memories.note(journey)
        self.keep()
        self._tell_unseen()
        self._tell(self.score(), Tone.GOOD_NEWS)

    def _tell_unseen(self) -> None:
        catalog, seen = self.catalog, self.memories
        if not seen.endings and len(seen.places) < 2:
            return
        if unseen := [catalog(f"place_{p}.title") for p in places() if p not in seen.places]:
            self._say("journey.unseen.places", Tone.TABLE, places=catalog.listing(unseen))
        endings = [each for each in road().endings if each not in seen.endings]
        if earned := [each for each in endings if each in self.endings()]:
            labels = (catalog(f"journey.ending.{each}.choice") for each in earned)
            choices = catalog.listing([f'"{label}"' for label in labels], "or")
            self._say("journey.unseen.not_chosen", Tone.TABLE, choices=choices)
        if clues := [catalog(f"journey.ending.{e}.clue") for e in endings if e not in earned]:
            self._tell(catalog("journey.unseen.endings", count=len(clues)), Tone.TABLE)
            self._tell("\n".join(f"- {clue}" for clue in clues), Tone.TABLE)

    def terms(self) -> str:
        rounds, goal, ribbon, habit, _ = describe(self.journey.here, self.catalog)
        return self.catalog(
            "journey.panel.terms", rounds=rounds, goal=goal, ribbon=ribbon, habit=habit
        )

    def score(self) -> str:
        journey = self.journey
        solved = sum(journey.holds(places()[each].puzzle) for each in journey.route)
        counts = {"won": journey.count("won"), "ribbons": journey.count("ribbon")}
        return self.catalog("journey.score", stops=stop_count(), puzzles=solved, **counts)

    def _echo(self, line: str) -> None:
        self.news_from = len(self.story)
        self._tell(f"> {line}", Tone.TYPED)

    def _say(self, key: str, tone: Tone = Tone.REPLY, **values: object) -> None:
        self._tell(self.around.line(key, **values), tone)

    def _tell(self, text: str, tone: Tone = Tone.REPLY) -> None:
        self.story += [TextLine(each, tone) for each in text.split("\n") if each]


def intent_of(deed: PlaceDeed) -> Intent:
    verb, *things = deed.on[0].split()
    return Intent(verb, tuple(things))
