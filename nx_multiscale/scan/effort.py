"""The numbers that a scan rests on, each with its reason. `python benchmarks ablation` shows what they are worth."""

from dataclasses import dataclass

NOISE = 0.1  # Lambiotte's ±10% on the weights

MAX_DECADES = 9  # either side of the natural resolution, for qualities that reach no natural end
NOTHING_LEFT = 1e-10  # a best quality this low is lost in rounding

NOTHING_BETWEEN = 0.99  # the adjusted Rand index above which no other partition lies between two
JUMP = 0.5  # and below which a whole level might

TINY = 0.2  # communities for each node, from which they are too small to beat chance

NEAR = -1.5, 3  # steps below and above a resolution whose partitions are regrouped there; finer ones add most
MOST_CELLS = 0.5  # for each node; with more, regrouping is just another run

# On a large graph:
LARGE = 50_000  # links. Below, a scan takes seconds anyway, and its further runs make the answer steadier
LAG, PARENTS = 2.5, 2  # a run builds on the two nearest of its chain that have at least 2.5 times its resolution
GIANT, GIANT_TO_MEAN = 0.15, 3  # a community over this share of the nodes, and this multiple of the mean, is a giant
NEARLY_ALL = 0.93  # of the nodes; a partition with such a community only trims the graph, and gets no further runs

_CHEAP_LINKS = 20_000  # links that the extra runs of one kind may cover in all


@dataclass(frozen=True)
class Effort:
    """How many runs to spend. Small graphs get more, as their runs are cheap and vary most."""

    finest: float  # communities for each node, at which the range ends
    per_side: int  # at a reported scale, and on each side of it
    checks: int  # the most rounds of checking the chosen partitions, and choosing again
    cuts: tuple[int, ...]  # how many smooth cuts each coarse start has
    least_growth: float  # of the number of communities across a gap of the grid that is worth filling
    probes: int  # where neighbours on the envelope tie
    regroupings: int  # rounds
    regrouping_density: float  # resolutions for each step

    @classmethod
    def for_size(cls, n_links: int) -> Effort:
        """For runs from scratch."""
        cheap, is_costly = _CHEAP_LINKS // max(n_links, 1), n_links > 5 * _CHEAP_LINKS
        return cls(
            finest=1 / 2,
            per_side=min(2 + cheap // 10, 8),
            checks=1,
            cuts=(1, 3),
            least_growth=2.5 if is_costly else 0,
            probes=min(2 * cheap, 24),
            regroupings=1 if is_costly else 2,
            regrouping_density=0.5 if is_costly else 1,
        )


IN_CHAINS = Effort(
    finest=1 / 3, per_side=0, checks=8, cuts=(3,), least_growth=2.5, probes=0, regroupings=1, regrouping_density=0.5
)
