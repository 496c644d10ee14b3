"""A built-in rule is written as a designer would write it, or its file says why it is not."""

import ast
import inspect
import re
from pathlib import Path

import pytest

import designlab as dl
from designlab.core.engine import actions, equipment, position, store, variables

ROOT = Path(__file__).resolve().parents[2]
RULES = ROOT / "designlab" / "rules"
# These run for every candidate action, every move tried, or every piece that is looked at.
HOT = {
    "actions/aura.py",
    "actions/movement.py",
    "actions/placement.py",
    "actions/remote_strike.py",
    "chess/castling.py",
    "chess/en_passant.py",
    "chess/king_safety.py",
    "chess/material.py",
    "endings/escape.py",
    "endings/quiet_turns.py",
    "secrets/hidden_kinds.py",
    "secrets/secret_set_up.py",
}
# These have one such hook, or need something that the public API does not offer.
NEEDS = {
    "chance/bomb.py": {"index", "mover"},
    "chess/null_moves.py": {"legality", "sealed"},
    "endings/last_of_kind.py": {"laid_out", "out", "outcome", "ruleset"},
    "endings/repetition.py": {"remember", "times_seen"},
}
# Types for annotations, promises, and the two ways to look a kind up in `prepare`.
IMPORTABLE = {*dl.__all__, "Event", "Piece", "Place", "Step", "Promise", "has_kind", "kind_of"}
IMPORTABLE |= {"need_duel"}


def private_attributes():
    """What the engine's objects have beyond what docs/api.md lists for them."""
    page = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    rows = re.findall(r"- \*\*(?:Position|Piece|Square|Action|\w*Var)\*\*.*?: (.*)", page)
    public = set(re.findall(r"`(\w+)", " ".join(rows)))
    modules = [store, position, equipment, variables, actions]
    wanted = {"Store", "Occupancy", "Position", "Piece", "Place", "Variable", "Action"}
    names = set()
    for module in modules:
        path = ROOT.joinpath(*module.__name__.split(".")).with_suffix(".py")
        for node in ast.parse(path.read_text(encoding="utf-8")).body:
            if isinstance(node, ast.ClassDef) and node.name in wanted:
                names |= {m.name for m in node.body if isinstance(m, ast.FunctionDef)}
                names |= {a.attr for a in ast.walk(node) if is_attribute(a) and is_on_self(a)}
    # The check goes by name alone, so it must let a dict's `get` and a board's `noun` through.
    return names - public - {*dir(dict), "noun"}


def is_attribute(node):
    return isinstance(node, ast.Attribute)


def is_on_self(attribute):
    return isinstance(attribute.value, ast.Name) and attribute.value.id == "self"


def private_uses(source):
    nodes = list(ast.walk(ast.parse(source)))
    used = {node.attr for node in nodes if is_attribute(node) and not is_on_self(node)}
    imported = {
        alias.name
        for node in nodes
        if isinstance(node, ast.ImportFrom) and node.module.startswith("designlab.core.engine")
        for alias in node.names
    }
    return (used & private_attributes()) | (imported - IMPORTABLE)


def rule_files():
    modules = {getattr(dl.rules, name).__module__ for name in dl.rules.__all__}
    inside = [module for module in modules if module.startswith("designlab.rules.")]
    return sorted("/".join(module.split(".")[2:]) + ".py" for module in inside)


@pytest.mark.parametrize("name", rule_files())
def test_a_rule_uses_the_private_side_only_as_listed_and_says_so(name):
    source = (RULES / name).read_text(encoding="utf-8")
    used = private_uses(source)
    if name not in HOT:
        assert used == NEEDS.get(name, set())
    assert ("low-level" in ast.get_docstring(ast.parse(source))) == bool(used)


def test_the_lists_name_only_files_of_rules():
    assert HOT | NEEDS.keys() <= set(rule_files())


def test_the_check_sees_each_way_in():
    source = """
        from designlab.core.engine.bits import bit_of
        self.frozen.put(pos, piece.square.index, game.equipment.code(piece.seat, piece.sort))
        self.frozen[pos, piece] = pos["e4"].owner == pos.player
    """
    found = private_uses(inspect.cleandoc(source))
    assert found == {"bit_of", "put", "index", "equipment", "code", "seat", "sort"}
