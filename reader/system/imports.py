"""Making it safe for several threads to import the parts of one package at once."""

import builtins
import sys
from types import ModuleType
from typing import Any


def import_packages_first() -> None:
    """Python loads `a.b` without waiting for `a`, whose code may import it on another thread.

    If the two then wait for each other, it hands one a half-made module, and the import fails.
    """
    usual = builtins.__import__

    def in_order(name: str, *arguments: Any, **options: Any) -> ModuleType:
        if "." in name and name not in sys.modules:
            level = options.get("level", arguments[3] if len(arguments) > 3 else 0)
            if not level:
                in_order(name.rpartition(".")[0])
        return usual(name, *arguments, **options)

    builtins.__import__ = in_order
