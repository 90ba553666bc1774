"""A synthetic table with the columns and missing values of the Titanic data set."""

import numpy as np
import pandas as pd

FEATURES = ["Pclass", "Sex", "Age", "SibSp", "Parch", "Fare", "Embarked"]


def make_passengers(rows=900, seed=0):
    rng = np.random.default_rng(seed)
    travel_class = rng.choice([1, 2, 3], rows, p=[0.25, 0.2, 0.55])
    is_female = rng.random(rows) < 0.35
    age = rng.gamma(4.5, 6.5, rows).round()
    log_odds = 2.4 * is_female - 0.9 * travel_class + 1.5 * (age < 12) + 0.5
    return pd.DataFrame(
        {
            "PassengerId": np.arange(1, rows + 1),
            "Survived": (rng.logistic(size=rows) < log_odds).astype(int),
            "Pclass": travel_class,
            "Name": [f"Passenger {index:x}, Mx" for index in rng.permutation(rows)],
            "Sex": np.where(is_female, "female", "male"),
            "Age": np.where(rng.random(rows) < 0.2, np.nan, age),
            "SibSp": rng.poisson(0.5, rows),
            "Parch": rng.poisson(0.4, rows),
            "Fare": (rng.lognormal(4, 0.5, rows) / travel_class**1.6).round(2),
            "Embarked": rng.choice(["S", "C", "Q", None], rows, p=[0.71, 0.19, 0.09, 0.01]),
        }
    )
