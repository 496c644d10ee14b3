"""A seeded game of each catalogue game, in full, so that a change of rule shows as a diff.

After a change that is meant, write them again: python tests/games/test_playthroughs.py
"""

import random
from pathlib import Path

import pytest

import designlab as dl

FOLDER = Path(__file__).parent / "playthroughs"
MOST_STEPS = 120
GAMES = {name: getattr(dl.games, name) for name in dl.games.__all__} | {
    "bomb_drop-options": lambda: dl.games.bomb_drop(
        optional_roll=True, queen_hit_points=2, queen_freeze="owner", dice="2d6-centred"
    ),
    "outbreak": lambda: dl.games.outbreak(zombies=1, outbreak=2, goal=10, rounds=2),
    "pig": lambda: dl.games.pig(30, players=3),
    "risk_battle": lambda: dl.games.risk_battle(9, 7),
}


def seen(state, viewer):
    view = state.view(viewer).to_dict()
    hidden = [piece["square"] for piece in view["pieces"] if piece["kind"] is None]
    marks = [f"{mark['square']} {mark['mark']} {mark['value']}" for mark in view["marks"]]
    return f"  {viewer} cannot tell: {' '.join(hidden)}; marks: {', '.join(marks)}"


def offered(state):
    if state.actor != dl.CHANCE:
        actions = state.actions()
        more = f" and {len(actions) - 12} more" if len(actions) > 12 else ""
        return f"  {state.actor}: {', '.join(map(str, actions[:12]))}{more}"
    return f"  odds: {'; '.join(f'{name} {p}' for name, p in dl.odds(state).events.items())}"


def playthrough(game):
    match, rng = dl.Match(game, seed=2), random.Random(2)
    has_secrets = match.state.position().setting_up and match.state.actor != dl.CHANCE
    if has_secrets:
        dl.set_up(match, seed=2)
    lines = []
    for step in range(MOST_STEPS):
        state = match.state
        if match.outcome:
            break
        lines += [state.text(), offered(state)]
        if has_secrets and step % 20 == 0:
            lines += [seen(state, viewer) for viewer in (*game.players, "spectator")]
        if state.actor == dl.CHANCE:
            match.roll()
        else:
            actions = state.actions()
            match.play(actions[int(rng.random() * len(actions))])
        events = [f"{e.name} {e.square or ''} {e.label}".strip() for e in match.node.events]
        lines.append(f"  > {match.node.notation}: {'; '.join(events)}")
    lines += [match.state.text(), str(match.outcome or "Unfinished")]
    return "".join(f"{line.rstrip()}\n" for line in lines)


@pytest.mark.parametrize("name", GAMES)
def test_a_game_plays_as_its_playthrough_records(name):
    recorded = (FOLDER / f"{name}.txt").read_text(encoding="utf-8")
    played, lines = playthrough(GAMES[name]()).splitlines(), recorded.splitlines()
    # Older recordings open with the rulebook as it was then worded.
    assert played == lines[lines.index(played[0]) :]


if __name__ == "__main__":
    for name, make in GAMES.items():
        (FOLDER / f"{name}.txt").write_text(playthrough(make()), encoding="utf-8", newline="\n")
