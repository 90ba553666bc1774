"""The parts of scikit-learn and SciPy that learners commonly use."""

import importlib
import warnings
from typing import Any

import numpy as np
from scipy import optimize, sparse, stats
from sklearn import datasets, metrics, model_selection
from sklearn.base import BaseEstimator
from sklearn.feature_extraction.text import TfidfVectorizer

MODULES = """
    calibration cluster compose decomposition discriminant_analysis dummy ensemble feature_selection
    gaussian_process impute inspection linear_model manifold metrics mixture model_selection
    multiclass naive_bayes neighbors neural_network pipeline preprocessing svm tree
"""
MODELS = """
    AdaBoostClassifier AgglomerativeClustering BaggingClassifier DBSCAN DummyClassifier
    ExtraTreesClassifier GaussianMixture GaussianNB GaussianProcessClassifier
    GradientBoostingClassifier HistGradientBoostingClassifier KMeans KNeighborsRegressor Lasso
    LinearDiscriminantAnalysis LinearRegression LinearSVC MLPClassifier MultinomialNB
    NearestCentroid OneHotEncoder PCA Perceptron PolynomialFeatures QuadraticDiscriminantAnalysis
    RandomForestClassifier Ridge RidgeClassifier SGDClassifier SVR SelectKBest SimpleImputer
"""

warnings.simplefilter("ignore")
namespace: dict[str, Any] = {}
for name in MODULES.split():
    namespace |= vars(importlib.import_module(f"sklearn.{name}"))
importlib.import_module("sklearn.externals._arff")  # For pyml.tables.arff.
for name in "breast_cancer", "diabetes", "digits", "wine":
    getattr(datasets, f"load_{name}")()
for name in "blobs", "classification", "moons", "regression":
    getattr(datasets, f"make_{name}")()

X, y = datasets.load_iris(return_X_y=True)
for name in MODELS.split():
    model: BaseEstimator = namespace[name]().fit(X[::5], y[::5])
    for method in "predict", "predict_proba", "transform":
        getattr(model, method, len)(X[::5])
    repr(model)
model._repr_html_()
search = model_selection.GridSearchCV(namespace["SVC"](), {"C": [1, 2]}).fit(X, y)
metrics.classification_report(y, search.predict(X)), metrics.roc_auc_score(y > 0, X[:, 0])
namespace["MultinomialNB"]().fit(TfidfVectorizer().fit_transform(["one text", "two texts"]), [0, 1])

a, b = X[:, 0], X[:, 2]
stats.norm.cdf(a), stats.binom.pmf(1, 2, 0.5), stats.binomtest(1, 2), stats.describe(a)
stats.ttest_ind(a, b), stats.pearsonr(a, b), stats.spearmanr(a, b), stats.linregress(a, b)
optimize.curve_fit(np.multiply, a, b, [1]), optimize.minimize(np.linalg.norm, [1, 2])
sparse.csr_array(X) @ X.T
