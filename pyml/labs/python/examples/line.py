"""Fit a curve to noisy points. Change DEGREE, and press Run."""

import matplotlib.pyplot as plt
import numpy as np

DEGREE = 1

rng = np.random.default_rng(1)
x = np.sort(rng.uniform(0, 6, 40))
y = np.sin(x) + rng.normal(0, 0.2, 40)

curve = np.polynomial.Polynomial.fit(x, y, DEGREE)
error = np.mean((curve(x) - y) ** 2)
print(f"Mean squared error: {error:.3f}")

plt.figure(figsize=(6, 4))
plt.scatter(x, y, label="data")
plt.plot(*curve.linspace(), color="black", label=f"degree {DEGREE}")
plt.legend()
plt.show()
