from xml.etree import ElementTree

import pytest
from hypothesis import given, settings, strategies as st

import designlab as dl
from designlab.display.art.cards import card_svg, wrapped
from designlab.display.art.drawings import ems
from designlab.display.picture_files import picture_of
from designlab.display.words import differences

SVG = "{http://www.w3.org/2000/svg}"


def words_on(svg):
    return [text.text or "" for text in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def test_a_number_card_has_that_many_pips_besides_its_corners():
    for card in dl.cards():
        if card.rank <= 10:
            assert card_svg(card).count("<path") == card.rank + 2


@pytest.mark.slow
@settings(max_examples=25)
@given(st.text("ab W<>&\"'\n語", max_size=300))
def test_any_text_is_all_there_as_text_in_lines_that_fit(text):
    (card,) = dl.cards({"Spy": {"text": text, "art": "bomb"}})
    assert "".join("".join(words_on(card_svg(card))).split()) == "Spy" + "".join(text.split())
    assert all(ems(line) <= 9 for line in wrapped(text, 9))


def test_broken_art_names_its_card():
    with pytest.raises(dl.DesignLabError, match="art of the card Spy"):
        card_svg(dl.cards({"Spy": {"art": "<svg><g></svg>"}})[0])


def test_a_picture_shows_a_seat_its_own_card_and_the_others_back():
    match = dl.Match(dl.games.kuhn_poker())
    match.roll("K")
    match.roll("J")
    seen = [set(words_on(picture_of(match, seat, False))) & set("JQK") for seat in ("Ann", None)]
    assert seen == [{"K"}, set()]
    views = [match.state.view(seat).to_dict() for seat in ("Ann", "Bob")]
    assert differences(*views) == {"Ann: Hand": ("K", "1 card"), "Bob: Hand": ("1 card", "J")}


def test_the_rulebook_lists_the_cards():
    class Spies(dl.Rule):
        deck = dl.Pile({"Guard": 3, "Spy": {"copies": 2, "cost": 4, "text": "Look at a hand."}})

    assert dl.Game("Spies", rules=[Spies()]).rulebook().sections[-1].paragraphs == (
        "The deck: face down; starts with 5 cards.",
        "The cards are Guard (×3), and these:",
        "Spy (×2): Cost 4. Look at a hand.",
    )


def test_a_name_that_ends_in_a_number_shows_it_for_art(tmp_path):
    class Show(dl.Rule):
        shown = dl.Pile(["Red 7"], seen_by="all")

        def offer(self, pos, actions):
            yield "pass"

    picture = dl.save(dl.Game("Show", rules=[Show()]).start(), tmp_path / "cards.svg").read_text()
    assert ">7</text>" in picture
    assert ">R</text>" not in picture
