"""The three units of a resolution: γ itself, Markov time t and self-loop strength r."""

import math

from ..graphs.labels import Floats


def resolution_from_time[Number: (float, Floats)](time: Number) -> Number:
    """The resolution γ = 1/t of a Markov time.

    Parameters
    ----------
    time : float or array
        t, above 0.

    Returns
    -------
    float or array
        The resolution.

    See Also
    --------
    time_from_resolution : The reverse.

    Examples
    --------
    >>> import nx_multiscale as nxm
    >>> nxm.resolution_from_time(4)
    0.25
    """
    return 1 / time


def time_from_resolution[Number: (float, Floats)](resolution: Number) -> Number:
    """The Markov time t = 1/γ of a resolution.

    Parameters
    ----------
    resolution : float or array
        γ, above 0.

    Returns
    -------
    float or array
        The time.

    See Also
    --------
    resolution_from_time : The reverse.

    Examples
    --------
    >>> import nx_multiscale as nxm
    >>> nxm.time_from_resolution(2)
    0.5
    """
    return 1 / resolution


def resolution_from_self_loops[Number: (float, Floats)](r: Number, mean_strength: float) -> Number:
    """The resolution γ = 1 + r/⟨k⟩ that self-loops of strength r stand for.

    Parameters
    ----------
    r : float or array
        What the loops add to a node's strength, on average.
    mean_strength : float
        ⟨k⟩, the mean over the nodes of the weight of their edges.

    Returns
    -------
    float or array
        The resolution.

    See Also
    --------
    self_loops_from_resolution : The reverse.

    Examples
    --------
    >>> import nx_multiscale as nxm
    >>> nxm.resolution_from_self_loops(8, mean_strength=16)
    1.5
    """
    return 1 + r / mean_strength


def self_loops_from_resolution[Number: (float, Floats)](resolution: Number, mean_strength: float) -> Number:
    """The self-loop strength r = ⟨k⟩(γ − 1) that stands for a resolution.

    Parameters
    ----------
    resolution : float or array
        γ, above 0.
    mean_strength : float
        ⟨k⟩, the mean over the nodes of the weight of their edges.

    Returns
    -------
    float or array
        r, which is negative below resolution 1.

    See Also
    --------
    resolution_from_self_loops : The reverse.

    Examples
    --------
    >>> import nx_multiscale as nxm
    >>> nxm.self_loops_from_resolution(1.5, mean_strength=16)
    8.0
    """
    return mean_strength * (resolution - 1)


def proportional_loops(strength: Floats, resolution: float) -> Floats:
    """The weight of each node's loop in Q'_r = (Q_γ + γ − 1)/γ, which is r k_i / (2⟨k⟩)."""
    return (resolution - 1) * strength / 2


def middle(low: float, high: float) -> float:
    """The resolution that stands for an interval: its middle on a log scale, or near its one finite end."""
    if high == math.inf:
        return math.sqrt(low * (10 * low)) if low else 1.0
    return math.sqrt((low or high / 10) * high)
