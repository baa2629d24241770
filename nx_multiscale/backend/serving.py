"""A function of the backend, together with the calls that it leaves to networkx."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

Function = Callable[..., Any]
Call = Mapping[str, Any]  # every argument, by name
Rule = Callable[[Call], str | None]  # the reason to leave a call to networkx, if there is one


@dataclass(frozen=True)
class Service:
    function: Function
    declines: Sequence[Rule] = ()  # calls that it cannot honour
    avoids: Sequence[Rule] = ()  # calls that it runs only if asked by name

    @cached_property
    def _defaults(self) -> dict[str, Any]:
        return {name: option.default for name, option in inspect.signature(self.function).parameters.items()}

    def unknown_argument(self, args: tuple[Any, ...], kwargs: Call) -> str | None:
        """A later networkx may have added one, and only it knows what that means."""
        if len(args) > len(self._defaults):
            return "it has more arguments than this backend knows"
        return next((f"this backend does not know {name}" for name in kwargs if name not in self._defaults), None)

    def objection(self, rules: Sequence[Rule], args: tuple[Any, ...], kwargs: Call) -> str | None:
        """The first reason that one of the rules gives."""
        # Quicker than Signature.bind, which would be felt in calls that networkx ends up running.
        call = self._defaults.copy()
        call.update(zip(self._defaults, args, strict=False), **kwargs)
        for rule in rules:
            if reason := rule(call):
                return reason
        return None


def service(*, declines: Sequence[Rule] = (), avoids: Sequence[Rule] = ()) -> Callable[[Function], Service]:
    """Decorate a function that has the name and signature of one of networkx's."""
    return partial(Service, declines=declines, avoids=avoids)
