"""One module for each name that `optimizer=` takes. Each sets `OPTIMIZER`; those that start with "_" are helpers."""

from typing import cast

from _nx_multiscale.choices import OPTIMIZER_MODULES, OptimizerName

from ..plumbing.messages import Keyword, Message, invalid
from ..plumbing.tables import load_table
from ..quality.objective import Form
from ._protocol import Optimizer

__all__ = ["OPTIMIZERS", "Optimizer", "choose_optimizer"]

_PREFERRED = "louvain", "leiden", "numba"  # "auto" takes the first that fits

OPTIMIZERS: dict[str, Optimizer] = load_table(
    {name: OPTIMIZER_MODULES[name] for name in _PREFERRED} | OPTIMIZER_MODULES, "OPTIMIZER", Optimizer
)


def choose_optimizer(name: OptimizerName, form: Form, n_nodes: int) -> OptimizerName:
    """The key in `OPTIMIZERS` of the one that is asked for, after checking that it can do the job."""
    if name not in ("auto", *OPTIMIZERS):
        raise invalid("optimizer", f"one of {['auto', *OPTIMIZERS]}", name)
    fitting = [key for key, one in OPTIMIZERS.items() if form <= one.form and n_nodes <= (one.max_nodes or n_nodes)]
    if name == "auto":
        return cast(OptimizerName, fitting[0])
    optimizer, keyword = OPTIMIZERS[name], Keyword("optimizer", name)
    if name not in fitting:
        problem = (
            "cannot optimise this quality on this graph"
            if form > optimizer.form
            else f"takes at most {optimizer.max_nodes:,} nodes, and this graph has {n_nodes:,}"
        )
        raise ValueError(Message(keyword, f" {problem}. Use one of {fitting}, or 'auto'."))
    return name
