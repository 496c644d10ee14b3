"""`dl.cards`, from lists and from sheets as people keep them."""

import io
import pickle

import pytest

import designlab as dl

SHEET = """Card,Qty,Cost,Victory points,Type,Attack?,Effect
Copper,7,0,,treasure,no,"+1 coin, now"
Estate,3,2,1,victory,no,
Witch,1,5,-1,action,yes,=1+1 <b>
"""
MEANT = dl.cards(
    {
        "Copper": {
            "copies": 7,
            "cost": 0,
            "type": "treasure",
            "attack": False,
            "text": "+1 coin, now",
        },
        "Estate": {"copies": 3, "cost": 2, "victory_points": 1, "type": "victory", "attack": False},
        "Witch": {
            "cost": 5,
            "victory_points": -1,
            "type": "action",
            "attack": True,
            "text": "=1+1 <b>",
        },
    }
)


def test_the_standard_deck():
    deck = dl.cards()
    assert (len(deck), len(set(deck)), repr(deck)) == (52, 52, "cards()")
    assert (deck["QS"].rank, deck["QS"].suit, deck["10h"].rank) == (12, "spades", 10)
    assert deck["10H"] < deck["JC"] < deck["AD"]
    assert len(deck * 2 + {"Joker": 2}) == 106


def test_a_deck_shows_as_a_table_in_which_text_stays_text():
    html = MEANT._repr_html_()
    assert "11 cards, 3 of them different" in html
    assert "victory_points" in html
    assert "=1+1 &lt;b&gt;" in html


def test_lists_and_dicts():
    assert dl.cards(["a", "b", "a"]) == dl.cards({"a": 2, "b": 1})
    assert [card.value for card in sorted(dl.cards([10, 9]))] == [9, 10]
    assert (MEANT["Copper"].victory_points, MEANT["Estate"].text) == (0, "")
    assert dl.cards(list(MEANT))["Copper"].copies == 7
    assert pickle.loads(pickle.dumps([MEANT, MEANT["Witch"]]))[1].cost == 5


@pytest.mark.parametrize(
    "text",
    [
        SHEET,
        "```\n"
        + SHEET.replace(",5,", ",$5,").replace(",2,", ",2E+00,").replace("1 c", "1\xa0c")
        + "```",
        "\ufeffMy deck,,\n\n" + SHEET.replace("\n", "\r\n") + ",,,,,,\nTotal,11\n",
        SHEET.replace(",", ";")
        .replace("coin;", "coin,")
        .replace(";7;", ";x7;")
        .replace("-1", "−1"),
        SHEET.replace("Card,Qty", " NAME ,Copies:").replace(",,t", ",-,t").replace(",3,", ",3.0,"),
        SHEET.replace("Copper,7", 'Copper,4,0,,treasure,no,"+1 coin, now"\ncopper ,3').replace(
            "copper ", "Copper "
        ),
    ],
)
def test_a_sheet_reads_however_it_was_saved(text):
    assert dl.cards(io.BytesIO(text.encode())) == MEANT


@pytest.mark.slow
def test_a_dataframe_and_a_workbook(tmp_path):
    frame = pytest.importorskip("pandas").read_csv(io.StringIO(SHEET))
    assert dl.cards(frame) == dl.cards(frame.set_index("Card")) == MEANT
    pytest.importorskip("openpyxl")
    frame.replace({"=1+1 <b>": "Curse."}).to_excel(tmp_path / "cards.xlsx")
    assert dl.cards(tmp_path / "cards.xlsx")["Witch"].fields == MEANT["Witch"].fields


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (",3,", ",three,", "row 3: copies takes a plain number, not 'three'"),
        (",3,", ",-3,", "row 3: copies takes a whole number from 0, not -3"),
        (",3,", ",9999,", "row 3: that makes over 5,000 cards"),
        (",2,1", ",2O,1", "row 3: cost takes a plain number, as in the other rows, not '2O'"),
        ("Estate", "", "row 3: it has no name"),
        ("Estate", "Copper", "row 3: there is already a card 'Copper' whose type is"),
        ('"+1 coin, now"', "+1 coin, now", "row 2: 'now' is under no heading"),
        ("Card,", "Thing,", "needs a column 'name'"),
        ("Type", "cost", "'Cost' and 'cost' could each be the cost"),
    ],
)
def test_a_bad_row_is_named(old, new, message):
    with pytest.raises(dl.BadFile, match=message):
        dl.cards(io.StringIO(SHEET.replace(old, new)))


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("cards.csv", r"dl.cards\('cards.csv'\), not as 'cards.csv'"),
        ([("Guard", 5)], "Card 1: .* does not say what its number is"),
        ({"Guard": {"does": print}}, "The card 'Guard': its does is"),
        (["a", None], "Card 2: it has no name"),
    ],
)
def test_a_pile_refuses_what_is_no_list_of_cards(given, message):
    with pytest.raises(dl.BadOption, match=message):
        dl.Pile(given)
