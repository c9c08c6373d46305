"""Keeps programs working that were written against an earlier release.

`aliases` says where each moved name is now, and `adapters` gives classes their released arguments
and attributes. Both are applied as a module is imported, so no other module knows of them.
"""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

from bot.released.adapters import ADAPTERS
from bot.released.aliases import MOVED_MODULES, MOVED_NAMES

__all__: list[str] = []


def install() -> None:
    if not any(isinstance(finder, _Finder) for finder in sys.meta_path):
        sys.meta_path.insert(0, _Finder())


class _Finder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in MOVED_MODULES:
            return ModuleSpec(name, _Alias())
        if name not in MOVED_NAMES and name not in ADAPTERS:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec and spec.loader:
            spec.loader = _Adapting(spec.loader)
        return spec


class _Alias(Loader):
    def exec_module(self, module: ModuleType) -> None:
        # An import hands back whatever it finds here once the module has run.
        sys.modules[module.__name__] = import_module(MOVED_MODULES[module.__name__])


class _Adapting(Loader):
    def __init__(self, loader: Loader) -> None:
        self._loader = loader

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loader, name)

    def exec_module(self, module: ModuleType) -> None:
        self._loader.exec_module(module)
        moved = MOVED_NAMES.get(module.__name__, {})

        def find_moved(name: str) -> Any:
            if name == "__all__" and moved:  # What `import *` asks for.
                return [each for each in (*vars(module), *moved) if not each.startswith("_")]
            if name not in moved:
                raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
            return resolve_name(moved[name])

        vars(module)["__getattr__"] = find_moved
        if adapt := ADAPTERS.get(module.__name__):
            adapt(module)
