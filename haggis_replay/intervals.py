"""Quantiles of Student's t distribution, for confidence intervals and tests."""

from functools import lru_cache
from math import exp, lgamma, log, log1p, pi
from statistics import NormalDist

_PRECISION = 1e-9


@lru_cache(maxsize=1 << 12)
def student_t(probability: float, degrees: float) -> float:
    """The quantile of Student's t distribution, for a probability above a half.

    >>> round(student_t(0.975, 9), 4)
    2.2622
    """
    # The normal quantile is lower and the tail is convex, so Newton's steps never overshoot.
    t = NormalDist().inv_cdf(probability)
    while (step := (_tail(t, degrees) - (1 - probability)) / _density(t, degrees)) > _PRECISION * t:
        t += step
    return t + step


def _density(t: float, degrees: float) -> float:
    scale = lgamma((degrees + 1) / 2) - lgamma(degrees / 2) - log(degrees * pi) / 2
    return exp(scale - (degrees + 1) / 2 * log1p(t * t / degrees))


def _tail(t: float, degrees: float) -> float:
    """P(T > t), as an incomplete beta function summed from the end that converges faster."""
    front, power = t * _density(t, degrees), (degrees + 1) / 2
    if t * t < degrees:
        return 0.5 - front * _series(power, 1.5, t * t / (degrees + t * t))
    return front / degrees * _series(power, power + 0.5, degrees / (degrees + t * t))


def _series(top: float, bottom: float, x: float) -> float:
    """The hypergeometric function 2F1(top, 1; bottom; x)."""
    total, term = 0.0, 1.0
    while total + term > total:
        total += term
        term *= x * top / bottom
        top, bottom = top + 1, bottom + 1
    return total
