"""Imports old paths from the table, with a warning that names the new one."""

import sys
import warnings
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import find_spec
from types import FrameType, ModuleType
from typing import Any

from core.moved.lookup import present_name
from core.moved.table import MODULES, NAMES

_WITH_MOVED_NAMES = {path.rpartition(".")[0] for path in NAMES}


class MovedNamesFinder(MetaPathFinder):
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if _is_moved_module(name):
            return ModuleSpec(name, _MovedModuleLoader(), is_package=True)
        if name in _WITH_MOVED_NAMES and (spec := PathFinder.find_spec(name, path)) and spec.origin:
            spec.loader = _LoaderWithOldNames(name, spec.origin)
            return spec
        return None


class _MovedModule(ModuleType):
    """Passes reading and patching on to the new place. Its own object, since a module may have been split."""

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            module = import_module(present_name(self.__name__))
            kept = getattr(module, "__all__", [each for each in vars(module) if not each.startswith("_")])
            moved = (old.rpartition(".") for old in NAMES)
            return [*kept, *(each for home, _, each in moved if home == self.__name__)]
        if name.startswith("__"):
            raise AttributeError(name)
        if _is_moved_module(f"{self.__name__}.{name}"):
            return import_module(f"{self.__name__}.{name}")
        return _fetch(f"{self.__name__}.{name}")

    def __setattr__(self, name: str, value: Any) -> None:
        if name.startswith("__") or isinstance(value, _MovedModule):
            super().__setattr__(name, value)
        else:
            setattr(*_place(f"{self.__name__}.{name}"), value)

    def __delattr__(self, name: str) -> None:
        delattr(*_place(f"{self.__name__}.{name}"))


class _MovedModuleLoader(Loader):
    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _MovedModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        # Django tries each app's `models`, `jobs` and `templatetags`, which is nobody's use of an old name.
        if not _caller()[0].startswith("django."):
            _warn(module.__name__)


class _LoaderWithOldNames(SourceFileLoader):
    """For a module that stayed, while some of its names did not."""

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        vars(module)["__getattr__"] = partial(_old_attribute, module.__name__)


def _old_attribute(module: str, name: str) -> Any:
    if f"{module}.{name}" not in NAMES:
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    return _fetch(f"{module}.{name}")


def _is_moved_module(path: str) -> bool:
    if path in MODULES:
        return True
    if path in NAMES or (new := present_name(path)) == path:
        return False
    return hasattr(import_module(new.rpartition(".")[0]), "__path__") and find_spec(new) is not None


def _place(old: str) -> tuple[ModuleType, str]:
    module, _, name = present_name(old).rpartition(".")
    return import_module(module), name


def _fetch(old: str) -> Any:
    value = getattr(*_place(old))
    _warn(old)
    return value


def _warn(old: str) -> None:
    caller, depth = _caller()
    if ".migrations." not in caller:  # A released migration is never edited.
        warnings.warn(f"{old} has moved to {present_name(old)}.", DeprecationWarning, stacklevel=depth)


def _caller() -> tuple[str, int]:
    """The module that asked for an old name, and its stack level as `warnings` counts from our caller."""
    frame: FrameType | None = sys._getframe(1)
    depth = 1
    while frame and (name := frame.f_globals.get("__name__", "")).startswith((__name__, "importlib", "_frozen")):
        depth += "_bootstrap" not in frame.f_code.co_filename  # `warnings` skips those frames itself.
        frame = frame.f_back
    return name, depth
