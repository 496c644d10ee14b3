"""Write docs/api.md: python scripts/api_reference.py

`api_names.md` lists what is promised. Each name in it gets its signature and the first sentence
of its docstring. They are read from the source, since a compiled build has lost some defaults.
"""

import ast
import copy
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
PACKAGE = CHECKOUT / "designlab"
NAMES = CHECKOUT / "scripts" / "api_names.md"
PAGE = CHECKOUT / "docs" / "api.md"
HEADER = "<!-- Written by scripts/api_reference.py -->\n"

Definition = tuple[Path, ast.AST]
# A command's argument, by its nargs.
SPELLINGS = {"?": "[{}]", "+": "{}...", "*": "{}..."}


@cache
def parsed(path: Path) -> ast.Module:
    return ast.parse(path.read_text(encoding="utf-8"))


def module_file(stem: Path) -> Path | None:
    files = [stem / "__init__.pyi", stem / "__init__.py", stem.with_suffix(".py")]
    return next(filter(Path.exists, files), None)


def find(path: Path, name: str) -> Definition | None:
    """What a name means in a module, through its imports. None if it is not the package's."""
    for node in reversed(parsed(path).body):  # the last of some overloads is the real one
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name == name:
            return path, node
        if isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            if ast.unparse(target) == name:
                return path, node.value
        if isinstance(node, ast.ImportFrom):
            stem = (path.parent if node.level else CHECKOUT) / (node.module or "").replace(".", "/")
            for alias in node.names:
                if (alias.asname or alias.name) == name and (source := module_file(stem)):
                    found = find(source, alias.name) if source != path else None
                    inner = module_file(stem / alias.name)
                    return (inner, parsed(inner)) if inner and not found else found
    return None


def public(dotted: str) -> Definition:
    *modules, name = dotted.removeprefix("dl.").split(".")
    path = module_file(PACKAGE.joinpath(*modules))
    if not (found := path and find(path, name)):
        raise SystemExit(f"{NAMES.name} lists {dotted}, which the package does not export.")
    return found


@cache
def classes() -> list[tuple[str, Path]]:
    texts = {path: path.read_text(encoding="utf-8") for path in PACKAGE.rglob("*.py")}
    return [(name, path) for path in texts for name in re.findall(r"\nclass (\w+)", texts[path])]


def class_named(name: str) -> Definition:
    paths = [path for other, path in classes() if other == name]
    if len(paths) != 1 or not (found := find(paths[0], name)):
        raise SystemExit(f"{NAMES.name} needs one class called {name}, and there are {len(paths)}.")
    return found


def lineage(path: Path, node: ast.AST) -> Iterator[tuple[Path, ast.ClassDef]]:
    if isinstance(node, ast.ClassDef):
        yield path, node
        for base in node.bases:
            if found := find(path, ast.unparse(base).partition("[")[0]):
                yield from lineage(*found)


def method(owner: Definition, *names: str) -> tuple[Path, ast.FunctionDef] | None:
    for path, ancestor in lineage(*owner):
        for node in reversed(ancestor.body):
            if isinstance(node, ast.FunctionDef) and node.name in names:
                return None if re.search("property|setter", decorators(node)) else (path, node)
    return None


def decorators(node: ast.FunctionDef | ast.ClassDef) -> str:
    return " ".join(map(ast.unparse, node.decorator_list))


def literal(path: Path, default: ast.expr) -> ast.expr:
    """A default as a plain value, or else `...`."""
    node: ast.AST = default
    while isinstance(node, ast.Name) and (found := find(path, node.id)):
        path, node = found
    try:
        value = ast.literal_eval(node)
    except ValueError:
        return ast.Constant(...)
    is_plain = value is None or value == () or isinstance(value, str | int | float)
    return ast.Constant(value if is_plain else ...)


def signature(path: Path, function: ast.FunctionDef, bound: bool, hide: str = "") -> str:
    arguments = copy.deepcopy(function.args)
    for node in ast.walk(arguments):
        if isinstance(node, ast.arg):
            node.annotation = None
    arguments.defaults = [literal(path, default) for default in arguments.defaults]
    arguments.kw_defaults = [one and literal(path, one) for one in arguments.kw_defaults]
    if bound and "staticmethod" not in decorators(function):
        del (arguments.posonlyargs or arguments.args)[0]
    words = ast.unparse(arguments).replace("'", '"').split(", ")
    return f"({', '.join(word for word in words if word.split('=')[0] not in hide.split())})"


def constructor(path: Path, node: ast.ClassDef, hide: str) -> str:
    if found := method((path, node), "__init__", "__new__"):
        return signature(*found, bound=True, hide=hide)
    placed, keywords = [], []
    for _, one in reversed([*lineage(path, node)]):
        if "dataclass" in decorators(one) or "NamedTuple" in map(ast.unparse, one.bases):
            fields = [ast.unparse(field) for field in one.body if isinstance(field, ast.AnnAssign)]
            split = [*fields, "_: KW_ONLY"].index("_: KW_ONLY")
            placed += fields[:split]
            keywords += fields[split + 1 :]
    text = ", ".join([*placed, "*", *keywords] if keywords else placed)
    (made,) = ast.parse(f"def made({text}): pass").body
    assert isinstance(made, ast.FunctionDef)
    return signature(path, made, bound=False, hide=hide)


def name_entry(line: re.Match[str]) -> str:
    path, node = public(line["name"])
    if not isinstance(node, ast.FunctionDef | ast.ClassDef | ast.Module):
        raise SystemExit(f"{line['name']} is a constant, so write its whole line in {NAMES.name}.")
    arguments = ""
    if line["call"] and isinstance(node, ast.ClassDef):
        arguments = constructor(path, node, line["hide"] or "")
    elif isinstance(node, ast.FunctionDef):
        arguments = signature(path, node, bound=False, hide=line["hide"] or "")
    paragraph = " ".join((ast.get_docstring(node) or "").partition("\n\n")[0].split())
    if not (sentence := re.match(r"(`.*?`|[^`])+?[.?](?= |$)", paragraph)):
        raise SystemExit(f"The docstring of {line['name']} must open with a sentence.")
    return f"- `{line['name']}{arguments}`: {sentence[0]}"


def members_entry(line: re.Match[str]) -> str:
    owner = class_named(line["class"] or line["label"])
    methods = {name: method(owner, name) for name in line["members"].split()}
    members = [name + (signature(*it, bound=True) if it else "") for name, it in methods.items()]
    listed = ", ".join(f"`{member}`" for member in members)
    return f"{line['indent']}- **{line['label']}**{line['note'] or ''}: {listed}"


def command_entry(line: re.Match[str]) -> str:
    """A command of the command line, from the calls that declare it."""
    words, summary, parser = [f"designlab {line[1]}"], "", ""
    calls = [node for node in ast.walk(parsed(PACKAGE / "cli.py")) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: call.lineno):
        name = ast.unparse(call.func).rpartition(".")[2]
        first = getattr(call.args[0], "value", "") if call.args else ""
        given = {word.arg: getattr(word.value, "value", "") for word in call.keywords}
        if name == "add_parser" and (parser := first) == line[1]:
            summary = given["help"][0].upper() + given["help"][1:]
        elif name == "add_argument" and parser == line[1]:
            value = given.get("metavar", first.lstrip("-").upper())
            if first.startswith("-"):
                words.append(f"[{first}]" if "action" in given else f"[{first}={value}]")
            else:
                words.append(SPELLINGS.get(given.get("nargs", ""), "{}"))
                words[-1] = words[-1].format(value)
    return f"- `{' '.join(words)}`: {summary}."


def page() -> str:
    text = re.sub(r"(?s)<!--.*?-->\n+", "", NAMES.read_text(encoding="utf-8"))
    name = r"- (?P<name>(dl|course)\.[\w.]+)(?P<call>\(\))?( without (?P<hide>.*))?"
    members = r"(?P<indent> *)- \*\*(?P<label>.+?)\*\*(?P<note> \(.*\))?( = (?P<class>\w+))?"
    text = re.sub(rf"(?m)^{name}$", name_entry, text)
    text = re.sub(rf"(?m)^{members}: (?P<members>[\w ]+)$", members_entry, text)
    return HEADER + re.sub(r"(?m)^- designlab ([\w-]+)$", command_entry, text)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
