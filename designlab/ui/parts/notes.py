"""Who played, and what an annotator wrote at the cursor."""

from designlab.files.pgn.comments import glyphs_of
from designlab.ui.base.scene import Scene
from designlab.ui.base.widget import Json

_LONGEST_NAME = 60


def present(scene: Scene) -> Json | None:
    tags = scene.match.tags
    named = (player for player in scene.game.players if tags.get(player, "?") not in ("?", ""))
    names = {player: str(tags[player])[:_LONGEST_NAME] for player in named}
    step = scene.step_played() or [scene.match.root]
    said = (words for node in step for words in (node.starting_comment, node.comment))
    comment = " ".join(str(words) for words in said if words)
    glyphs = " ".join(filter(None, map(glyphs_of, step)))
    return (
        {"names": names, "comment": comment, "glyphs": glyphs}
        if names or comment or glyphs
        else None
    )
