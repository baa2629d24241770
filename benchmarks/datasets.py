"""The public data sets in ../shared/data, which the repository does not hold."""

import csv
from pathlib import Path

import networkx as nx
import pandas as pd
from scipy import sparse

FOLDER = Path(__file__).resolve().parents[2] / "shared" / "data"

# For each labelling, the adjusted mutual information that some reported scale should reach, if one is set.
LABELLED = {
    "football": {"conference_evans": 0.95},
    "primary-school": {"class": 0.90, "grade": 0.90},
    "high-school-2013": {"class": 0.90, "specialisation": None},
    "email-eu-core": {"department": 0.65},
    "dolphins": {"group": 0.85},
    "polbooks": {"leaning": 0.56},
    "polblogs": {"leaning": None},
    "cora": {"topic": None},
    "openflights": {"country": None, "subregion": None, "continent": None},
}
LARGE = "ego-facebook", "ca-condmat", "email-enron", "ca-astroph", "brightkite", "ego-twitter"


def edge_file(name: str) -> Path:
    return FOLDER / f"{name}.edges.tsv.gz"


def _table(path: Path, **options: object) -> pd.DataFrame:
    return pd.read_csv(path, sep="\t", dtype=str, keep_default_na=False, quoting=csv.QUOTE_NONE, **options)


def graph(name: str, *, directed: bool = False) -> nx.Graph:
    rows = _table(edge_file(name), header=None).to_numpy().tolist()
    edges = ((u, v, {"weight": float(rest[0])} if rest else {}) for u, v, *rest in rows)
    return (nx.DiGraph if directed else nx.Graph)(edges)


def labels(name: str, column: str, nodes: list[str]) -> list[str]:
    return _table(FOLDER / f"{name}.labels.tsv").set_index("node")[column][nodes].tolist()


def largest_component(graph: nx.Graph) -> nx.Graph:
    nodes = max(nx.connected_components(graph), key=len)
    return nx.Graph((u, v, data) for u, v, data in graph.edges(data=True) if u in nodes)


def matrix(name: str) -> sparse.csr_array:
    return nx.to_scipy_sparse_array(graph(name), dtype=float)


def world_trade() -> nx.DiGraph:
    """The network of a Pajek project, without the partitions and vectors that follow it."""
    text = (FOLDER / "as-saved" / "world_trade.paj").read_text()
    return nx.DiGraph(nx.parse_pajek(text[: text.index("*Edges")]))
