"""The confidence interval of a proportion."""

import math

Z_95 = 1.959963984540054  # 95 % of a normal distribution is within Z_95 standard deviations.


def compute_wilson_interval(
    correct: float, total: float
) -> tuple[float, float]:
    """Return the 95 % interval of `correct` / `total`. It suits a small `total` and 100 % too."""
    centre = (correct + Z_95**2 / 2) / (total + Z_95**2)
    margin = (
        Z_95
        / (total + Z_95**2)
        * math.sqrt(correct * (total - correct) / total + Z_95**2 / 4)
    )
    return max(centre - margin, 0), min(centre + margin, 1)
