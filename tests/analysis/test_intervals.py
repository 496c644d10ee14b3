import pytest
from scipy import stats

from designlab.analysis.intervals import student


@pytest.mark.parametrize("confidence", [0.5, 0.95, 0.99, 0.9999, 1 - 1e-6])
def test_students_quantile_agrees_with_scipy(confidence):
    for freedom in [*range(1, 40), 199, 200, 998, 999, 1000, 1001, 54_321, 10**7]:
        expected = stats.t.isf((1 - confidence) / 2, freedom)
        assert student(confidence, freedom) == pytest.approx(expected, rel=1e-8)
