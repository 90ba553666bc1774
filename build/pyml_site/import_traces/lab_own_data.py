"""The code paths that users' tables take and the examples do not."""

import numpy as np
import pandas as pd

import pyml
from pyml.labs.own_data.values import MODELS

rng = np.random.default_rng(0)
# For few rows or many columns, kNN searches by brute force instead of a tree.
table = pd.DataFrame(rng.normal(size=(40, 17))).add_prefix("x")
table["category"] = rng.choice(["a", "b", "c"], len(table))
for target in "category", "x0":
    pyml.run("own-data", table=table, target=target, algorithm="knn", open_test=True)
    for algorithm in MODELS:
        pyml.run("own-data", table=table, target=target, features=["x1"], algorithm=algorithm)
