"""Load a table of choices from the modules of one folder."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any


def load_table(modules: Mapping[str, str], variable: str, kind: type) -> dict[str, Any]:
    """What each module has set this variable to, which must be a subclass or an instance of `kind`."""
    table = {name: getattr(import_module(module), variable, None) for name, module in modules.items()}
    for name, entry in table.items():
        if not issubclass(entry if isinstance(entry, type) else type(entry), kind):
            raise ImportError(
                f"{modules[name]} must set {variable} to its {kind.__name__}, not to {entry!r}. "
                'If the file is only a helper, start its name with "_".'
            )
    return table
