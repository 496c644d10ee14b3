"""Lesson 7: feedback loops and catching up."""

from typing import Any

from designlab.core.engine.rule import Rule
from designlab.core.game.game import Game
from designlab.course import Custom, Lesson, Prediction, Word
from designlab.course.questions import Blank
from designlab.experiments.run.playtest import playtest
from designlab.games import risk_battle
from designlab.rules import DiceBattle

_LOOPS = ["positive", "negative", "neither"]


def _after_a_round(game: Game, pick: int) -> tuple[int, int]:
    state = game.start()
    state = state.play(state.actions()[pick])
    state = state.play(state.actions()[0])
    return state.variable("armies", "Attacker"), state.variable("armies", "Defender")


def _rallies(rule: Any) -> str | None:
    rule = rule() if isinstance(rule, type) and issubclass(rule, Rule) else rule
    if not isinstance(rule, Rule):
        return "Give the rule itself, as in Rally()."
    battles = [(risk_battle(6, size), pick) for size in range(3, 14) for pick in (0, -1)]
    rounds = [(_after_a_round(b, i), _after_a_round(b.with_rules(rule), i)) for b, i in battles]
    if all(plain == ruled for plain, ruled in rounds):
        raise Blank("The rule changes nothing yet.")
    for (attackers, defenders), ruled in rounds:
        wanted = attackers + (defenders - attackers >= 5), defenders
        if ruled != wanted:
            return (
                f"A round left {attackers} against {defenders}. Your rule made that {ruled[0]} "
                f"against {ruled[1]}, not {wanted[0]} against {wanted[1]}."
            )
    return None


def _hopeful_and_brisk(game: Any) -> str | None:
    if not isinstance(game, Game) or game.players != ("Attacker", "Defender"):
        return "Give a battle with your rules, as in battle.with_rules(Zombies())."
    battle = game.ruleset.rule_of(DiceBattle)
    if not isinstance(battle, DiceBattle) or (battle.attackers, battle.defenders) != (8, 12):
        return "Keep the battle at 8 attackers against 12 defenders."
    results = playtest(game, "random", 500, seed=7, max_turns=100, workers=1, progress=False)
    wins, length = results.wins["Attacker"], results.length
    if 1 / 3 <= wins.value < 1 / 2 and length.value <= 22:
        return None
    return f"The attacker wins {wins}, and a battle takes {length} turns (500 games, seed 7)."


LESSON = Lesson(
    "Feedback loops and catching up",
    {
        "horde": Prediction(
            "lower",
            choices=["higher", "the same", "lower"],
            why="The rule names neither side, but it pays whoever is ahead, and the defender "
            "starts ahead. Look at the survivors too: whoever wins now wins by far more.",
        ),
        "cost": Prediction(
            "much longer",
            choices=["shorter", "about the same", "much longer"],
            why="The attacker has more hope and the finishes are closer, but each zombie now "
            "undoes some of the leader's work. Positive feedback ends games, and negative "
            "feedback prolongs them.",
        ),
        "rent": Word(
            "positive",
            _LOOPS,
            hint="Does being ahead make it easier or harder to get further ahead?",
            why="Money buys property, and property brings money.",
        ),
        "bombs": Word(
            "negative",
            _LOOPS,
            hint="Which side is the next bomb likelier to hit?",
            why="The side with more pieces is the larger target, so bombs wear a lead down.",
        ),
        "rally": Custom(
            _rallies,
            hint='“At least” is `>=`. The number of attackers is `armies[pos, "Attacker"]`.',
            why="It is negative feedback for one side only, and only when things are going badly.",
        ),
        "battle": Custom(
            _hopeful_and_brisk,
            hint="Try fewer zombies, or a rule that helps the attacker without prolonging a rout.",
            why="The numbers are met. Now play it: does the defender feel cheated?",
        ),
    },
)
