"""Ways to write a walk's propagator as a series in its one-step matrix P."""

import math
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np
from scipy.fft import dct
from scipy.special import gammaln, ive, xlogy

from ..graphs.labels import Floats

PRECISION = 36.0  # nats, at which a series is cut


class Series(Enum):
    CHEBYSHEV = auto()  # e^{s(P − I)} for a reversible walk, whose real spectrum needs only √s polynomials
    POISSON = auto()  # the same for any walk, in powers of P
    STEPS = auto()  # P^s itself

    def length(self, steps: float) -> float:
        """The degree that reaches full precision after this mean number of steps."""
        if self is Series.STEPS:
            return steps
        spread = math.sqrt(2 * PRECISION * steps) + 10 * min(steps, 1) ** 0.1
        return spread if self is Series.CHEBYSHEV else steps + spread

    def coefficients(self, steps: Floats, n_terms: int) -> Floats:
        """A row for each number of steps, with what each term contributes."""
        steps, order = steps[:, None], np.arange(n_terms)
        if self is Series.CHEBYSHEV:
            return np.where(order, 2.0, 1.0) * ive(order, steps)
        if self is Series.STEPS:
            return (order == np.rint(steps)).astype(float)
        return np.exp(xlogy(order, steps) - steps - gammaln(order + 1))


@dataclass(frozen=True, eq=False)
class Decay:
    """A covariance as a function of time, from its value under each term of a series."""

    series: Series
    moments: Floats
    rate: float
    one_step: float = 0.0  # a correction to the covariance after exactly one step

    def calibrated(self, height: float, slope: float) -> Decay:
        """An estimate, made exact in its value and its slope at time 0."""
        moments = self.moments * height / self.moments[0]
        return Decay(self.series, moments, self.rate, slope / self.rate - (moments[1] - moments[0]))

    def __call__(self, times: Floats) -> Floats:
        steps, n_terms = self.rate * times, len(self.moments)
        if self.series is Series.STEPS:  # the moments end where nothing is left
            whole = np.rint(steps).clip(max=n_terms).astype(int)
            return np.append(self.moments, 0)[whole] + (whole == 1) * self.one_step
        if self.series is Series.POISSON:
            coefficients = self.series.coefficients(steps, n_terms)
            return coefficients @ self.moments + coefficients[:, 1] * self.one_step
        # Gauss-Chebyshev quadrature gives the same sum from exponentials, far cheaper than Bessel functions.
        gaps = 1 - np.cos(np.pi * (np.arange(n_terms) + 0.5) / n_terms)
        weights = dct(self.moments, type=3) / n_terms
        return np.exp(-np.outer(steps, gaps)) @ weights + steps * np.exp(-steps) * self.one_step
