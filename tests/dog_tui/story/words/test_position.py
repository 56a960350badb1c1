import pytest

from dog_engine.cards import Card
from dog_engine.dogs import Dog, each_dog
from dog_engine.record import replay
from dog_engine.variant import HouseRule, Rules
from dog_engine.view import view_of
from dog_tui.language.catalog import Catalog
from dog_tui.language.seating import Seating
from dog_tui.story.words.position import (
    examine_dog,
    examine_player,
    inventory,
    look,
    outlook,
)
from dog_tui.story.words.refusals import stuck_label, why
from tests.dog_tui.sample_games import (
    CODE,
    DE,
    EN,
    SEATING,
    every_kind_of_table,
    finished_game,
    seating_for,
    text_of,
    view_at,
)


def test_look_gives_every_dog() -> None:
    assert text_of(look(EN, SEATING, view_at("2,61,b4/3/s,b1/h", "5"))).splitlines() == [
        "Round 1. In the barn: you and Mia 2 of 8; Robo and Lea 0 of 8.",
        "Asta is in the barn, on field 4 of 4. "
        "Bello is just short of your gate, four steps from his barn, with Cora 5 ahead. "
        "Cora is just past your gate, 63 steps from her barn, with Emma just ahead. "
        "Dino waits in the kennel.",
        "Robo (1 card): Emma just past your gate, 14 to go; Fido, Gino and Hasso in the kennel.",
        "Mia (on your team, 1 card): Ida on barn field 1; Joggi fresh at the gate; "
        "Kira and Luna in the kennel.",
        "Lea (1 card): Momo, Nero, Otto and Pina in the kennel.",
        "It is your turn, and you must play a card.",
    ]


def test_a_hand_without_a_start_card_says_why_and_what_comes_next() -> None:
    holds, stuck, then = inventory(EN, SEATING, view_at("h/h/h/h", "2 5 5 Q"))
    assert holds.text == "You hold 2, 5, 5, Queen."
    assert stuck.text.startswith("2, 5, Queen: stuck. No dog is out")
    assert "you fold" in then.text


def test_a_stuck_hand_is_judged_only_on_my_turn() -> None:
    assert "when your turn comes" in outlook(EN, SEATING, view_at("h/h/h/h", "2", turn=1))


def test_the_idle_jack_is_offered_where_it_is_allowed() -> None:
    assert "Jack" in outlook(EN, SEATING, view_at("s/h/h/h", "J", house=(HouseRule.IDLE_JACK,)))
    assert "Jack" not in outlook(EN, SEATING, view_at("s/h/h/h", "J"))


def test_examining_a_dog_shows_blockers_and_only_those_pursuers_that_can_reach_it() -> None:
    ahead = text_of(examine_dog(EN, SEATING, view_at("12/s/9/5", "2"), Dog(0, 0)))
    assert "Emma (4 away and fresh, so no way past)" in ahead
    assert "Opponents behind: Momo (7 away)." in ahead
    sheltered = text_of(examine_dog(EN, SEATING, view_at("s,3/60/h/h", "2"), Dog(0, 1)))
    assert "No opponent is close behind." in sheltered


def test_examining_a_player_gives_partner_cards_and_dogs() -> None:
    assert text_of(examine_player(EN, SEATING, view_at("h/20/h/h", "2 3"), 1)) == (
        "Robo plays with Lea and has 2 cards. Emma is just short of the mill, "
        "61 steps from her barn. Fido, Gino and Hasso wait in the kennel."
    )


def test_names_stay_text() -> None:
    seating = Seating(("{0}", "a[/x]", "{who.s}", "Hans"), tuple("ABCD"), 0)
    view = view_at("2/3/5/1", "5")
    assert "{who.s} (on your team" in text_of(look(EN, seating, view))
    assert "an Hans' Tor" in text_of(look(DE, seating, view_at("48/h/h/h", "5")))


@pytest.mark.parametrize("catalog", [EN, DE], ids=["en", "de"])
@pytest.mark.parametrize("me", [1, None])
@every_kind_of_table
def test_everything_can_be_described_throughout_a_game(
    catalog: Catalog, me: int | None, rules: Rules
) -> None:
    seating = seating_for(rules, me)
    for moment in list(replay(finished_game(rules)))[::-29]:
        view = view_of(moment.after, me)
        lines = [
            *look(catalog, seating, view),
            *inventory(catalog, seating, view),
            *why(catalog, seating, view),
        ]
        for dog, _ in each_dog(view.pack):
            lines += examine_dog(catalog, seating, view, dog)
        for seat in range(rules.seats):
            lines += examine_player(catalog, seating, view, seat)
        for card in Card:
            assert len(stuck_label(catalog, view, card) or "") <= 18
        assert all(line.text.endswith((".", ":")) and "None" not in line.text for line in lines)
        assert not CODE.search(text_of(lines))
