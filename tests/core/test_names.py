import pytest

from designlab.core.names import as_words


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("KingSafety", "King safety"),
        ("king_safety", "King safety"),
        ("InARow", "In a row"),
        ("PlanB", "Plan b"),
        ("HPBonus", "Hp bonus"),
    ],
)
def test_an_identifier_splits_into_its_words(name, words):
    assert as_words(name) == words
