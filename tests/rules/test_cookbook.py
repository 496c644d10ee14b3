"""The recipes of docs/cookbook.md, run from the page itself."""

import re
from collections import Counter
from fractions import Fraction
from itertools import permutations
from random import Random
from types import SimpleNamespace

import pytest

import designlab as dl

GAMES = ["blast", "aimed", "craters", "saving", "underdog", "commissars", "small", "race"]
GAMES += ["mined", "scouting", "breakout", "combat", "lakes", "noughts", "breakthrough"]
WHOLE_GAMES = ["derby", "skirmish", "envoys", "wildfire", "reversi", "pearls"]
GAMES += WHOLE_GAMES
GAMES += ["bazaar", "whodunnit", "eventful", "auction"]
GAMES += ["foggy", "battleship"]
# Where rules fire that a few random games from the start would not reach.
CLOSE_QUARTERS = {
    "breakout": "3s6/C9/9c/10/10/10/10/10/10/3S6 s",
    "mined": "4c5/10/10/10/3msm4/3SMS4/10/10/10/4C5 s",
    "combat": "4c5/10/10/10/3sss4/3SSS4/10/10/10/4C5 s",
}


@pytest.fixture(scope="module")
def cells(checkout):
    page = (checkout / "docs" / "cookbook.md").read_text(encoding="utf-8")
    return re.findall(r"```python\n(.*?)```", page, re.DOTALL)[1:]


@pytest.fixture(scope="module")
def book(cells):
    """What the cells define. Each runs alone, with nothing but `dl`."""
    defined = {}
    for cell in cells:
        exec(cell, namespace := {"__name__": "__main__", "dl": dl})
        defined |= namespace
    return SimpleNamespace(**defined)


def played(state, *actions):
    for action in actions:
        state = state.play(action)
    return state


def moves(state):
    return {str(action) for action in state.actions()}


def marks(state, viewer=None):
    return {(m["square"], m["mark"], m["value"]) for m in state.view(viewer).to_dict()["marks"]}


def kind_seen(state, viewer, square):
    return next(p["kind"] for p in state.view(viewer).to_dict()["pieces"] if p["square"] == square)


def test_the_recipes_are_short_and_use_only_public_names(cells):
    for cell in cells:
        most = 12 if "noughts" in cell else 20 if "breakthrough" in cell else 16
        most = 39 if any(f"{name} = dl.Game" in cell for name in WHOLE_GAMES) else most
        most = 49 if "dl.Pile" in cell or "Sealed" in cell or "Battleship" in cell else most
        assert len([line for line in cell.splitlines() if line.strip()]) <= most, cell
        assert "import" not in cell
        assert set(re.findall(r"\bdl\.(\w+)", cell)) <= set(dl.__all__)


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_a_recipe_passes_the_check_and_gets_bots_and_a_rulebook(book, name):
    game = getattr(book, name)
    start = game.position(CLOSE_QUARTERS[name]) if name in CLOSE_QUARTERS else game
    report = dl.check(start, 2, max_turns=40)
    assert report.ok, report
    results = dl.playtest(start, bots="greedy", games=1, seed=1, max_turns=3, progress=False)
    assert results.match(0).state.turn > 1
    assert "no description" not in str(game.rulebook())


def test_a_blast_hits_the_block_around_the_bomb_as_a_bomb_would(book):
    after = book.blast.start().play("bomb d2")
    lost = {str(p.square) for p in book.blast.start().pieces()} - {
        str(p.square) for p in after.pieces()
    }
    assert lost == {"c1", "c2", "d2", "e2"}
    assert "frozen" in after.why_not("d1")
    assert after.variable("score", "Black") == 6


def test_the_odds_count_a_blast(book):
    # Ranks 1 to 3 reach White's pawns, and the king's square is rolled again.
    assert dl.odds(book.blast).events["White loses a piece"] == Fraction(23, 62)
    assert dl.odds(book.blast.replace(radius=2)).events["White loses a piece"] == Fraction(31, 62)
    assert dl.odds(book.blast.replace(radius=0)).events["White loses a piece"] == Fraction(7, 31)


def test_three_tokens_buy_three_aimed_bombs(book):
    state = book.aimed.start()
    for aim, reply in (("a8", "a6"), ("b8", "b6"), ("c8", "c6")):
        state = played(state, "bomb e4", f"aim {aim}", "bomb e4", reply)
        assert state[aim] is None
    assert (state.variable("tokens", "White"), state.variable("tokens", "Black")) == (0, 3)
    assert not any(move.startswith("aim") for move in moves(state.play("bomb e4")))


def test_an_aimed_bomb_must_answer_a_check(book):
    state = book.aimed.position("4k3/p7/8/8/8/8/5PPP/r5K1 w - - 0 1").play("bomb e4")
    assert moves(state) == {"aim a1"}


def test_a_crater_blocks_its_square_for_three_turns(book):
    state = book.craters.start().play("bomb e3")
    assert "e3 is blocked" in state.why_not("e2", "e4")
    for left, move in ((3, "a3"), (2, "a6"), (1, "b3")):
        assert ("e3", "crater", left) in marks(state)
        state = played(state, move, "bomb h5")
    assert {square for square, *_ in marks(state)} == {"h5"}
    assert "e4" in moves(played(state, "b6", "bomb h5"))


def test_a_crater_stops_a_check(book):
    state = book.craters.position("4k3/8/8/8/8/8/5PPP/r5K1 w - - 0 1")
    assert dl.odds(state).chance(lambda after: after.outcome is None) == Fraction(9, 62)


def test_a_saving_throw_works_against_bombs_and_captures(book):
    assert dl.odds(book.saving).events["White loses a piece"] == Fraction(7, 31) * Fraction(5, 6)
    assert dl.odds(book.saving.replace(needed=4)).events["White's piece is saved"] == Fraction(
        7, 62
    )
    throw = played(book.saving.position("4k3/p7/8/3r4/4P3/8/8/4K3 w - - 0 1"), "bomb h4", "exd5")
    assert set(throw.chances().values()) == {Fraction(1, 6)}
    saved, taken = throw.play("save 6"), throw.play("save 5")
    assert (saved["d5"].kind, saved["e4"].kind, saved.player) == ("rook", "pawn", "Black")
    assert (taken["d5"].kind, taken["e4"]) == ("pawn", None)


def test_only_the_player_who_is_behind_picks_one_of_two_rolls(book):
    first = played(book.underdog.start(), "bomb a7", "e4", "bomb d1")
    assert first.actor == dl.CHANCE
    both = first.play("bomb h1")
    assert (both.actor, moves(both)) == ("Black", {"pick d1", "pick h1"})
    assert marks(both) == {("d1", "bomb", None), ("h1", "bomb", None)}
    after = both.play("pick h1")
    assert (after["h1"], after.actor, marks(after)) == (None, "Black", set())
    assert played(first, "bomb e1", "pick e1").actor == dl.CHANCE


def test_the_underdogs_pick_also_follows_a_choice_to_roll(book):
    game = book.underdog.replace(optional_roll=True)
    state = played(game.start(), "roll", "bomb a7", "e4", "roll", "bomb a1", "bomb a1")
    assert moves(state) == {"pick a1"}


def test_a_mine_stands_still_and_destroys_its_captor(book):
    state = book.mined.position("4c5/10/10/10/3ms5/3SM5/10/10/10/S3C5 s")
    assert state.why_not("e5") is not None
    assert kind_seen(state, "South", "d6") is None
    after = state.play("d5-d6")
    assert (after["d5"], after["d6"]) == (None, None)
    assert len(dl.set_up(book.mined, seed=1).pieces(kind="mine")) == 2


def test_a_scout_shows_a_piece_to_its_owner_only(book):
    state = book.scouting.position("3sc5/10/10/10/10/10/10/10/10/3SCD4 s").play("scout e10")
    assert [kind_seen(state, viewer, "e10") for viewer in ("South", None)] == ["commander", None]
    assert kind_seen(state.play("e10-e9"), "South", "e9") == "commander"
    assert not any(move.startswith("scout") for move in moves(state))


def test_only_a_commander_wins_on_the_far_rank(book):
    state = book.breakout.position("10/CS8/10/10/10/10/10/10/9c/10 s")
    assert str(state.play("a9-a10").outcome) == "South wins: breakout"
    assert played(state, "b9-b10", "j2-j1").outcome.winner == "North"


def test_the_attacker_wins_combat_21_times_in_36(book):
    state = book.combat.position("4c5/10/10/10/3s6/3S6/10/10/10/4C5 s").play("d5-d6")
    odds = dl.odds(state)
    assert odds.chance(lambda after: after["d6"].owner == "South") == Fraction(21, 36)
    assert odds.chance(lambda after: after["d5"] is None) == 1


def test_no_step_enters_a_lake(book):
    state = book.lakes.position("3sc5/10/10/10/10/10/2PS6/10/10/4C5 s")
    stops = {str(s) for action in state.actions() for s in (*action.via, action.target)}
    assert {"b5", "e5"} <= stops
    assert not {"c5", "d5"} & stops
    assert ("c5", "lake", None) in marks(state)
    assert ("a5", "lake", None) in marks(book.lakes.replace(lakes="a5").start())


def test_in_chess_only_pieces_beside_a_bishop_move_twice(book):
    twice = {str(a.origin) for a in book.commissars.start().actions() if a.via}
    assert twice == {"b1", "c2", "f2", "g1"}
    state = book.commissars.position("4k3/8/8/8/8/8/8/RB2K3 w - - 0 1")
    assert not any(action.target == "e8" for action in state.actions())


def test_two_six_sided_dice_cover_the_small_board(book):
    odds = dl.odds(book.small)
    assert set(odds.squares.values()) == {Fraction(1, 34)}
    assert odds.events["Black loses a piece"] == Fraction(10, 34)


def test_tic_tac_toe_has_its_5478_positions(book):
    layer, count = {book.noughts.start()}, 0
    while layer:
        count += len(layer)
        layer = {state.play(action) for state in layer for action in state.actions()}
    assert count == 5478


@pytest.mark.slow
def test_breakthrough_has_its_published_perft(book):
    assert dl.perft(book.breakthrough.start(), 4) == 256_036


def test_a_game_with_no_board_can_be_solved(book):
    solution = dl.solve(book.race.replace(goal=1))
    assert (solution.value, str(solution.best[0])) == (1, "walk")
    assert solution.values[solution.state.action("sprint")] == Fraction(4, 6)


def seen_by_south(state, actions):
    """All that South meets along a line of play, up to any action that is not legal."""
    for action in actions:
        if action not in map(str, state.actions()):
            return
        log = []
        state = state.advance(action, log)
        taken = [(event.piece.kind, event.square) for event in log if event.name == "remove"]
        yield (state.view("South"), taken, moves(state) if state.actor == "South" else None), state


@pytest.mark.slow
@pytest.mark.parametrize("name", ["mined", "scouting", "breakout", "combat", "lakes"])
def test_beliefs_under_a_recipe_agree_with_replaying_every_world(book, name):
    game = getattr(book, name)
    ranks = "10/10/{}6/SSSD6/10/10/10/10/10/9C s"
    if name == "breakout":  # A piece that reaches the far rank and does not win is no commander.
        ranks = "10/10/10/10/10/9C/10/SSSD6/{}6/10 s"
    deals = sorted({"".join(deal) for deal in permutations("scpm" if name == "mined" else "scpd")})
    worlds = [game.position(ranks.format(deal)) for deal in deals]
    informative = 0
    for seed in range(6):
        random, line = Random(seed), []
        match = dl.Match(random.choice(worlds), seed)
        while len(line) < 10 and match.outcome is None:
            options = [a for a in match.state.actions() if a.name != "strike" or seed % 3 == 0]
            line.append(str(random.choice(options)))
            match.play(line[-1])
        truth = [seen for seen, _ in seen_by_south(match.root.state, line)]
        replays = [list(seen_by_south(world, line)) for world in worlds]
        for step, node in enumerate(match.line()[1:]):
            if node.outcome is not None:
                break
            kept = [
                r[step][1] for r in replays if [s for s, _ in r[: step + 1]] == truth[: step + 1]
            ]
            match.goto(node)
            beliefs = dl.beliefs(match, "South")
            for piece in match.state.pieces("North"):
                for kind, ways in Counter(str(s[piece.square].kind) for s in kept).items():
                    assert beliefs.chance(str(piece.square), kind) == Fraction(ways, len(kept))
            informative += len(kept) < len(worlds)
    assert informative > 5


def test_reversi_has_its_published_perft_and_ends_when_neither_can_place(book):
    assert [dl.perft(book.reversi.start(), depth) for depth in (1, 2, 3, 4)] == [4, 12, 56, 244]
    wiped_out = book.reversi.position("8/8/8/8/8/8/8/Dd6 b").play("place c1")
    assert wiped_out.outcome.scores == {"Black": 3, "White": 0}


def test_a_diver_keeps_pearls_only_by_surfacing_before_a_shark(book):
    deep = played(book.pearls.replace(goal=20).start(), "dive", "pearls 12", "dive", "pearls 8")
    assert deep.play("surface").outcome.winner == "Ann"
    bitten = played(deep, "dive", "pearls 7")
    assert (bitten.player, bitten.variable("net"), bitten.variable("kept", "Ann")) == ("Bob", 0, 0)


def test_a_horse_takes_an_arrow_bumps_a_rival_and_sticks_in_the_mud(book):
    state = played(book.derby.start(), "die 3", "run start-3", "die 3", "run start-3")
    assert state.variable("horses", ("11", "Blue")) == 1
    assert state.variable("horses", ("start", "Red")) == 2
    state = played(state, "die 6", "run start-6", "die 1", "run start-1", "die 2", "run start-2")
    assert state.player == "Red"
    close = book.derby.position("r horses=Red@home,Red@23,Blue@home,Blue@1,Yellow@2:2")
    assert played(close, "die 6", "run 23-home").outcome.winner == "Red"


def test_a_forest_gives_cover_from_arrows(book):
    state = book.skirmish.position("K@d1,A@c2,r@b3,r@c4,k@b5 w")
    shots = {a.target.terrain: dl.odds(state, a) for a in state.actions() if a.name == "shoot"}
    chances = {terrain: odds.events["Black loses a piece"] for terrain, odds in shots.items()}
    assert chances == {"forest": Fraction(1, 6), "": Fraction(1, 2)}


def test_envoys_score_for_towns_and_whole_regions(book):
    towns = ["Ash", "Tor", "Tor", "Elm", "Bay", "Mill"]
    state = played(book.envoys.replace(rounds=2).start(), *(f"send {town}" for town in towns))
    assert state.outcome.scores == {"Red": 4, "Blue": 1, "Yellow": 1}


def test_rangers_win_or_lose_together(book):
    game = book.wildfire.replace(limit=2, turns=2)
    saved = played(game.start(), "spark b3", "a1-b2", "spark a6", "f6-e5")
    assert saved.outcome.winners == ("Blue", "Yellow")
    burnt = played(game.start(), "spark c3", "a1-b2", "spark a6")
    assert (burnt.outcome.winner, burnt.outcome.winners) == ("Fire", ())


def test_the_bazaar_sells_what_a_hand_can_pay_for_and_a_camel_draws_two(book):
    rich = book.bazaar.position("Ann hand=Ann:Penny*2,Purse,Camel next=move")
    assert moves(rich) == {"play Camel", "buy Purse", "buy Camel", "buy Well", "pass"}
    drawn = played(rich, "play Camel", "draw Penny", "draw Tent")
    assert drawn.player == "Ann"
    assert moves(drawn) == {"buy Purse", "buy Camel", "buy Well", "buy Chest", "pass"}
    view = drawn.play("buy Well").view().to_dict()
    discards = next(p["cards"] for p in view["piles"] if p["name"] == "discards")
    assert Counter(discards) == {"Penny": 3, "Purse": 1, "Camel": 1, "Tent": 1, "Well": 1}
    assert [counter["value"] for counter in view["counters"]] == [1, 0]


def test_an_answer_counts_the_like_cards_and_only_the_thief_wins(book):
    match = dl.Match(book.whodunnit, seed=1)
    match.roll()
    piles = match.state.view("designer").to_dict()["piles"]
    (thief,), anns, bobs, *_ = (pile["cards"] for pile in piles)
    alike = sum(bool(set(card.split()) & set(anns[0].split())) for card in bobs)
    match.play(f"ask {anns[0]} Bob")
    assert match.node.events[-1].label == f"Bob holds {alike} like it"
    wrong = played(match.state, "accuse", anns[1])
    assert wrong.view().to_dict()["out"] == ["Bob"]
    assert played(wrong, "accuse", thief).outcome.winner == "Cy"


def test_a_bombed_player_draws_an_event_and_plays_it_on_a_square(book):
    bombed = book.eventful.start().play("bomb a2")
    assert [str(chance) for chance in bombed.chances().values()] == ["3/8", "3/8", "1/4"]
    recruit = bombed.play("draw Recruit")
    assert {move for move in moves(recruit) if "Recruit" in move} == {"play Recruit a2"}
    assert recruit.play("play Recruit a2")["a2"].kind == "pawn"
    assert played(bombed, "draw Medal", "play Medal e2")["e2"].kind == "knight"
    assert played(bombed, "draw Airstrike", "play Airstrike b8")["b8"] is None


def test_the_highest_bidder_pays_the_second_price_and_a_tie_buys_nothing(book):
    state = played(book.auction.start(), "painting 5", "bid 4", "bid 2", "bid 1")
    assert (state.variable("coins", "Ann"), state.variable("art", "Ann")) == (4, 5)
    state = played(state, "painting 6", "bid 4", "bid 4", "bid 0")
    assert [state.variable("art", player) for player in state.game.players] == [5, 0, 0]
