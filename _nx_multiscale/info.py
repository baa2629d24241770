"""What networkx knows of the backend. Every `import networkx` loads this module, so it imports nothing."""

# The package's own functions that `import nx_multiscale` adds to `networkx.community`.
NEW_FUNCTIONS = (
    "directed_overlapping_modularity",
    "multiscale_communities",
    "multiscale_partitions",
    "partition_robustness",
    "stability",
    "stability_communities",
    "surprise",
    "surprise_communities",
    "variation_of_information",
    "walktrap_communities",
)
TAKES_NO_GRAPH = {"variation_of_information"}  # added as they are, with nothing to dispatch on

_SEEDED = "A seed gives another partition than in networkx."
_LOUVAIN = f"igraph's Louvain, or a compiled one for directed and large graphs. {_SEEDED}"
_LEIDEN = f"igraph's Leiden; the finer levels subdivide its result. {_SEEDED}"
_ON_REQUEST = "Ties may break differently, so it runs only with backend='multiscale'."
_EQUAL = "Equal to networkx's result, to rounding."

# The functions of networkx that the backend serves, with the note that their docstrings show.
SERVED_FUNCTIONS = {
    "asyn_lpa_communities": f"For undirected graphs with positive weights. {_SEEDED}",
    "average_clustering": _EQUAL,
    "clustering": _EQUAL,
    "fast_label_propagation_communities": f"For positive weights. {_SEEDED}",
    "girvan_newman": f"Without most_valuable_edge or parallel edges. {_ON_REQUEST}",
    "greedy_modularity_communities": f"For undirected graphs and resolutions from 1 up. {_ON_REQUEST}",
    "leiden_communities": _LEIDEN,
    "leiden_partitions": _LEIDEN,
    "louvain_communities": _LOUVAIN,
    "louvain_partitions": _LOUVAIN,
    "modularity": _EQUAL,
    "overlapping_modularity": _EQUAL,
    "partition_quality": _EQUAL,
    "transitivity": _EQUAL,
    "triangles": _EQUAL,
}


def get_info() -> dict[str, object]:
    """The entry point `networkx.backend_info`."""
    new: dict[str, object] = {name: {} for name in NEW_FUNCTIONS if name not in TAKES_NO_GRAPH}
    return {
        "backend_name": "multiscale",
        "project": "nx-multiscale",
        "package": "nx_multiscale",
        "short_summary": "Community detection at every scale, on igraph's C core.",
        "functions": new | {name: {"additional_docs": note} for name, note in SERVED_FUNCTIONS.items()},
    }
