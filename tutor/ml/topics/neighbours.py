"""What endless data does for nearest neighbours, and how far away they are in many dimensions.

Let clean labels be flipped with chance q. As n grows, the k nearest points close in on x, so they all have its clean
label, and each is flipped on its own. Their vote goes astray with chance a = P(Binomial(k, q) > k/2), and

    test risk → q + (1 − 2q)·a.

A share r^d of the d-dimensional unit ball is within r of its centre. So the nearest of n uniform points is farther
than r with chance (1 − r^d)^n, which is ½ at

    r = (1 − 2^(−1/n))^(1/d).
"""

from math import comb, expm1, log


def chance_astray(k: int, flip: float) -> float:
    """Give the chance that the vote of k labels, each flipped with chance `flip`, is not their clean label.

    A tie goes to class 0, and so counts as half where the two classes are equally common.
    """

    def chance_of(flipped: int) -> float:
        return comb(k, flipped) * flip**flipped * (1 - flip) ** (k - flipped)

    outvoted = sum(chance_of(flipped) for flipped in range(k // 2 + 1, k + 1))
    tied = chance_of(k // 2) if k % 2 == 0 else 0.0
    return outvoted + tied / 2


def limiting_risk(k: int, flip: float) -> float:
    """Give the test risk that the vote of k neighbours tends to as n grows."""
    return flip + (1 - 2 * flip) * chance_astray(k, flip)


def median_nearest(n: int, dimensions: int) -> float:
    """Give the median distance from the centre of the unit ball to the nearest of n points that are uniform in it."""
    share_within = -expm1(-log(2) / n)
    return float(share_within ** (1 / dimensions))
