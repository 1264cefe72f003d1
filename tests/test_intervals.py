from math import pi, sqrt, tan

import pytest

from haggis_replay.intervals import student_t


@pytest.mark.parametrize("share", [0.6, 0.975, 0.9999])
def test_one_and_two_degrees_agree_with_their_closed_forms(share):
    assert student_t(share, 1) == pytest.approx(tan(pi * (share - 0.5)), rel=1e-9)
    two = (2 * share - 1) / sqrt(2 * share * (1 - share))
    assert student_t(share, 2) == pytest.approx(two, rel=1e-9)


@pytest.mark.parametrize(
    ("share", "freedom", "point"),
    [
        (0.975, 3, 3.182),
        (0.975, 4, 2.776),
        (0.975, 30, 2.042),
        (0.975, 120, 1.980),
        (0.975, 10_000_000, 1.960),
        (0.9995, 10, 4.587),
        (0.9995, 30, 3.646),
    ],
)
def test_agrees_with_the_printed_tables(share, freedom, point):
    assert round(student_t(share, freedom), 3) == point
