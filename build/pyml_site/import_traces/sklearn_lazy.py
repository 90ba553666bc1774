"""Imports the modules that get lazy bytecode. Only those that others open go into a pack."""

import importlib

from sklearn import datasets

MODULES = """
    calibration cluster compose decomposition discriminant_analysis dummy ensemble
    feature_extraction.text feature_selection gaussian_process impute inspection linear_model
    manifold metrics mixture model_selection multiclass naive_bayes neighbors neural_network
    pipeline preprocessing svm tree
"""
for name in MODULES.split():
    importlib.import_module(f"sklearn.{name}")
for name in "cluster.hierarchy", "interpolate", "ndimage", "optimize", "stats":
    importlib.import_module(f"scipy.{name}")
for name in "breast_cancer", "diabetes", "digits", "iris", "wine":
    getattr(datasets, f"load_{name}")()

tree = importlib.import_module("sklearn.tree").DecisionTreeClassifier()
repr(tree), tree._repr_html_()
