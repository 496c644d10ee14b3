import base64
from fractions import Fraction
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

import designlab as dl
from designlab.display.board import HARM, HOT, LAST_MOVE
from designlab.display.html import render
from designlab.display.page import with_code
from designlab.display.pages import html_of, play
from designlab.display.words import percent

SVG = "{http://www.w3.org/2000/svg}"
# All are on the list that JupyterLab keeps in an untrusted notebook.
KEPT_TAGS = {"div", "span", "strong", "u", "code", "h3", "h4", "img"}
KEPT_TAGS |= {"table", "thead", "tbody", "tr", "th", "td"}
AWKWARD = "<i>&amp;\"'"


class Page(HTMLParser):
    """What a browser would make of a page."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.images, self.rows = set(), set(), [], []
        self.text, self.underlined, self._open = "", "", []
        self.feed(html)
        assert self._open == []

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.attributes.update(dict(attrs))
        if tag == "img":
            self.images.append(dict(attrs))
            return
        self._open.append(tag)
        if tag == "tr":
            self.rows.append([])
        elif tag in ("th", "td"):
            self.rows[-1].append("")

    def handle_endtag(self, tag):
        assert self._open.pop() == tag

    def handle_data(self, data):
        self.text += data
        if "u" in self._open:
            self.underlined += data
        if "tr" in self._open:
            self.rows[-1][-1] += data

    def picture(self):
        (image,) = self.images
        return ElementTree.fromstring(base64.b64decode(image["src"].partition(",")[2]))

    def squares_painted(self, colour):
        picture = self.picture()
        ids = {"#" + g.get("id") for g in picture.find(SVG + "defs") if g[0].get("fill") == colour}
        return {
            "abcdefgh"[int(use.get("x")) // 100] + str(8 - int(use.get("y")) // 100)
            for use in picture.iter(SVG + "use")
            if use.get("href") in ids
        }


class Fog(dl.Rule):
    def conceal(self, pos, piece, viewer):
        return None if piece.owner == viewer else "kind"


def played(start, *actions, seed=1):
    match = dl.Match(start, seed=seed)
    for action in actions:
        match.play(action)
    return match


def every_page(match):
    shown = [match, match.state, match.state.view(), match.game, match.game.rulebook()]
    return [
        *(each._repr_html_() for each in [*shown, dl.odds(match)]),
        html_of(play.timeline_page(match)),
    ]


@pytest.mark.parametrize("name", ["bomb_drop", "chess", "pig", "tic_tac_toe"])
def test_every_page_is_small_and_uses_only_what_an_untrusted_notebook_keeps(name):
    match = dl.Match(getattr(dl.games, name)(), seed=1)
    for _ in range(5):
        match.play(match.state.actions()[0])
    for html in every_page(match):
        page = Page(html)
        assert page.tags <= KEPT_TAGS
        assert page.attributes <= {"class", "style", "src", "alt"}
        assert all(image["alt"] and len(page.picture()) for image in page.images)
        assert len(html) < 35_000


def test_the_opening_odds_show_in_percent_and_as_exact_fractions():
    page = Page(html_of(dl.odds(dl.games.bomb_drop())))
    assert page.rows[0][0] == "This roll (exact)"
    assert page.rows[1] == ["Miss", "51.6%", "16/31"]
    assert ["White loses a piece", "22.6%", "7/31"] in page.rows
    assert "White 0.48, Black 0.48" in page.text
    assert "1.6%, exactly 1/62" in page.text


def test_the_heat_map_flags_the_pieces_that_a_bomb_would_remove():
    state = dl.games.bomb_drop().position("3qk3/8/8/2n5/8/8/7P/R3K3 w - - 0 1")
    assert Page(html_of(dl.odds(state))).squares_painted(HARM) == {"a1", "h2", "c5"}


def test_a_seats_odds_put_figures_only_on_the_squares_that_differ():
    game = dl.games.hidden_command().with_rules(dl.rules.Bomb("2d10"))
    odds = dl.odds(game.position("3sc5/10/10/10/10/10/10/10/1S8/4C5 s"), seat="South")
    page = Page(html_of(odds))
    figures = [text.text for text in page.picture().iter(SVG + "text") if "%" in text.text]
    assert figures == ["0.5%"]  # drawn once, for both hidden pieces
    assert HOT not in {rect.get("fill") for rect in page.picture().iter(SVG + "rect")}
    assert "and no figure: 1.0%, exactly 1/98." in page.text


def test_pieces_with_the_same_chances_share_a_row_of_the_beliefs():
    state = dl.games.hidden_command().position("1sssc5/10/10/10/10/10/10/10/1S8/4C5 s")
    rows = Page(dl.beliefs(state, "South")._repr_html_()).rows
    assert rows[1:] == [["b10, c10, d10, e10", "soldier 75.0%, commander 25.0%"]]


def test_odds_say_when_rolling_is_a_choice_or_no_roll_is_coming():
    assert Page(html_of(dl.odds(dl.games.pig()))).rows[0][0] == "If you roll (exact)"
    assert "Chess has no dice" in Page(html_of(dl.odds(dl.games.chess()))).text


@pytest.mark.parametrize(
    ("chance", "shown"),
    [("0", "0%"), ("1", "100%"), ("1/16", "6.3%"), ("1/9999", "<0.1%"), ("9998/9999", ">99.9%")],
)
def test_a_percent_is_never_rounded_to_impossible_or_certain(chance, shown):
    assert percent(Fraction(chance)) == shown


def test_a_match_shows_its_last_move_its_line_and_the_coming_roll():
    page = Page(html_of(played(dl.games.bomb_drop(), "bomb d5", "e4")))
    assert page.squares_painted(LAST_MOVE) == {"e2", "e4"}
    assert "1. (bomb d5, forced: Miss) e4" in page.text
    assert "Black to roll" in page.text
    assert page.rows[1][-1] == "16/31"


def test_a_finished_match_says_how_it_ended():
    mated = played(dl.games.chess(), "f3", "e5", "g4", "Qh4")
    assert "Black wins: checkmate" in Page(html_of(mated)).text
    resigned = played(dl.games.chess(), "e4")
    resigned.resign()
    for html in (html_of(resigned), html_of(play.timeline_page(resigned))):
        assert "White wins: resignation" in Page(html).text


def test_a_rule_that_fails_on_some_roll_does_not_hide_the_board():
    class Broken(dl.Rule):
        def on_event(self, pos, event):
            raise KeyError("oops")

    page = Page(html_of(dl.Match(dl.games.bomb_drop().with_rules(Broken()))))
    assert len(page.images) == 1
    assert "Broken" in page.text


def test_a_timeline_has_a_round_to_a_row_and_marks_the_cursor():
    start = dl.games.chess().position("4k3/4p3/8/8/8/8/4P3/4K3 b - - 0 7")
    match = played(start, "e5", "e4", "Kd7")
    match.back()
    page = Page(html_of(play.timeline_page(match)))
    assert page.rows == [["Turns", "White", "Black"], ["14", "", "e5"], ["15–16", "e4", "Kd7"]]
    assert page.underlined == "e4"


def test_a_timeline_reads_in_the_order_of_play_when_that_is_reversed():
    class Backwards(dl.Rule):
        def offer(self, pos, actions):
            return [f"t{pos.turn}"]

        def setup(self, pos):
            pos.reverse()

    game = dl.Game("Backwards", players=["Ann", "Bob", "Cy"], rules=[Backwards()])
    rows = Page(html_of(play.timeline_page(played(game, "t1", "t2", "t3")))).rows
    assert rows[1:] == [["1–2", "t1", "", "t2"], ["3", "", "t3", ""]]


def test_a_long_match_shows_the_turns_near_the_cursor_and_counts_the_rest():
    match = played(dl.games.pig(), *["hold"] * 500)
    match.goto(match.nodes[100])
    page = Page(html_of(play.timeline_page(match)))
    assert (page.rows[1][0], page.rows[-1][0]) == ("61–62", "139–140")
    assert "[60 earlier turns]" in page.text
    assert "[360 later turns]" in page.text


def test_alt_text_tells_the_position():
    game = dl.games.bomb_drop(queen_hit_points=3)
    state = game.position("4k3/8/8/8/8/8/8/3QK3 w - - 0 1").play("bomb d1")
    (image,) = Page(html_of(state)).images
    for fact in ("White: queen d1, king e1.", "Black: king e8.", "d1: Hit points 2.", "d1: Frozen"):
        assert fact in image["alt"]


def test_the_second_player_sees_the_board_from_their_side():
    start = dl.games.chess().start()
    for viewer, leftmost in [("White", "a"), ("Black", "h"), ("spectator", "a")]:
        picture = Page(html_of(start.view(viewer))).picture()
        assert picture.findtext(f".//{SVG}text") == leftmost


def test_a_rulebook_page_has_every_word_of_the_rulebook():
    rulebook = dl.games.bomb_drop().rulebook()
    parts = [rulebook.title, rulebook.introduction]
    parts += [text for s in rulebook.sections for text in (s.heading, *s.paragraphs)]
    assert Page(html_of(rulebook)).text == "".join(parts)


def test_matches_that_differ_only_in_secrets_look_the_same():
    game = dl.games.bomb_drop().with_rules(Fog())
    shown = []
    for seed, pieces in enumerate(["RQ", "QR"]):
        start = game.position(f"7k/7p/8/8/8/8/8/{pieces}2K3 w - - 0 1")
        match = played(start, "bomb d5", "a1a2", seed=seed)
        state, timeline = html_of(match.state), html_of(play.timeline_page(match))
        shown.append((html_of(match), state, timeline))
    assert shown[0] == shown[1]
    assert Page(shown[0][0]).underlined == "a1-a2"


def test_a_step_that_a_spectator_cannot_see_leaves_no_trace():
    game = dl.games.bomb_drop(optional_roll=True).with_rules(Fog())
    rolled = played(game, "skip", "e4", "roll", "bomb d5")
    skipped = played(game, "skip", "e4", "skip")
    assert html_of(rolled) == html_of(skipped)
    assert html_of(play.timeline_page(rolled)) == html_of(play.timeline_page(skipped))


def test_what_one_player_alone_was_told_is_not_shown():
    class Whisper(dl.Rule):
        def on_event(self, pos, event):
            if event.name == "miss":
                pos.note("whisper", None, "Psst", seen_by="White")

    match = played(dl.games.bomb_drop().with_rules(Whisper()), "bomb d5", "e4")
    assert "Psst" not in html_of(match) + html_of(play.timeline_page(match))


def test_users_text_stays_text_on_every_page():
    class Noisy(dl.Rule):
        tally = dl.PlayerVar(label=AWKWARD)
        spot = dl.SquareVar(mark=AWKWARD, label=AWKWARD)

        def title(self):
            return AWKWARD

        def describe(self):
            return AWKWARD

        def on_event(self, pos, event):
            if event.name == "miss":
                self.spot[pos, event.square] = 1
                pos.note("noise", None, AWKWARD)

    game = dl.games.bomb_drop().with_rules(Noisy())
    game = game.replace(name=AWKWARD, summary=AWKWARD, players=[AWKWARD, "Black"])
    for html in every_page(played(game, "bomb d5", "e4")):
        page = Page(html)
        assert page.tags <= KEPT_TAGS
        assert AWKWARD in page.text
        assert all(AWKWARD in image["alt"] and len(page.picture()) for image in page.images)


def test_a_backquote_with_no_partner_stays_text():
    assert render(with_code("Use `a<b`.")) == "<span>Use <code>a&lt;b</code>.</span>"
    assert render(with_code("It`s <b>")) == "<span>It`s &lt;b&gt;</span>"


def test_a_match_numbers_its_turns_as_a_reruns_report_does():
    match = dl.Match(dl.games.bomb_drop(), seed=1)
    for action in ("bomb a5", "e4", "bomb h7", "e5"):
        match.play(action)
    again = match.rerun(match.game.replace(friendly_fire=False))
    text = Page(html_of(again)).text
    assert "Turn 2 differs" in text
    assert "2. (bomb h7" in text


def test_a_failed_check_says_how_to_get_the_report_that_its_replay_needs():
    class Broken(dl.Rule):
        def end_turn(self, pos):
            return 1 / (2 - pos.turn) and None

    text = Page(html_of(dl.check(dl.games.hexapawn().with_rules(Broken()), 1))).text
    assert text.index("report = dl.check(...)") < text.index("dl.Table(report.problems[0].match)")
