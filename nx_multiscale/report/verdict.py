"""What a result says, in plain words."""

from ..plumbing.messages import counted
from ..results.scale import Scale
from ..results.scales import Scales
from ..results.summary import graph_size, robust_part, why_empty


def sentences(scales: Scales) -> list[str]:
    """The first is the headline."""
    graph = graph_size(scales)
    if (best := scales.best) is None:
        reason = why_empty(scales)
        caution = "The partitions below are what an optimiser returns all the same. Do not rely on their borders."
        return [
            f"This network of {graph} has no scale of communities.",
            f"{reason[0].upper()}{reason[1:]}.",
            *[caution] * bool(scales.source.network.n_links),
        ]
    said = [f"This network of {graph} divides best into {counted(best.n_counted, 'community')}.", _trust(best)]
    if others := [f"{scale.n_counted:,}" for scale in reversed(scales) if scale is not best]:
        counts = " and ".join(filter(None, [", ".join(others[:-1]), others[-1]]))
        rest = "The others have" if len(others) > 1 else "The one other has"
        said.append(f"A division that stands out like this is called a scale. {rest} {counts} communities.")
    else:
        said.append("No coarser or finer division stands out, so this is its only scale.")
    return said


def _trust(scale: Scale) -> str:
    if scale.robust:
        return "That division beats chance and is robust: other runs of the search find nearly the same one."
    n_robust, share = robust_part(scale)
    agreed = f"They agree on {n_robust:,} of the communities, with {share:.0%} of the nodes."
    fuzzy = "That division beats chance but is fuzzy: other runs of the search draw some borders differently."
    return f"{fuzzy} {agreed if n_robust else 'None of its communities is robust either.'}"
