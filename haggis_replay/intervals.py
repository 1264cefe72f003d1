"""Student's t, for every interval and test that needs it."""

from functools import lru_cache
from math import exp, lgamma, log, log1p, pi
from statistics import NormalDist

_PRECISION = 1e-9


@lru_cache(maxsize=1 << 12)
def student_t(share: float, freedom: float) -> float:
    """The point of Student's t distribution that has this share, above a half, below it.

    >>> round(student_t(0.975, 9), 4)
    2.2622
    """
    # The normal's point lies lower and the tail is convex, so Newton's steps never overshoot.
    t = NormalDist().inv_cdf(share)
    while (step := (_tail(t, freedom) - (1 - share)) / _density(t, freedom)) > _PRECISION * t:
        t += step
    return t + step


def _density(t: float, freedom: float) -> float:
    scale = lgamma((freedom + 1) / 2) - lgamma(freedom / 2) - log(freedom * pi) / 2
    return exp(scale - (freedom + 1) / 2 * log1p(t * t / freedom))


def _tail(t: float, freedom: float) -> float:
    """The share above `t`: an incomplete beta function, summed from the end that converges fast."""
    front, power = t * _density(t, freedom), (freedom + 1) / 2
    if t * t < freedom:
        return 0.5 - front * _series(power, 1.5, t * t / (freedom + t * t))
    return front / freedom * _series(power, power + 0.5, freedom / (freedom + t * t))


def _series(top: float, bottom: float, x: float) -> float:
    """The hypergeometric function 2F1(top, 1; bottom; x)."""
    total, term = 0.0, 1.0
    while total + term > total:
        total += term
        term *= x * top / bottom
        top, bottom = top + 1, bottom + 1
    return total
