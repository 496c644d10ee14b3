import pytest

import designlab as dl
from designlab.rules import Bomb

# North has a soldier, a commissar, a drone and a commander, so each is each with 1/4.
SMALL = "c1p1d5/10/10/10/10/3s6/3S6/10/10/CS2D5 s"


def small(game=None):
    return dl.Match((game or dl.games.hidden_command()).position(SMALL))


def fractions(page, square):
    part = page.part("beliefs")
    kinds = (kind["name"] for kind in part["kinds"])
    return dict(zip(kinds, (chance["fraction"] for chance in part["pieces"][square]), strict=True))


@pytest.mark.parametrize("kind", [dl.Table, dl.BeliefPanel])
def test_a_capture_shows_a_soldier_and_the_panel_says_why(page_of, kind):
    match = small()
    page = page_of(kind(match, seat="South"))
    assert set(fractions(page, "d5").values()) == {"1/4"}
    assert page.part("beliefs")["uncertainty"] == "Uncertainty: 4.6 bits"
    match.play("a1-a2")
    match.play("d5-d4")
    assert fractions(page, "d4") == {
        "soldier": "1",
        "commander": "0",
        "commissar": "0",
        "drone": "0",
    }
    assert fractions(page, "a10")["commander"] == "1/3"
    assert page.part("beliefs")["uncertainty"] == "Uncertainty: 2.6 bits"
    assert any("captured on turn 2" in reason for reason in page.do("why", square="d4"))
    strikes = {
        " ".join(sorted(entry["squares"])): [row["fraction"] for row in entry["rows"]]
        for entry in page.do("targets")
    }
    assert strikes == {"d4": ["1"], "a10 c10 e10": ["1/3"] * 3}


def test_the_chart_spans_the_whole_line_and_a_turn_leads_to_its_step(page_of):
    match = small()
    for action in ("a1-a2", "d5-d4", "a2-a3"):
        match.play(action)
    match.to_start()
    chart = page_of(dl.BeliefPanel(match, "South")).do("uncertainty")["svg"]
    assert 'data-pick="2" role="button" tabindex="-1" aria-label="Turn 3: 2.58"' in chart


def test_an_assumption_is_chosen_on_the_page_or_given_from_python(page_of):
    page = page_of(dl.BeliefPanel(small(), "South"))
    page.do("assume", name="the commander starts at the back")
    assert fractions(page, "d5")["commander"] == "1/61"
    assert "starts at the back" in page.part("beliefs")["assumption"]
    page.widget.prior = lambda pos, player: 1
    assert page.part("beliefs")["model"] == "as set from Python"
    with pytest.raises(dl.DesignLabError, match="rarely moves"):
        page.widget.model = "the commander rarely mvoes"


def test_the_strike_odds_are_only_for_whoever_may_strike(page_of):
    for seat, offered in {
        "South": True,
        "designer": True,
        "North": False,
        "spectator": False,
    }.items():
        page = page_of(dl.BeliefPanel(small(), seat))
        assert page.part("beliefs")["can_strike"] == bool(page.do("targets")) == offered


def test_a_lone_panel_says_why_it_is_empty(page_of):
    for game, words in [(dl.games.chess(), "no secrets"), (dl.games.geister(), "set-up is over")]:
        assert words in page_of(dl.BeliefPanel(game)).part("beliefs")["note"]


def test_the_saved_picture_holds_only_a_spectators_beliefs(page_of):
    assert (
        "What spectator can infer" in page_of(dl.BeliefPanel(small(), "South")).saved()["text/html"]
    )


@pytest.mark.parametrize("kind", [dl.Table, dl.OddsPanel])
def test_the_odds_panel_uses_the_seats_beliefs(page_of, kind):
    match = small(dl.games.hidden_command().with_rules(Bomb("2d10")))
    seated, all_seeing = (page_of(kind(match, seat=s)).part("odds") for s in ("South", "designer"))
    # A roll on a commander is made again, so a square is hit only if its piece is something else.
    assert seated["squares"]["a10"]["fraction"] == seated["squares"]["d5"]["fraction"] == "3/392"
    assert (seated["seat"], seated["basis"]) == ("South", "exact")
    assert "a10" not in all_seeing["squares"]
    assert all_seeing["squares"]["d5"]["fraction"] == "1/98"


def test_a_seat_cannot_aim_the_dice_at_a_hidden_piece(page_of):
    page = page_of(
        dl.Table(small(dl.games.hidden_command().with_rules(Bomb("2d10"))), seat="South")
    )
    assert page.part("moves")["roll"]["results"] == []
    for command, args in [("force", {"result": "bomb a10"}), ("play", {"action": "bomb a10"})]:
        page.send(command, **args)
        assert "could give away secrets" in page.notice
    page.do("dice", faces=["5", "5"])
    assert page.widget.step == 1
