"""A position with its heat map as a picture file, for slides and handouts."""

import re
from fractions import Fraction

from designlab.analysis.beliefs.beliefs import Beliefs
from designlab.analysis.odds.odds import Odds, odds
from designlab.core.errors import DesignLabError, quoted
from designlab.core.game.game import Game
from designlab.core.numpy_values import native
from designlab.core.play.match import Match
from designlab.core.secrets.view import DESIGNER, View, checked_viewer
from designlab.display.art.drawings import FONT, ems
from designlab.display.art.embedding import NAMESPACE
from designlab.display.board import COORDINATES, position_svg
from designlab.display.markup import escape
from designlab.display.page import pictures
from designlab.display.pages import display_of, play
from designlab.display.transcript import last_squares
from designlab.display.typst import typeset
from designlab.display.words import description, percent

# Named outright, since Typst knows no "system-ui". It carries the last one itself.
FONTS = ("Helvetica", "Arial", "Liberation Sans", "DejaVu Sans", "Libertinus Serif")
WIDTHS = range(16, 8001)
_CAPTION_HEIGHT = 20


def picture_of(thing: object, seat: str | None, heat_map: bool) -> str:
    """A Match, a View, Odds or Beliefs as SVG. Otherwise, the first picture on its page."""
    if isinstance(thing, Match):
        viewer = checked_viewer(thing.game, seat)
        coming = _coming(thing, viewer) if heat_map else None
        return _drawn(thing.state.view(viewer), last_squares(thing), coming)
    if isinstance(thing, Odds):
        _refuse_another_seat(thing.state.game, thing.seat or DESIGNER, seat)
        return _drawn(thing.state.view(thing.seat or seat), [], thing if heat_map else None)
    if isinstance(thing, View):
        _refuse_another_seat(thing.game, thing.viewer, seat)
        return _drawn(thing, [], None)
    if isinstance(thing, Beliefs):
        _refuse_another_seat(thing.game, thing.viewer, seat)
        return _believed(thing)
    picture = next(pictures(display_of(thing) or ""), None)
    if picture is None:
        raise DesignLabError(f"{quoted(thing)} has no picture. Give a State, a Match or its odds.")
    return picture.svg


def as_png(svg: str, width: int) -> bytes:
    width = native(width)
    if not isinstance(width, int) or width not in WIDTHS:
        raise DesignLabError(
            f"width takes {WIDTHS[0]} to {WIDTHS[-1]:,} pixels, not {quoted(width)}."
        )
    data = {"svg": with_named_fonts(svg), "width": width, "fonts": FONTS}
    return typeset("picture.typ", data, "png", ppi=72)


def with_named_fonts(svg: str) -> str:
    return re.sub(r'font-family="system-ui[^"]*"', f'font-family="{",".join(FONTS)}"', svg)


def _refuse_another_seat(game: Game, knower: str, seat: str | None) -> None:
    """What one viewer knows cannot be turned into what another does, and would tell secrets."""
    if seat is not None and checked_viewer(game, seat) != knower and game.ruleset.has_secrets():
        raise DesignLabError(
            f"This shows what {knower!r} knows, so it cannot be saved for {seat!r}. Save the match "
            f"with seat={seat!r}, or make this again for that seat."
        )


def _coming(match: Match, viewer: str) -> Odds | None:
    """The odds as the viewer would work them out, since the true ones could tell a secret."""
    if match.outcome is not None:
        return None
    return odds(match, seat=viewer) if match.game.ruleset.has_secrets() else odds(match)


def _drawn(view: View, last_move: list[str], coming: Odds | None) -> str:
    picture, heat = play.position_picture(view, last_move, coming), coming and coming.squares
    caption = ""
    usual = play.usual_key(coming) if coming else ""
    if coming is not None and heat and coming.basis != "exact":
        caption = f"Where the roll lands ({coming.basis})" + (usual and f". Each {usual}")
    elif usual:
        caption = f"Each {usual}"
    elif heat:
        caption = "Where the roll lands (exact, rounded)"
    return _captioned(picture.svg, caption, picture.description)


def _believed(beliefs: Beliefs) -> str:
    """Where the kind that matters most may be."""
    game, shown = beliefs.game, beliefs._state.view(beliefs.viewer).to_dict()
    chief = next((kind for kind in game.kinds if kind.royal), next(iter(game.kinds), None))
    if chief is not None and beliefs.pieces:
        heat = {square: Fraction(kinds[chief.name]) for square, kinds in beliefs.pieces.items()}
        caption = f"The chance of a {chief.name}"
    elif unseen := list(beliefs.whereabouts.items()):
        heat = {square: Fraction(chance) for square, chance in unseen[0][1].items()}
        caption = f"The chance of {unseen[0][0]}"
    else:
        raise DesignLabError("No piece's kind is hidden here, so these beliefs have no picture.")
    flip = game.players[1:2] == (beliefs.viewer,)
    svg = position_svg(game, shown, flip=flip, heat=heat)
    if len(spread := set(heat.values()) - {0}) == 1:
        caption += f" on each tinted square: {percent(spread.pop())}"
    return _captioned(svg, f"{caption}. {beliefs.note}", description(shown))


def _captioned(svg: str, caption: str, contents: str) -> str:
    size = re.search(r'width="(\d+)" height="(\d+)"', svg)
    assert size is not None
    width, height = int(size[1]), int(size[2])
    whole = height + _CAPTION_HEIGHT * bool(caption)
    words = (
        f'<text x="{width / 2}" y="{height + 13}" text-anchor="middle" font-family="{FONT}" '
        f'font-size="{min(12, width / ems(caption or " ") * 1.15):.1f}" fill="{COORDINATES}">'
        f"{escape(caption)}</text>"
    )
    return (
        f'<svg xmlns="{NAMESPACE}" viewBox="0 0 {width} {whole}" width="{width}" height="{whole}" '
        f'role="img"><title>{escape(contents)}</title>{svg}{words * bool(caption)}</svg>'
    )
