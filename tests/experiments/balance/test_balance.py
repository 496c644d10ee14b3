import json
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest

import designlab as dl
from designlab.experiments.balance import default_bots
from designlab.experiments.balance.candidate import FRESH
from designlab.experiments.balance.option_space import OptionSpace
from designlab.experiments.balance.report import Ruling
from designlab.experiments.balance.search import Balancer
from designlab.experiments.run.playtest import SET_UPS

QUIET = {"seed": 1, "workers": 1, "progress": False}
PLAYED = QUIET | {"solve": False}
QUICK = "designlab.experiments.balance.default_bots.QuickTrained"
WIDE = {"score": (0.35, 0.65)}


def games_in(found):
    return sum(map(len, found.results.values()))


def rows_in(found):
    return {key: each.rows for key, each in found.results.items()}


class Gamble(dl.Rule):
    """White picks a die to roll under. The careless pick is 20 points worse."""

    edge = dl.Option(90)
    die = dl.Roll("die", "d10")

    def offer(self, pos, actions):
        return ["careful", "careless"]

    def resolve(self, pos, action):
        under = self.edge - 20 * (action.name == "careless")
        pos.end("White" if 10 * pos.roll(self.die) <= under else "Black", "rolled")


GAMBLE = dl.Game("Gamble", rules=[Gamble()])


@pytest.mark.slow
def test_an_even_risk_battle_is_solved_and_no_game_is_played():
    found = dl.balance(dl.games.risk_battle(defenders=3), attackers=range(1, 5), **QUIET)
    assert found.settings == {"attackers": 3}
    assert found.game == dl.games.risk_battle(3, 3)
    # Osborne (2003) gives 0.470 for three against three.
    assert found.figures["fairness"] == pytest.approx(0.5 - 0.470, abs=5e-4)
    assert found.confirmed
    assert games_in(found) == 0
    assert "exactly" in found.sentence


@pytest.mark.slow
def test_solving_is_for_best_play_and_so_not_for_bots_that_were_named():
    edges = {"edge": [50, 60, 90]}
    assert dl.balance(GAMBLE, {"score": 0.5}, **edges, **QUIET).settings == {"edge": 50}
    found = dl.balance(GAMBLE, {"score": (0.43, 0.57)}, "random", **edges, **QUIET)
    assert found.settings == {"edge": 60}
    assert "random bots" in found.sentence
    assert found.cautions


@pytest.mark.slow
def test_a_solved_goal_spares_games_but_leaves_no_gap_in_the_charts():
    goals = {"score": 0.5, "turns": (0.5, 2)}
    found = dl.balance(GAMBLE, goals, dl.bots.SelfTaught(6), 8, edge=[90, 50, 60], **QUIET)
    assert found.runners_up == [{"edge": 60}, {"edge": 90}]
    assert found.figures["score"] == pytest.approx(0.5)
    assert all(len(found[f"edge={edge}"]) == 8 for edge in (50, 60, 90))


def test_the_solved_length_is_the_one_that_a_playtest_counts(duel):
    goals = {"turns": (2.5, 3.5)}
    solved = dl.balance(duel, goals, turns=[2, 3], **QUIET)
    assert solved.figures["turns"] == pytest.approx(3)
    assert dl.balance(duel, goals, turns=[2, 3], **PLAYED).figures["turns"].value == 3


@pytest.mark.slow
def test_among_equals_the_smallest_change_wins(duel):
    ranges = {"white": [20, 50, 80], "bonus": [-30, 0, 10], "paint": ["blue", "red"]}
    found = dl.balance(duel, {"score": 0.5}, **ranges, **QUIET)
    # That is half of its range. bonus=-30 is three quarters of its own.
    assert found.settings == {"white": 50, "bonus": 0, "paint": "red"}
    assert found.figures["score"] == pytest.approx(0.5)
    played = dl.balance(duel, WIDE, white=[40, 50, 55, 80], paint=["blue", "red"], **PLAYED)
    assert played.settings == {"white": 55, "paint": "red"}
    assert played.confirmed


def test_hopeless_settings_get_few_games_and_all_share_their_dice(duel):
    found = dl.balance(duel, WIDE, white=[0, 50, 60, 100], **PLAYED)
    assert len(found["white=0"]) == len(found["white=100"]) == 32 < len(found["white=60"])
    whole = dl.playtest(duel.replace(white=60), "random", len(found["white=60"]), **QUIET)
    assert found["white=60"].rows == whole.rows
    searched = {row.seed for key in found if FRESH not in key for row in found[key].rows}
    fresh = found[f"white={found.settings['white']} ({FRESH})"]
    assert searched.isdisjoint(row.seed for row in fresh.rows)
    assert found.figures["score"] == fresh.score()


def test_too_few_games_confirm_nothing(duel):
    found = dl.balance(duel, {"score": 0.5}, games=64, white=[10, 50], **PLAYED)
    assert found.settings == {"white": 50}
    assert not found.confirmed
    assert "games=" in found.sentence


def test_a_goal_that_nothing_meets_says_so(duel):
    for keywords in (QUIET, PLAYED):
        found = dl.balance(duel, {"score": 0.5}, white=[5, 90, 100], games=200, **keywords)
        assert (found.settings, found.confirmed) == ({"white": 90}, False)
        assert found.sentence.startswith("No setting")
        assert "47% to 53%" in found.sentence


def test_games_that_stall_do_not_pass_for_fair(duel):
    game = duel.with_rules(dl.rules.TurnLimit(2))
    found = dl.balance(game, WIDE, turns=[1, 5], games=100, **PLAYED)
    assert found["turns=5"].score().value == 0.5
    assert not found.confirmed


@pytest.mark.parametrize(
    "goals",
    [
        {"flourish": (0.15, 0.6)},
        {"Length": range(2, 5)},
        {lambda state: state.turn > 2: (0.9, None)},
        {"late": (0.9, 1), "Black wins": (0.05, 0.4), "duel": (0.9, 1)},
        {"completion": (0.9, 1), "first-player advantage": (0.1, 0.5), "turns": (2, None)},
    ],
)
def test_a_goal_is_anything_that_a_playtest_measures(duel, goals):
    late = {"late": lambda state: state.turn > 2}
    found = dl.balance(duel, goals, turns=[1, 3], measures=late, games=128, **PLAYED)
    assert (found.settings, found.confirmed) == ({"turns": 3}, True)


@pytest.mark.slow
def test_a_design_metric_is_a_goal():
    goals = {"branching": (1.5, 3), "variety": (1.2, None)}
    found = dl.balance(GAMBLE, goals, "random", 8, edge=[50], **PLAYED)
    design = dl.metrics(GAMBLE.replace(edge=50), "random", 8, **QUIET)
    first = found.summary().query("stage == 'search'").set_index("goal")["value"]
    assert dict(first) == {name: design[name].value for name in goals}


def test_an_event_that_never_happens_is_not_confirmed(duel):
    found = dl.balance(duel, {"miracle": (0, 1)}, turns=[1, 2], games=32, **QUIET)
    assert not found.confirmed
    assert "no game gave a figure for 'miracle'" in found.sentence


def test_an_ending_that_is_named_after_a_kind_is_a_goal():
    def adjacent(quiet_limit):
        game = dl.games.hidden_command(quiet_limit=quiet_limit)
        return game.position("c9/S9/10/10/10/10/10/10/10/C9 s")

    with pytest.raises(dl.DesignLabError, match="Did you mean 'commander captured'"):
        dl.balance(adjacent, {"commander capturd": 0.5}, quiet_limit=[8, 9], **QUIET)
    goals = {"commander captured": (0.5, None)}
    found = dl.balance(adjacent, goals, "greedy", 8, quiet_limit=[8, 9], **QUIET)
    assert found.figures["commander captured"].value == 1


class Lottery(dl.Rule):
    """A card is drawn, and whoever it names wins."""

    deck = dl.Pile({"Ann": 4, "Bob": 2, "Cy": 2}, seen_by="nobody")
    drawn = dl.Pile()

    def setup(self, pos):
        pos.deal(self.deck, self.drawn)

    def offer(self, pos, actions):
        yield "look"

    def resolve(self, pos, action):
        pos.end(self.drawn[pos][0].name, "named")


def test_fairness_among_three_by_a_cards_copies():
    game = dl.Game("Lottery", players=["Ann", "Bob", "Cy"], rules=[Lottery()])
    found = dl.balance(game, {"fairness": 0.12}, ann_copies=[0, 2, 8], **PLAYED)
    assert (found.settings, found.confirmed) == ({"ann_copies": 2}, True)


@pytest.mark.parametrize(
    ("goals", "ranges", "message"),
    [
        ({"scroe": 0.5}, {"white": [1, 2]}, "Did you mean 'score'"),
        ({"florish": 1}, {"white": [1, 2]}, "Did you mean 'flourish'"),
        ({"fun": 1}, {"white": [1, 2]}, "no goal 'fun'"),
        ({"score": 50}, {"white": [1, 2]}, "write 0.5"),
        ({"score": "even"}, {"white": [1, 2]}, "takes a number"),
        ({"score": float("nan")}, {"white": [1, 2]}, "takes a number"),
        ({"turns": (25, 15)}, {"white": [1, 2]}, "empty range"),
        ({"turns": range(5, 5)}, {"white": [1, 2]}, "empty range"),
        ({"fairness": 0.7}, {"white": [1, 2]}, "takes True"),
        ({}, {"white": [1, 2]}, "goals takes a dict"),
        (WIDE, {"white": range(7, 2)}, "no values"),
        (WIDE, {"whit": [1, 2]}, "white"),
        (WIDE, {"white": [1, 2.5]}, "whole number"),
        (WIDE, {}, "Its options are white"),
        (WIDE, {"white": range(10**12)}, "10,000 combinations"),
        (WIDE, {"white": [1, 2], "workers": 0}, "workers"),
    ],
)
def test_bad_input_is_refused_before_any_game(duel, goals, ranges, message):
    with pytest.raises(dl.DesignLabError, match=message):
        SET_UPS[dl.balance](duel, goals, **ranges)


@pytest.mark.slow
def test_a_stop_at_any_moment_confirms_nothing_and_changes_no_game(duel):
    arguments = {"white": [0, 50, 60], "games": 128} | PLAYED
    experiment, rng = SET_UPS[dl.balance](duel, WIDE, **arguments), random.Random(1)
    stages, stops = experiment.run, 0
    while not stages.is_over:
        assert stages.done < stages.total
        assert not experiment.report().confirmed
        assert "Not finished" in experiment.report()._repr_html_()
        slices, stops = stages.slices(), stops + 1
        for _ in zip(range(rng.randrange(1, 8)), slices, strict=False):
            pass
        slices.close()
    whole = dl.balance(duel, WIDE, **arguments)
    assert stops > 3
    assert rows_in(experiment.report()) == rows_in(whole)
    assert stages.done == stages.total == games_in(whole)


def test_a_fault_in_a_later_round_names_its_own_game(duel):
    seed = dl.playtest(duel, "random", 41, **QUIET).rows[40].seed
    failing = {"bad": lambda match: 1 / (match.seed != seed)}
    with pytest.raises(dl.RuleError, match=f"game 40 .seed {seed}"):
        dl.balance(duel, {"score": 0.5}, white=[50, 51], measures=failing, **PLAYED)


@pytest.mark.slow
def test_it_saves_and_opens_and_shows_in_a_panel(duel, tmp_path):
    goals = WIDE | {"turns": (1.5, None)}
    panel = dl.ResultsPanel(dl.balance, duel, goals, white=[0, 50], turns=[1, 2], **PLAYED)
    found = panel.wait()
    titles = [figure.title for figure in panel._sheet.figures]
    assert {f"{g} against {o}" for g in ("Score", "Turns") for o in ("white", "turns")} < {*titles}
    panel._pick("white=0, turns=2")
    assert panel.match.state.outcome.winner == "Black"
    path = dl.save(panel, tmp_path / "balance.json")
    again = dl.load(path, game=duel)
    assert (again.game, again.confirmed, repr(again)) == (found.game, True, repr(found))
    assert again.summary().equals(found.summary())
    path.write_text(json.dumps(json.loads(path.read_text()) | {"pick": 99}))
    with pytest.raises(dl.BadFile, match="damaged"):
        dl.load(path, game=duel)


def test_the_change_is_counted_from_the_game_as_it_stands(duel):
    space = OptionSpace(duel, {"white": [100, 60, 80], "bonus": [Fraction(1), 3]})
    assert space.settings(space.origin) == {"white": 80, "bonus": 1}
    assert space.change((0, 1)) == 1.5


def test_a_sweep_names_its_fairest_setting(duel):
    found = dl.sweep(duel, "random", 40, white=[0, 50, 100], **QUIET)
    assert found.fairest == {"white": 50}
    assert "The fairest is “white=50”" in found.sentence
    assert "The fairest is" in found._repr_html_()


@pytest.mark.slow
def test_workers_and_executors_give_the_same_answer():
    def found(**where):
        game, goals = dl.games.risk_battle(), {"score": (0.6, 0.9)}
        return dl.balance(game, goals, games=32, attackers=[1, 4], seed=1, solve=False, **where)

    alone = found(workers=1)
    with ThreadPoolExecutor(2) as threads:
        for other in (found(workers=2), found(executor=threads)):
            assert (rows_in(other), other.sentence) == (rows_in(alone), alone.sentence)


@pytest.mark.slow
def test_a_large_space_is_searched_without_trying_most_of_it(duel, monkeypatch):
    monkeypatch.setattr("designlab.experiments.balance.search._MOST_TRIED", 24)
    ranges = {"white": range(40, 100, 2), "bonus": range(-30, 30, 2)}
    found = dl.balance(duel, {"score": (0.1, 0.3)}, games=64, **ranges, **PLAYED)
    # About a tenth of the settings is that low.
    assert sum(found.settings.values()) <= 36
    assert len(found.results) < 50


@pytest.mark.slow
def test_a_goal_in_reach_is_confirmed_and_one_just_out_of_reach_is_not(duel):
    goals, keywords = {"score": (0.4, 0.6)}, PLAYED | {"games": 512}
    for seed in range(2):
        near = dl.balance(duel, goals, white=[39, 61, 80], **keywords | {"seed": seed})
        met = dl.balance(duel, goals, white=[35, 50, 65], **keywords | {"seed": seed})
        assert not near.confirmed
        assert (met.settings, met.confirmed) == ({"white": 50}, True)


@pytest.mark.slow
def test_the_race_plays_under_half_the_games_of_a_sweep_as_deep(duel):
    found = dl.balance(duel, {"score": 0.5}, games=512, white=range(2, 100, 6), **PLAYED)
    searched = [len(each) for key, each in found.results.items() if FRESH not in key]
    assert abs(found.settings["white"] - 50) <= 2
    assert sum(searched) < len(searched) * max(searched) / 2


@pytest.mark.slow
def test_trained_bots_screen_briefly_and_confirm_with_fresh_trainings():
    bots = dl.bots.SelfTaught(120, trainings=2)
    found = dl.balance(GAMBLE, {"score": (0.05, 0.7)}, bots, 256, edge=[30, 90, 100], **PLAYED)
    assert found.settings == {"edge": 30}
    stages = ("edge=30", "edge=30 (fully trained)", "edge=30 (fresh seed)")
    brief, full, fresh = (found[key].bots[0].regimens() for key in stages)
    assert [len(each) for each in (brief, full, fresh)] == [1, 1, 2]
    assert brief[0].positions < full[0].positions == 120
    assert set(fresh).isdisjoint(full)


@pytest.mark.slow
@pytest.mark.parametrize("standing", [50, 100])
def test_brief_trainings_that_mislead_do_not_hide_the_game_as_it_stands(monkeypatch, standing):
    """They are careless, as the first bots were in a skirmish that was fair all along."""

    def after_training(bot, number, taught):
        return dl.bots.choice.as_bot(lambda view, rng: "careless" if bot.is_brief else "careful")

    class Costly(Gamble):
        def resolve(self, pos, action):
            under = self.edge - 50 * (action.name == "careless")
            pos.end("White" if 10 * pos.roll(self.die) <= under else "Black", "rolled")

    monkeypatch.setattr(f"{QUICK}.after_training", after_training)
    game = dl.Game("Gamble", rules=[Costly(edge=standing)])
    edges = [standing, 90, 95, 105, 110]
    found = dl.balance(game, {"score": 0.5}, dl.bots.SelfTaught(6), 64, edge=edges, **PLAYED)
    assert not found.confirmed
    if standing == 50:
        assert found.settings == {"edge": 50}
    else:
        assert "The bots disagree" in found.sentence


@pytest.mark.slow
@pytest.mark.parametrize(
    ("lapse", "told"), [("training", "runs from 0.0% to"), ("depth", "further")]
)
def test_bots_that_disagree_confirm_nothing(monkeypatch, lapse, told):
    """Either odd trainings lose every game, or the bots that look further do."""

    class Resignable(Gamble):
        def resolve(self, pos, action):
            if action.name == "careless":
                return pos.end("Black", "gave up")
            return super().resolve(pos, action)

    def after_training(bot, number, taught):
        is_off = bot.is_deep if lapse == "depth" else number % 2
        return dl.bots.choice.as_bot(lambda view, rng: "careless" if is_off else "careful")

    monkeypatch.setattr(f"{QUICK}.after_training", after_training)
    game = dl.Game("Gamble", rules=[Resignable()])
    found = dl.balance(game, {"score": (0.2, 0.8)}, dl.bots.SelfTaught(60), edge=[50], **PLAYED)
    assert not found.confirmed
    assert "The bots disagree" in found.sentence
    assert told in found.sentence


def test_an_exact_near_miss_is_not_rounded_onto_the_goal():
    # One die beats another 15 times in 36.
    duel = dl.games.risk_battle(1, 1)
    found = dl.balance(duel, {"score": (0.417, 0.5)}, seed=1, attackers=[1])
    assert "exactly 41.6667% where the goal is 41.7% to 50%" in found.sentence


@pytest.mark.slow
def test_trainings_that_differ_a_little_are_joined_by_more(monkeypatch):
    """Odd trainings win 50% and even ones 70%. Four cannot place that within 45% to 75%."""

    def after_training(bot, number, taught):
        return dl.bots.choice.as_bot(lambda view, rng: "careless" if number % 2 else "careful")

    monkeypatch.setattr(f"{QUICK}.after_training", after_training)
    found = dl.balance(GAMBLE, {"score": (0.45, 0.75)}, dl.bots.SelfTaught(6), edge=[70], **PLAYED)
    fresh = found[f"edge=70 ({FRESH})"]
    games = Counter(row.training for row in fresh.rows)
    assert found.confirmed
    assert len(games) == len(set(fresh.bots[0].regimens())) > 4
    assert len(set(games.values())) == 1
    assert fresh.match(len(fresh) - 1).state.outcome.winner == fresh.rows[-1].winner


@pytest.mark.slow
@pytest.mark.parametrize(("is_poor", "positions"), [(False, 1000), (True, 6000)])
def test_trainings_are_brief_only_if_a_whole_one_gains_nothing(monkeypatch, is_poor, positions):
    def after_training(bot, number, taught):
        careless = is_poor and bot.is_brief
        return dl.bots.choice.as_bot(lambda view, rng: "careless" if careless else "careful")

    monkeypatch.setattr(f"{QUICK}.after_training", after_training)
    monkeypatch.setattr(default_bots, "usual_positions", lambda game: 6000)
    monkeypatch.setattr(default_bots, "_MATCH_GAMES", 300)
    found = dl.balance(GAMBLE, WIDE, games=8, edge=[50], **PLAYED)
    assert found[f"edge=50 ({FRESH})"].bots[0].positions == positions


def test_if_nothing_is_confirmed_the_nearest_is_picked_whatever_its_doubt(duel, monkeypatch):
    confirming = Balancer._confirming

    def doubting(self, point, number):
        yield from confirming(self, point, number)
        is_nearest = self._space.settings(point) == {"white": 50}
        return Ruling.DISPUTED if is_nearest else Ruling.UNSURE

    monkeypatch.setattr(Balancer, "_confirming", doubting)
    found = dl.balance(duel, {"score": (0.3, 0.55)}, white=[50, 56], games=256, **PLAYED)
    assert sum(FRESH in key for key in found.results) == 2
    assert (found.settings, found.confirmed) == ({"white": 50}, False)


def test_it_never_says_that_it_cannot_tell_of_an_interval_that_misses_the_goal(duel):
    said = Counter()
    for seed in range(30):
        found = dl.balance(duel, {"score": 0.5}, white=[60], games=200, **PLAYED | {"seed": seed})
        said["cannot tell" in found.sentence, found.figures["score"].low > 0.53] += 1
    assert said.keys() == {(True, False), (False, True)}
