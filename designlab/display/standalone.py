"""A web page in one file, which is forbidden to fetch anything."""

from designlab.display.markup import escape

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_STYLE = """
:root { color-scheme: light dark; }
body { margin: 0 auto; max-width: 1280px; padding: 16px; font: 15px system-ui, sans-serif; }
tbody tr { border-top: 1px solid #8884; }
"""


def web_page(title: str, body: str, *, style: str = "", scripts: str = "") -> str:
    """`scripts` is the policy's list of the sources that may run. By default none may."""
    policy = f"{_POLICY}; script-src {scripts}" if scripts else _POLICY
    return (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>{_STYLE}{style}</style>\n</head>\n"
        f"<body>\n<main>{body}</main>\n</body>\n</html>\n"
    )
