"""The published page's HTML. Its script is in widgets/src/published/."""

from __future__ import annotations

from base64 import b64encode
from hashlib import sha256

from designlab.core.errors import DesignLabError
from designlab.core.game.game import Game
from designlab.core.play.match import Match
from designlab.display.html import render, web_page
from designlab.display.markup import escape
from designlab.display.page import Picture
from designlab.display.picture_files import picture_of
from designlab.sharing.publishing.page_files import PageFiles
from designlab.ui.base.widget import static_file
from designlab.ui.widgets.replay import DARK_THEME

# Python and the Table are started from the page's own files. Nothing can be fetched.
_ALLOWED = "blob: 'wasm-unsafe-eval'; worker-src blob:"
_STYLE = """
@media (max-width: 640px) { body { padding: 4px; } }
#starting { display: grid; justify-items: center; gap: 12px; padding: 12px; text-align: center; }
#starting * { margin: 0; }
#starting p { max-width: 40em; }
#starting img { max-height: 55vh; }
#starting progress { width: min(320px, 80%); accent-color: #2467c4; }
#table .dl-table { --dl-height: clamp(560px, min(100vh - 72px, 77cqw), 960px); }
#problem:empty { display: none; }
footer { margin: 10px 6px; font-size: 13px; opacity: 0.75; }
footer summary { padding: 4px 0; cursor: pointer; }
footer pre { white-space: pre-wrap; overflow-wrap: anywhere; }
"""


def page_html(game: Game, gathered: bytes, files: PageFiles) -> str:
    """The picture comes first, so that it shows while the rest arrives."""
    script = static_file("published.js")
    digest = b64encode(sha256(script.encode()).digest()).decode()
    worker = b64encode(static_file("worker.js").encode()).decode()
    body = f"""
<section id="starting">
<h1>{escape(game.name)}</h1>
<p>{escape(game.summary)}</p>
<progress aria-labelledby="stage"></progress>
<p id="stage" role="status">Loading…</p>
<noscript>This page needs JavaScript. Save it, and open it in a browser.</noscript>
{_picture(game)}
</section>
<p id="problem" role="alert"></p>
<div id="table" data-edition="{sha256(gathered).hexdigest()[:16]}"></div>
<footer><details><summary>About this page</summary>
<p>Made with designlab. It runs on your device and sends nothing anywhere. Your latest game is kept
in this browser. The engine is {"compiled" if files.is_compiled else "plain Python"}.</p>
<pre>{escape(files.licences)}</pre>
</details></footer>
<script id="worker" type="text/plain">{worker}</script>
<script id="archive" type="text/plain">{b64encode(files.archive).decode()}</script>
<script type="module">{script}</script>"""
    return web_page(
        game.name, body, style=DARK_THEME + _STYLE, scripts=f"'sha256-{digest}' {_ALLOWED}"
    )


def _picture(game: Game) -> str:
    try:
        svg = picture_of(Match(game, 0), None, heat_map=False)
    except DesignLabError:  # a game of dice alone has none
        return ""
    return render(Picture(svg, f"The start of {game.name}"))
