"""A paragraph for the methods of a paper, with its references."""

from ..plumbing.messages import Keyword, counted
from ..quality.kinds.stability import Stability
from ..results.scales import Scales
from ..results.summary import span

_LAMBIOTTE = "R. Lambiotte, Multi-scale modularity in complex networks, WiOpt (2010)."
_LOUVAIN = (
    "V. D. Blondel, J.-L. Guillaume, R. Lambiotte and E. Lefebvre, Fast unfolding of communities in large networks, "
    "J. Stat. Mech. P10008 (2008)."
)
_LEIDEN = (
    "V. A. Traag, L. Waltman and N. J. van Eck, From Louvain to Leiden: guaranteeing well-connected communities, "
    "Sci. Rep. 9, 5233 (2019)."
)
_STABILITY = (
    "Markov stability",
    "J.-C. Delvenne, S. N. Yaliraki and M. Barahona, Stability of graph communities across time scales, "
    "PNAS 107, 12755 (2010).",
)
_QUALITIES = {
    "modularity": (
        "modularity",
        "M. E. J. Newman and M. Girvan, Finding and evaluating community structure in networks, "
        "Phys. Rev. E 69, 026113 (2004).",
    ),
    "directed": (
        "directed modularity",
        "E. A. Leicht and M. E. J. Newman, Community structure in directed networks, "
        "Phys. Rev. Lett. 100, 118703 (2008).",
    ),
    "signed": (
        "signed modularity",
        "S. Gómez, P. Jensen and A. Arenas, Analysis of community structure in networks of correlated data, "
        "Phys. Rev. E 80, 016114 (2009).",
    ),
    "bipartite": (
        "bipartite modularity",
        "M. J. Barber, Modularity and community detection in bipartite networks, Phys. Rev. E 76, 066102 (2007).",
    ),
    "self-loops": (
        "modularity with added self-loops",
        "A. Arenas, A. Fernández and S. Gómez, Analysis of the structure of complex networks at different resolution "
        "levels, New J. Phys. 10, 053039 (2008).",
    ),
    "uniform": ("modularity against a uniform null model", _LAMBIOTTE),
    "stability": _STABILITY,
}
_OPTIMIZERS = {
    "louvain": ("igraph's Louvain method", _LOUVAIN),
    "leiden": ("igraph's Leiden method", _LEIDEN),
    "leidenalg": ("leidenalg's Leiden method", _LEIDEN),
    "numba": ("the package's compiled variant of the Louvain method", _LOUVAIN),
}


def described(scales: Scales) -> tuple[str, list[str]]:
    options, network, references = scales.options, scales.source.network, list[str]()

    def cited(what: str, reference: str | None = None) -> str:
        if reference and reference not in references:
            references.append(reference)
        return f"{what} [{references.index(reference) + 1}]" if reference else what

    own, *others = scales.versions or ("nx-multiscale",)
    is_weighted = (network.weights != network.weights[:1]).any()
    kind = f"{'directed' if network.directed else 'undirected'}, {'weighted' if is_weighted else 'unweighted'}"
    said = [
        f"The network ({kind}; {counted(network.n_nodes, 'node')}, {counted(network.n_links, 'edge')}) was divided "
        f"into communities with {own}, which treats the resolution γ as the inverse of "
        f"{cited('the time of a random walk', _LAMBIOTTE)}."
    ]
    if len(scanned := scales.robustness.resolution):
        name: object = "stability" if isinstance(options.quality, Stability) else options.quality
        name = "directed" if name == "modularity" and network.directed else name
        quality = (
            cited(*_QUALITIES.get(name, (f"the quality {name!r}",))) if isinstance(name, str) else "a custom quality"
        )
        optimizer = cited(*_OPTIMIZERS.get(options.optimizer, (f"the optimiser {options.optimizer!r}",)))
        said += [
            f"It optimised {quality} with {optimizer} for γ from {span((scanned.min(), scanned.max()))}, at up to "
            f"{options.scales_per_decade} resolutions a decade before refinement.",
            "A partition was kept as a scale if it described the edges more briefly than chance does and its "
            "communities outlasted those of its neighbours in resolution. A scale was graded robust if its mean "
            "adjusted Rand index with runs under other node orders, nearby resolutions and 10% noise on the weights "
            "was at least 0.9, and fuzzy otherwise.",
        ]
    for index in (index for index, scale in enumerate(scales) if scale.interval is None):
        said.append(f"Scale {index} is mixed: no single resolution shows it as it is.")
    if options.n_communities:
        said.append(f"A partition into {counted(options.n_communities, 'community')} was also requested.")
    if scales.n_small_components:
        said.append(f"It left {counted(scales.n_small_components, 'small component')} undivided and uncounted.")
    if options.significance:
        said.append(f"P-values rest on {counted(options.significance, 'rewired graph')} with the same degrees.")
    said += [*scales.source.notes, f"The random seed was {options.seed}."]
    said.append(f"The other software was {', '.join(others)}." if others else "The saved result holds no versions.")
    return " ".join(said), references


def call(scales: Scales) -> str:
    """What repeats the scan, with a placeholder for what is too long to show."""
    keywords = (Keyword(name, value) for name, value in vars(scales.options).items())
    spelled = (text if len(text := str(keyword)) < 120 else f"{keyword.name}=..." for keyword in keywords)
    return f"nx_multiscale.multiscale_partitions(G, {', '.join(spelled)})"
