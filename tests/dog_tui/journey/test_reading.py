"""What a typed line is answered with, at a place where nothing has been done yet."""

import pytest

from dog_tui.journey import menus
from dog_tui.journey.adventure import Call
from dog_tui.journey.reading import Intent
from dog_tui.journey.world import Kind, places
from tests.dog_tui.journey.travellers import at, news, potter, said, set_out, walk

ENGLISH = [
    ("farm", "Could you please pick up the lantern", "You unhook the lantern"),
    ("farm", "tkae the lantren", "You unhook the lantern"),
    ("farm", "put the barrel on barry", "You lift the barrel off its nail"),
    ("farm", "feed the hen, then take the glasses and give them back", "hooks them on"),
    ("farm", "are you ok barry?", "I am warm"),
    ("farm", "ask barry if he is ok", "I am warm"),
    ("farm", "is barry going to die?", "going to see about a bowl"),
    ("farm", "what time is it", "There is enough"),
    ("farm", "tell barry i love him", "I had gathered"),
    ("farm", "look at the unicorn", 'You look about for "unicorn"'),
    ("farm", "give mia the moonbeam", 'nothing like "moonbeam"'),
    ("farm", "frobnicate the hen", 'I don\'t know "frobnicate"'),
    ("farm", "[{hen}]", "The hen has settled"),
    ("bridge", "ask the widow about hasso", "He told him to stay"),
    ("farm", "don't take the lantern", "says the postman"),
    ("path", "why are you hiding?", "something he'd never dream of opening"),
    ("bridge", "take a peppermint", "Ten rappen to look"),
    ("bridge", "throw a stone in the river", "a flat stone"),
    ("bridge", "talk to the postman", "You last saw the postman at Home Farm"),
    ("mill", "who broke the wheel", "no sacks to carry"),
    ("mill", "tell the miller about the branch", "NO, BEARINGS"),
    ("mill", "start the wheel", "if the branch were out"),
    ("fair", "give the horse water", "Not a drop"),
    ("path", "give them the sausage", "whether it has papers"),
    ("path", "hide the coffee in Barry's barrel", "measured for it"),
    ("alp", "warm Barry by the fire", "Barry steams"),
    ("bridge", "is he friendly?", "He told him to stay"),
    ("cellar", "smell the air", "a kind of wall"),
    ("cellar", "I want to eat the sausage", "as far as your mouth"),
    ("alp", "is Barry cold?", "I am warm"),
    ("farm", "ask rosa about the hospice", "says Aunt Rosa"),
    ("hospice", "ask the prior about Barry's rescues", "Forty are in the book"),
    ("hospice", "go to the chapel", "Every pew"),
    ("hospice", "I'll give you my ribbons for the pup", "not for swapping"),
    ("hospice", "it's so warm in here", "Come nearer the stove"),
    ("hospice", "play the trumpet", "since 1911"),
    ("hospice", "stay here", "Everybody may stay the night"),
    ("hospice", "talk to the monks and thank the prior", "You had the cart"),
    ("farm", "why are you holding your cards so far away?", "come into focus"),
    ("bridge", "ask barry whose mitten it is", "seven, and cold"),
    ("bridge", "try on the hat", "He had more head"),
    ("cellar", "help him turn the cheese", "A little hasty"),
    ("cellar", "ask the cellarman what he is looking at", "A particular one"),
    ("school", "ask barry why he coughed", "arithmetic"),
    ("school", "ask barry why he sneezed", "Before my time"),
    ("school", "put the barrel on the snow dog", "It suits him"),
    ("school", "write 41 on the blackboard", "somebody has cut notches"),
    ("hospice", "put soup in the bowl", "That is the level"),
    ("hospice", "fill the bowl with water", "from the jug"),
    ("hospice", "put a truffle in the bowl", "something good enough"),
    ("hospice", "climb", "no more up"),
    ("mill", "look in the window", "two boots"),
    ("mill", "where is the miller?", "under the millstone"),
    ("mill", "tell the twins to move", "Game first"),
    ("mill", "smell the flour", "next week's bread"),
    ("fair", "ask dealer how much the horse costs", "Nine hundred"),
    ("fair", "haggle", "You name a figure"),
    ("fair", "give gingerbread to barry", "Not with my teeth"),
    ("alp", "look for tracks", "tracks to everywhere"),
    ("alp", "milk a cow", "a spoonful"),
    ("hospice", "ask cook what the pup is called", "That's Barry"),
]
GERMAN = [
    ("farm", "Laterne mitnehmen", "Du hängst die Laterne ab"),
    ("farm", "take laterne", "Du hängst die Laterne ab"),
    ("farm", "füttere das huhn, dann nimm die brille und gib sie ihm", "Herrje"),
    ("farm", "frag barry, wie es ihm geht", "Ich habe warm"),
    ("farm", "geht es dir gut, barry?", "Ich habe warm"),
    ("alp", "gib dem buben die wurst", "Geissbub"),
    ("farm", "schau die Holzlaube an", "Die Bretter der Laube"),
    ("bridge", "bitte die witwe, uns durchzulassen", "Nach der Partie"),
    ("bridge", "briefmarke auf barry kleben", "auf die Stirn"),
    ("alp", "laeute die glocke", "Dong"),
    ("alp", "alphorn blasen", "Du bläst"),
    ("farm", "schau dich um", "Das Bauernhaus"),
    ("farm", "häng Barry das Fässchen um", "vom Nagel"),
    ("fair", "Wurst essen", "bis zum Mund"),
    ("path", "wer seid ihr?", "Wir sind nicht hier"),
    ("fair", "Schwamm nehmen", "Du fischst"),
    ("school", "es sind 41", "Einundvierzig"),
    ("path", "mond anheulen", "heulen mit"),
    ("farm", "warum hältst du die karten so weit weg?", "Dort werden sie scharf"),
    ("bridge", "setz den hut auf", "mehr Kopf"),
    ("cellar", "steck den finger ins salzbad", "jahrelang haltbar"),
    ("cellar", "hilf dem salzer beim wenden", "Etwas hastig"),
    ("cellar", "such den ausgang", "Du findest den Ausgang"),
    ("school", "frag barry, warum er hüstelt", "das Rechnen"),
    ("mill", "schau durchs fenster", "zwei Schuhe"),
    ("mill", "wo ist der müller?", "unter dem Mühlstein"),
    ("mill", "sag den zwillingen, sie sollen platz machen", "Zuerst die Partie"),
    ("fair", "frag den händler, was das ross kostet", "Neunhundert"),
    ("fair", "feilschen", "Du nennst eine Zahl"),
    ("alp", "such spuren", "überallhin"),
]


@pytest.mark.parametrize(
    ("language", "place", "line", "answer"),
    [*(("en", *each) for each in ENGLISH), *(("de", *each) for each in GERMAN)],
)
def test_a_line_is_answered_to_the_point(language, place, line, answer):
    adventure = at(place, language)
    assert answer in said(adventure, line)
    assert adventure.journey.here == place


def test_it_does_not_follow_to_another_place():
    adventure = at("bridge")
    said(adventure, "look at the sign")
    said(adventure, "go back")
    assert "Home Farm" in said(adventure, "look at it")


def test_a_verb_without_its_thing_waits_for_it():
    adventure = at("farm")
    assert said(adventure, "take") == "Take what?"
    assert "You unhook the lantern" in said(adventure, "the lantern")


@pytest.mark.parametrize(
    "line", ["play", "play the postman", "let's play a round", "ok, let's play", "deal"]
)
def test_the_cards_can_be_asked_for_in_many_ways(line):
    assert at("farm").type(line) is Call.PLAY


@pytest.mark.parametrize("line", ["?", "...", ",", "and then", "9" * 400, "the", "🐕"])
def test_a_line_without_sense_changes_nothing(line):
    adventure = at("farm")
    facts = set(adventure.journey.facts)
    assert said(adventure, line)
    assert adventure.journey.facts == facts


def test_a_pronoun_is_whoever_was_last_spoken_of():
    adventure = at("alp")
    for line in ("who is Fortuna?", "look at the hut"):
        said(adventure, line)
    assert "Follows the bell" in said(adventure, "ask the herdsman about her")


def test_a_bystander_who_was_greeted_gets_the_next_question():
    adventure = at("alp")
    said(adventure, "hello boy")
    assert "Peterli" in said(adventure, "what's your name?")


@pytest.mark.parametrize(
    ("line", "place"),
    [("let's try the mill", "mill"), ("the mill, I suppose", "mill"), ("is the mill far?", "farm")],
)
def test_naming_a_way_at_a_fork_takes_it_unless_one_asks(line, place):
    adventure = at("farm")
    adventure.cards_played(True, False, [], "")
    said(adventure, line)
    assert adventure.journey.here == place


@pytest.mark.parametrize("place", places())
def test_nobody_asks_for_the_cards_once_they_have_been_played(place):
    adventure = at(place)
    potter(adventure)
    lines = "hint", "ask about the game"
    before = [said(adventure, line) for line in lines]
    adventure.cards_played(True, False, [], "")
    assert set(before).isdisjoint(said(adventure, line) for line in lines)


def test_an_idea_is_never_handled_like_a_thing():
    adventure = at("farm")
    around = adventure.around
    assert around.kind("figures") is Kind.IDEA
    for verb in ("go", "take", "use", "push", "unclear", "show", "ask"):
        for things in (("figures",), ("letter", "figures")):
            adventure.do(Intent(verb, things), "")
            assert around.the("figures") not in news(adventure)


def test_an_ending_that_is_not_open_says_what_it_takes():
    adventure = at("hospice")
    adventure.cards_played(True, False, [], "")
    said(adventure, "say goodbye to Barry")
    assert "three ribbons" in said(adventure, "take the pup")
    adventure.type("leave Barry his bowl")
    assert 'also have chosen "Claim the bowl' in news(adventure)


@pytest.mark.parametrize(
    ("language", "line", "answer"),
    [
        ("de", "gib dem prior käse", "Scheibchen"),
        ("de", "leg den käse in den napf", "Du bröckelst"),
        ("de", "füll den napf", "Bruder Koch"),
        ("en", "put the cheese in the bowl", "You crumble"),
        ("en", "sign the guest book", "You sign"),
    ],
)
def test_the_top_knows_what_has_happened_on_the_way(language, line, answer):
    route = "farm", "mill", "fair", "cellar", "path", "hospice"
    adventure = walk(set_out(language), route, thorough=False)
    adventure.cards_played(False, False, [], "")
    assert answer in said(adventure, line)


def test_what_one_goes_in_for_gets_no_answer_of_its_own():
    assert said(at("school"), "go inside and warm up") == said(at("school"), "go inside")


def test_the_lantern_finds_the_niche_a_second_time():
    adventure = at("cellar")
    said(adventure, "light the lantern")
    assert "again" in said(adventure, "shine the lantern into the niche")


def test_a_bell_that_was_given_back_is_on_its_cow():
    adventure = at("alp")
    said(adventure, "ring the cowbell")
    assert "has her bell on again" in said(adventure, "put bell on fortuna")


def test_the_teacher_takes_no_number_without_evidence():
    adventure = at("school", thorough=False)
    assert "Where is your evidence?" in said(adventure, "tell teacher it was 41")


def test_a_typed_talk_talks_and_opens_no_menu():
    option = menus.named(menus.main_menu(at("mill")).options, "talk to the twins")
    assert option.intent == Intent("talk", to="twins")
