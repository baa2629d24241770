"""The tables of what a caller can choose. They import nothing, so that the command can list them at once."""

import pkgutil
from pathlib import Path
from typing import Literal, get_args


def _modules_in(package: str) -> dict[str, str]:
    """Each module of the folder is a choice of that name, except helpers, whose names start with "_"."""
    folder = Path(__file__).parents[1].joinpath(*package.split("."))
    names = [module.name for module in pkgutil.iter_modules([str(folder)]) if not module.name.startswith("_")]
    return {name.replace("_", "-"): f"{package}.{name}" for name in names if name.isidentifier()}


ADAPTER_MODULES = _modules_in("nx_multiscale.graphs.adapters")
QUALITY_MODULES = _modules_in("nx_multiscale.quality.kinds")
OPTIMIZER_MODULES = _modules_in("nx_multiscale.optimizers")

# For editors and type checkers. A new module works before its name is added here.
QualityName = Literal["modularity", "stability", "uniform", "self-loops", "signed", "bipartite"]
OptimizerName = Literal["auto", "louvain", "leiden", "leidenalg", "numba", "annealing", "spectral"]

FileFormat = Literal["edges", "matrix", "gml", "graphml", "gexf", "pajek", "mtx", "json", "sif", "adjlist"]
FILE_FORMATS: tuple[FileFormat, ...] = get_args(FileFormat)
