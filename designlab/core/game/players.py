"""Checks of a game's players, teams and neutral side, and the colour of each."""

import re
from collections.abc import Iterable, Mapping

from designlab.core.errors import DesignLabError, hint, quoted
from designlab.core.play.state import CHANCE
from designlab.core.players.sides import Sides, Teams
from designlab.core.players.turn_order import MOST_PLAYERS
from designlab.core.secrets.view import DESIGNER, SPECTATOR

COLOURS = {
    "white": "#fffdf7", "black": "#3f424b", "red": "#c93f32", "blue": "#2f6fc0",
    "yellow": "#f0c330", "green": "#2f8f52", "purple": "#8451b8", "orange": "#ec8a2b",
    "pink": "#ee94bd", "teal": "#1b9aa0", "brown": "#8a5a36", "grey": "#969ba3",
    "gray": "#969ba3", "gold": "#d4a017", "silver": "#c4c8ce", "cyan": "#4cc8e0",
    "magenta": "#c93aa0", "violet": "#9a6fdb", "navy": "#24407a", "lime": "#9ccc3c",
    "olive": "#7c8534", "maroon": "#7d2633",
}  # fmt: skip
DEFAULT_COLOURS = list(dict.fromkeys(COLOURS.values()))
_SHADES = {"light": "white", "dark": "black"}


def checked_sides(players: object, teams: object, neutral: object) -> Sides:
    names = _checked_players(players)
    if neutral is not None:
        if not isinstance(neutral, str) or not neutral.strip():
            raise DesignLabError(
                f"neutral takes one name, such as 'Zombies', not {quoted(neutral)}."
            )
        _check_name("The neutral side", neutral, names)
    neutrals = () if neutral is None else (str(neutral),)
    return Sides(names, _checked_teams(teams, names, neutrals), "".join(neutrals))


def _listed(given: object) -> tuple[object, ...]:
    return tuple(given) if isinstance(given, Iterable) and not isinstance(given, str) else ()


def _checked_players(players: object) -> tuple[str, ...]:
    given = _listed(players)
    if not 1 <= len(given) <= MOST_PLAYERS or not all(isinstance(n, str) and n for n in given):
        raise DesignLabError(
            f"players takes a list of 1 to {MOST_PLAYERS} names, such as ['White', 'Black'], "
            f"not {quoted(players)}."
        )
    names = tuple(str(name) for name in given)
    for seat, name in enumerate(names):
        _check_name("A player", name, names[:seat])
    return names


def _check_name(who: str, name: str, taken: tuple[str, ...]) -> None:
    if name in (*taken, CHANCE, SPECTATOR, DESIGNER) or "=" in name:
        raise DesignLabError(f"{who} cannot be called {name!r}. Choose another name.")


def _checked_teams(teams: object, players: tuple[str, ...], neutrals: tuple[str, ...]) -> Teams:
    if teams is None:
        return ()
    if not isinstance(teams, Mapping) or not all(
        isinstance(name, str) and name.strip() and _listed(teams[name]) for name in teams
    ):
        raise DesignLabError(
            "teams takes each team's name with a list of its players, such as "
            f"{{'Allies': ['Ann', 'Cy'], 'Rebels': ['Bob', 'Di']}}, not {quoted(teams)}."
        )
    team_of: dict[str, str] = {}
    for team, members in teams.items():
        _check_name("A team", team, players + neutrals)
        for member in members:
            if not isinstance(member, str) or str(member) not in players:
                raise DesignLabError(
                    f"The team {team!r} has {quoted(member)}, who is not a player. "
                    f"{hint(member, players)}"
                )
            if team_of.setdefault(str(member), team) != team:
                raise DesignLabError(
                    f"{member} is in both {team_of[member]!r} and {team!r}. Choose one team."
                )
    in_order = dict.fromkeys(team_of[p] for p in players if p in team_of)
    return tuple((str(t), tuple(p for p in players if team_of.get(p) == t)) for t in in_order)


def checked_colours(given: object, sides: Sides) -> dict[str, str]:
    """The designer's own choices, as "#rrggbb". A team's colour goes to its players."""
    if given is None:
        return {}
    if not isinstance(given, Mapping):
        raise DesignLabError(
            "colours takes a colour for each name, such as {'Ann': 'teal', 'Bob': '#d2691e'}, "
            f"not {quoted(given)}."
        )
    for name in given:
        sides.number(name)
    return {str(name): as_hex(name, colour) for name, colour in given.items()}


def as_hex(name: str, colour: object) -> str:
    word = colour.strip().lower() if isinstance(colour, str) else ""
    if re.fullmatch(r"#[0-9a-f]{3}", word):
        return "#" + "".join(digit * 2 for digit in word[1:])
    if word not in COLOURS and not re.fullmatch(r"#[0-9a-f]{6}", word):
        raise DesignLabError(
            f"{name} cannot have the colour {quoted(colour)}. {hint(colour, COLOURS)} "
            "Any other is written as '#d2691e'."
        )
    return COLOURS.get(word, word)


def colours_of(sides: Sides, chosen: Mapping[str, str]) -> dict[str, str]:
    """Each owner's colour: the designer's choice, or one in its name, or else one that is free."""
    owners = [*sides.players, *filter(None, [sides.neutral])]
    colours = {o: c for o in owners if (c := chosen.get(o) or chosen.get(sides.name_of(o)))}
    for owner in owners:
        words = (_SHADES.get(word, word) for word in re.findall(r"[a-z]+", owner.lower()))
        named = next((COLOURS[word] for word in words if word in COLOURS), None)
        if named is not None and named not in colours.values():
            colours.setdefault(owner, named)
    if sides.neutral and COLOURS["grey"] not in colours.values():
        colours.setdefault(sides.neutral, COLOURS["grey"])
    for owner in owners:
        colours.setdefault(owner, next(c for c in DEFAULT_COLOURS if c not in colours.values()))
    return {owner: colours[owner] for owner in owners}
