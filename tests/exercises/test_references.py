"""Each model solution agrees with a solution from an independent library."""

import pytest

from pyml.checking.attempt import check_solution
from pyml.checking.registry import find_exercise, list_exercise_ids

IMPORTS = """
import numpy as np
from scipy import spatial, stats
from sklearn import cluster, linear_model, metrics, model_selection, neighbors, preprocessing, tree
"""
# They have other names than the task's, and return NumPy's types.
REFERENCES = {
    "distance": "def f(p, q): return spatial.distance.euclidean(p, q)",
    "min-max": "def f(x): return preprocessing.minmax_scale(x)",
    "majority-vote": "def f(y): return stats.mode(y).mode",
    "knn": """def f(X, y, query, k):
        return neighbors.KNeighborsClassifier(k).fit(X, y).predict([query])[0]""",
    "accuracy": "def f(a, p): return metrics.accuracy_score(a, p)",
    "confusion-counts": """def f(a, p):
        return metrics.confusion_matrix(a, p, labels=[0, 1]).ravel()[[3, 1, 2, 0]]""",
    "train-test-split": "def f(X, n): return model_selection.train_test_split(X, test_size=n)",
    "gini": "def f(y): return np.not_equal.outer(y, y).mean()",
    "entropy": "def f(y): return stats.entropy(np.bincount(y), base=2)",
    "best-split": """def f(x, y):
        return tree.DecisionTreeClassifier(max_depth=1).fit(np.c_[x], y).tree_.threshold[0]""",
    "neuron": "def f(x, w, t): return np.dot(x, w) >= t",
    "perceptron-rule": """def f(w, t, x, y, rate):
        v, u = np.append(w, -t), np.append(x, 1)
        v = v + rate * (y - np.heaviside(v @ u, 1)) * u
        return v[:-1], -v[-1]""",
    "gradient-step": """def f(w, x, y, rate):
        up, down = (metrics.mean_squared_error(y, np.multiply(x, w + h)) for h in (0.5, -0.5))
        return w - rate * (up - down)""",
    "k-means-step": """def f(X, c):
        from scipy.cluster.vq import kmeans2
        return kmeans2(np.array(X, float), np.array(c, float), iter=1, minit="matrix")[0]""",
    "roc-point": """def f(s, y, t):
        fpr, tpr, thresholds = metrics.roc_curve(y, s, drop_intermediate=False)
        return fpr[thresholds >= t][-1], tpr[thresholds >= t][-1]""",
    "q-update": "def f(q, r, n, a, g): return np.interp(a, [0, 1], [q, r + g * np.max(n)])",
}


@pytest.mark.parametrize("exercise_id", REFERENCES)
def test_library_solution_is_accepted(exercise_id):
    verdict = check_solution(find_exercise(exercise_id), IMPORTS + REFERENCES[exercise_id]).verdict
    assert verdict.is_correct, verdict


def test_every_function_has_a_reference():
    assert set(list_exercise_ids()) - REFERENCES.keys() == {"iris-workflow"}
