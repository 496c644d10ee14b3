"""Python that rebuilds a game, a match or a scenario."""

from __future__ import annotations

import dataclasses
import sys
from fractions import Fraction
from itertools import product
from typing import TYPE_CHECKING, Any

from designlab.analysis.scenarios.questions import UNSTATED
from designlab.board.gameboard import Gameboard
from designlab.board.moves.movement import Moves
from designlab.core.engine.rule import Rule
from designlab.core.errors import DesignLabError, listed, quoted
from designlab.core.game import rule_identity
from designlab.core.play.match import Match
from designlab.core.play.nodes import MOST_REROLLS, roll_from
from designlab.core.players.outcome import arguments_of

if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from designlab.analysis.scenarios.scenario import Scenario
    from designlab.core.game.game import Game
    from designlab.core.play.nodes import Node
    from designlab.core.play.state import State

_WIDEST_LINE = 88
_NAMESPACES = {"dl": "", "dl.games": ".games", "dl.rules": ".rules", "dl.bots": ".bots"}


class Program:
    """Lines of code, with the imports that they need. The designer's own classes go by name."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self._imports: set[str] = set()
        self._own: list[str] = []
        self._games: list[tuple[Game, str]] = []

    def text(self) -> str:
        head = [*sorted(self._imports), "import designlab as dl", ""]
        if self._own:
            head.append(f"# First run the code that defines {listed(dict.fromkeys(self._own))}.")
        return "\n".join([*head, *self.lines]) + "\n"

    def game(self, game: Game) -> str:
        """The name of a variable that holds the game."""
        for known, name in self._games:
            if known == game and repr(known) == repr(game):
                return name
        name = f"game_{len(self._games) + 1}" if self._games else "game"
        self._games.append((game, name))
        self.lines.append(f"{name} = {self._game_call(game)}")
        return name

    def position(self, state: State) -> str:
        game = self.game(state.game)
        text = state.text()
        return game if text == state.game.start().text() else f"{game}.position({self.value(text)})"

    def match(self, match: Match, name: str) -> None:
        """Every node in the order in which it was made, then the line shown and the cursor."""
        start = self.position(match.root.state)
        self.lines.append(f"{name} = dl.Match({start}, seed={match.root.seed})")
        game, text = match.game, match.root.state.text()
        shadow = Match(game if "(" not in start else game.position(text), match.root.seed)
        line, turn = "", None
        while len(shadow.nodes) < len(match.nodes):
            node = match.nodes[len(shadow.nodes)]
            call = _next_call(shadow, match.nodes, name, self)
            if line and node.turn_played == turn and len(line) + len(call) < _WIDEST_LINE:
                line += f"; {call}"
            else:
                self.lines += [line] if line else []
                line, turn = call, node.turn_played
        self.lines += [line] if line else []
        self.lines += [f"{name}.tags = {self.value(match.tags)}"] if match.tags else []
        for stars, words, by in match.ratings:
            self.lines.append(self.call(f"{name}.rate", [stars, words], {"by": by} if by else {}))
        if match.clock is not None or any(node.times for node in match.nodes):
            times = self.value([node.times for node in match.nodes])
            self.lines.append(f"for node, times in zip({name}.nodes, {times}):")
            self.lines.append("    node.times = times")
        for node, remark in product(match.nodes, ("starting_comment", "comment", "nags")):
            if held := getattr(node, remark):
                self.lines.append(f"{name}.nodes[{node.number}].{remark} = {self.value(held)}")
        for node in match.nodes:
            if node.next_seed is not None:
                self.lines.append(f"{name}.nodes[{node.number}].next_seed = {node.next_seed}")
        for node in (match.line()[-1], match.node):
            if shadow.node.number != node.number:
                shadow.goto(shadow.nodes[node.number])
                self.lines.append(f"{name}.goto({name}.nodes[{node.number}])")

    def rerun(self, match: Match, name: str, source: Match, source_name: str) -> None:
        """A match as a rerun of one already written, report and all, where that gives the same."""
        again = source.rerun(game=match.game)
        alike = len(again.nodes) == len(match.nodes) and again.report == match.report
        alike = alike and (again.root.state, again.ratings) == (match.root.state, match.ratings)
        if (
            not alike
            or not all(map(_is_like, again.nodes, match.nodes))
            or _remarks(again) != _remarks(match)
        ):
            self.match(match, name)
            return
        game = self.game(match.game)
        self.lines.append(f"{name} = {source_name}.rerun(game={game})")
        if again.node.number != match.node.number:
            self.lines.append(f"{name}.goto({name}.nodes[{match.node.number}])")

    def scenario(self, scenario: Scenario) -> str:
        """An expression, for a scenario whose questions are asked by name alone."""
        given = [self.value(scenario.name), self.position(scenario.position)]
        given += [self.value(list(scenario.script))] if scenario.script else []
        calls = [f"dl.Scenario({', '.join(given)})"]
        for question in scenario._questions:
            expect = question.expect
            expect = str(expect) if isinstance(expect, Fraction) else expect
            stated = {} if expect is UNSTATED else {"expect": expect}
            calls.append(self.call(".ask", [question.name], stated))
        return "\n    ".join(calls)

    def call(self, callee: str, given: Sequence[object], named: Mapping[str, object]) -> str:
        parts = [*map(self.value, given), *(f"{k}={self.value(v)}" for k, v in named.items())]
        return f"{callee}({', '.join(parts)})"

    def value(self, value: Any) -> str:
        if isinstance(value, str):
            written = repr(str(value))
            is_plain = written[0] == "'" and '"' not in value and "'" not in value
            return f'"{written[1:-1]}"' if is_plain else written
        if type(value) in (list, tuple):
            items = ", ".join(map(self.value, value))
            return f"[{items}]" if type(value) is list else f"({items}{',' * (len(value) == 1)})"
        if type(value) is dict:
            pairs = (f"{self.value(key)}: {self.value(item)}" for key, item in value.items())
            return f"{{{', '.join(pairs)}}}"
        if hasattr(value, "__qualname__"):
            return self._name(value)
        if type(value).__module__ == "builtins":
            return repr(value)
        if isinstance(value, Rule):
            name = self._name(type(value))
            defaults = rule_identity.parameters(type(value))
            given = rule_identity.arguments(value).items()
            return self.call(name, [], {k: v for k, v in given if repr(v) != repr(defaults[k])})
        if isinstance(value, Gameboard):
            return self.call(self._name(type(value)), [], value.arguments())
        if dataclasses.is_dataclass(value) and not isinstance(value, Moves):
            held = {f.name: (getattr(value, f.name), f.default) for f in dataclasses.fields(value)}
            unusual = {k: v for k, (v, usual) in held.items() if v != usual}
            return self.call(self._name(type(value)), [], unusual)
        # Anything else has to show itself as the call that makes it.
        callee, bracket, rest = repr(value).partition("(")
        if callee == type(value).__name__:
            return self._name(type(value)) + bracket + rest
        if callee in dir(sys.modules["designlab"]):
            return f"dl.{value!r}"
        raise DesignLabError(f"{quoted(value)} cannot be written as Python. Give it a __repr__.")

    def _name(self, thing: Any) -> str:
        """How code reaches a class or a function."""
        name: str = thing.__name__
        for prefix, package in _NAMESPACES.items():
            if getattr(sys.modules[f"designlab{package}"], name, None) is thing:
                return f"{prefix}.{name}"
        module = thing.__module__
        if module != "__main__" and getattr(sys.modules.get(module), name, None) is thing:
            self._imports.add(f"from {module} import {name}")
        elif name.isidentifier():
            self._own.append(name)
        else:
            raise DesignLabError("A lambda cannot be copied as Python. Define it with def.")
        return name

    def _game_call(self, game: Game) -> str:
        origin = game._origin
        if origin is None:
            parts = {name: part for name, part in game._parts().items() if part and name != "name"}
            if game.notation == game.board.notation():
                del parts["notation"]
            if not game.board.squares:
                del parts["board"]
            numbers = parts.pop("_card_settings", None)
            listed_parts = "".join(f"\n    {k}={self.value(v)}," for k, v in parts.items())
            varied = self.call(".replace", [], numbers) if numbers else ""
            return f"dl.Game(\n    {self.value(game.name)},{listed_parts}\n){varied}"
        settings = origin.settings.items()
        changed = {k: v for k, v in settings if repr(v) != repr(origin.options[k].default)}
        code = self.call(self._name(origin.factory), [], changed)
        for method, given, named in game._edits:
            code += self.call(".without" if "without" in method else f".{method}", given, named)
        if tuned := game._tuned():
            code += self.call(".replace", [], tuned)
        return code


def _next_call(shadow: Match, nodes: Sequence[Node], name: str, program: Program) -> str:
    """Make the shadow's next nodes by the plainest call that gives the same ones, and write it."""
    node = nodes[len(shadow.nodes)]
    assert node.parent is not None
    parent = shadow.nodes[node.parent.number]
    if parent is not shadow.node:
        shadow.goto(parent)
        return f"{name}.goto({name}.nodes[{parent.number}])"
    if node.action is None:
        return _ending_call(shadow, node, name, program)
    ahead = nodes[node.number : node.number + MOST_REROLLS]
    dice = {} if node.seed == parent.seed else {"seed": node.seed}
    # After the choice to roll comes the throw itself.
    throws = ahead[:1] if node.is_roll else [n for n in ahead[1:2] if n.parent is node]
    results = [n.action.key for n in throws if n.action and n.forced]
    if node.is_roll or node.action.key == "roll":
        for forced in ([], results):
            made = roll_from(parent, node.seed, forced)
            if len(made) <= len(ahead) and all(map(_is_like, made, ahead)) and _are_new(made):
                shadow.extend(made)
                return program.call(f"{name}.roll", forced, dice)
    plain = parent.after(node.action.key, parent.seed, forced=True)
    is_repeat = plain in parent.children and plain.seed == node.seed
    if _is_like(plain, node) and not is_repeat:
        shadow.extend([plain])
        return program.call(f"{name}.play", [node.notation], {})
    how: dict[str, Any] = {"forced": node.forced, "joined": node.joined}
    how |= {"again": True} if is_repeat else {}
    shadow.extend([parent.after(node.action.key, node.seed, **how)])
    after = program.call(f"{name}.node.after", [node.action.key, node.seed], how)
    return f"{name}.extend([{after}])"


def _ending_call(shadow: Match, node: Node, name: str, program: Program) -> str:
    assert node.ending is not None
    shadow.extend([shadow.node.ended(node.ending)])
    losers = [p for p in node.state.position().playing if p not in node.ending.winners]
    if node.ending.reason == "resignation" and losers and not node.ending.drawn:
        return program.call(f"{name}.resign", [str(losers[0])], {})
    ending = program.call("dl.Outcome", *arguments_of(node.ending))
    return f"{name}.extend([{name}.node.ended({ending})])"


def _remarks(match: Match) -> list[object]:
    return [(n.starting_comment, n.comment, n.nags, n.times) for n in match.nodes]


def _are_new(made: Sequence[Node]) -> bool:
    return all(node.number == 0 for node in made)


def _is_like(made: Node, node: Node) -> bool:
    traits = ("action", "seed", "forced", "joined", "depth")
    return all(getattr(made, trait) == getattr(node, trait) for trait in traits)
