"""The public names of a checkout, with their parameters: `python -m tests.released.listing`.

That writes the newest listing, with whatever the earlier ones lack. A name is private if it starts
with an underscore, or if its module or one of its packages has an empty `__all__`.
"""

import ast
import inspect
from enum import EnumType
from pathlib import Path
from pkgutil import resolve_name

LISTINGS = sorted(Path(__file__).with_name("listings").glob("names-*.txt"))
ROOT = Path(__file__).parents[2]
_FUNCTION = ast.FunctionDef | ast.AsyncFunctionDef


def read(listings):
    return [line for path in listings for line in path.read_text().splitlines()]


def name_of(line):
    return line.partition("(")[0]


def public_names(root=ROOT):
    """Such as "bot.tasks:Tasks.later(self, seconds, job)". A parameter with a default ends in =."""
    for path in sorted(path for top in ("bot", "cogs") for path in (root / top).rglob("*.py")):
        packages = [folder / "__init__.py" for folder in path.parents if root in folder.parents]
        if path.stem == "__main__" or any(_exports(each) == [] for each in (path, *packages)):
            continue
        module = ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__")
        for name in dict.fromkeys([*_defined(_parsed(path).body), *(_exports(path) or ())]):
            if not any(part.startswith("_") for part in name.split(".")):
                yield f"{module}:{name}{_parameters_text(module, name)}"


def parameters(thing):
    """As they are written in a listing, or None for what is not called."""
    is_ours = getattr(thing, "__module__", "").startswith(("bot.", "cogs."))
    if not is_ours or not (inspect.isroutine(thing) or inspect.isclass(thing)):
        return None
    if isinstance(thing, EnumType):
        return None
    try:
        declared = inspect.signature(thing).parameters.values()
    except ValueError:
        return None
    marks = {"VAR_POSITIONAL": "*{}=", "VAR_KEYWORD": "**{}=", "KEYWORD_ONLY": "{}:"}
    return [
        marks.get(each.kind.name, "{}").format(each.name) + "=" * (each.default is not each.empty)
        for each in declared
    ]


def instance_attributes(cls):
    ours = [base for base in cls.__mro__ if base.__module__.startswith(("bot.", "cogs."))]
    trees = [ast.parse(inspect.getsource(base)).body for base in ours]
    return {name.partition(".")[2] for tree in trees for name in _defined(tree)}


def _parameters_text(module, name):
    try:
        listed = parameters(resolve_name(f"{module}:{name}"))
    except AttributeError:
        return ""
    return "" if listed is None else f"({', '.join(listed)})"


def _parsed(path):
    return ast.parse(path.read_text(encoding="utf-8"))


def _exports(path):
    for node in _parsed(path).body:
        if "__all__" in _assigned(node):
            return ast.literal_eval(node.value)
    return None


def _assigned(node):
    targets = getattr(node, "targets", [node.target] if isinstance(node, ast.AnnAssign) else [])
    return [name.id for each in targets for name in ast.walk(each) if isinstance(name, ast.Name)]


def _defined(body):
    for node in body:
        yield from _assigned(node)
        if isinstance(node, _FUNCTION | ast.ClassDef):
            yield node.name
        if isinstance(node, ast.ClassDef):
            stored = (
                each.attr
                for each in ast.walk(node)
                if isinstance(each, ast.Attribute)
                and isinstance(each.ctx, ast.Store)
                and getattr(each.value, "id", None) == "self"
            )
            yield from (f"{node.name}.{member}" for member in (*_defined(node.body), *stored))


if __name__ == "__main__":
    known = set(map(name_of, read(LISTINGS[:-1])))
    added = [line for line in public_names() if name_of(line) not in known]
    LISTINGS[-1].write_text("".join(f"{line}\n" for line in added))
