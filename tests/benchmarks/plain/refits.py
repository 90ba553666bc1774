"""The baseline for each move of a point: refit, and predict a 100 x 100 grid."""

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

MODELS = {  # With the settings that the labs are given.
    "knn": KNeighborsClassifier(7),
    "svm": SVC(kernel="linear", C=0.1),
    "svm, rbf": SVC(C=1, gamma=0.2),
    "forest": RandomForestClassifier(50, max_depth=5, max_features=1, random_state=0),
}
GRID = np.mgrid[-5:5:100j, -5:5:100j].reshape(2, -1).T


def refit_model(case, points):
    rows = np.array(points)
    training = rows[rows[:, 3] == 0]
    return MODELS[case].fit(training[:, :2], training[:, 2]).predict(GRID)
