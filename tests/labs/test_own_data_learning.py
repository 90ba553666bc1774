"""The own-data experiment against plain scikit-learn pipelines."""

import pickle
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.inspection import partial_dependence, permutation_importance
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import balanced_accuracy_score, r2_score, roc_auc_score
from sklearn.model_selection import GridSearchCV, cross_val_predict, cross_val_score
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

import pyml
from pyml.labs.own_data import experiment
from pyml.labs.own_data.fit_duration import find_slow_models
from pyml.registry import find_lab
from pyml.runner import get_runner
from support.algorithms import apply_suggestion
from support.edited_labs import load_with_replacements
from support.passengers import FEATURES, make_passengers
from support.scenes import find_text_arguments

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
TABLE = make_passengers(300)


def make_reference(model, X):
    numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    preprocessor = make_column_transformer(
        (numbers, list(X.select_dtypes("number"))),
        (OneHotEncoder(handle_unknown="ignore", sparse_output=False), ["Sex", "Embarked"]),
    )
    return Pipeline([("prepare", preprocessor), ("model", model)])


def get_last(generator):
    *_, state = generator
    return state


def make_split(table, target, task="classification", features=None):
    return experiment.train_split(table, target, task, features or list(table), 0)


@pytest.fixture(scope="module")
def run():
    return pyml.run("own-data", table=TABLE, target="Survived", algorithm="linear", feature="Fare")


@pytest.mark.parametrize(
    ("target", "task", "scoring"),
    [("Survived", "classification", "accuracy"), ("Fare", "regression", "r2")],
)
def test_shared_folds_score_as_separate_pipelines_do(target, task, scoring):
    split = make_split(TABLE, target, task, FEATURES)
    scores = get_last(experiment.train_comparison(split, {}, None))["scores"]
    assert len(scores) == (9 if split.classes else 8)
    X = TABLE[list(split.X)].fillna({"Embarked": ""})
    for name, actual in scores.items():
        model = experiment.make_models(split)[name]
        expected = cross_val_score(
            make_reference(model, X), X, TABLE[target], cv=split.folds, scoring=scoring
        )
        assert actual == pytest.approx(expected), name


@pytest.mark.filterwarnings("ignore:'C' was deprecated:FutureWarning")  # In the reference.
def test_the_search_agrees_with_grid_search(run):
    split, search = run.models["split"], run.models["search"]
    grid = {"model__C": [0.01, 0.1, 1, 10, 100]}
    reference = GridSearchCV(
        make_reference(LogisticRegression(), split.X), grid, cv=split.folds, refit=False
    )
    reference.fit(split.X, split.y)
    means = [np.mean(scores) for scores in search["scores"].values()]
    assert means == pytest.approx(reference.cv_results_["mean_test_score"])
    assert run.result["search"]["best"] == {"C": reference.best_params_["model__C"]}


def test_the_test_score_is_that_of_a_pipeline_fitted_on_the_training_rows():
    run = pyml.run("own-data", table=TABLE, target="Fare", algorithm="linear", open_test=True)
    split, tuned = run.models["split"], run.models["search"]["tuned"]
    X, y = split.X.iloc[split.training], split.y[split.training]
    predicted = make_reference(tuned, X).fit(X, y).predict(split.X.iloc[split.test])
    assert run.result["search"]["test"] == pytest.approx(r2_score(split.y[split.test], predicted))
    assert sorted(run.models["explanation"]["rows"]) == sorted(split.test)


def test_explanations_agree_with_scikit_learn(run):
    split, explanation = run.models["split"], run.models["explanation"]
    pipeline = make_reference(run.models["search"]["tuned"], split.X)
    dependence, losses, curves = run.models["dependence"], [], []
    for training, held_out in split.folds:
        pipeline.fit(split.X.iloc[training], split.y[training])
        X, y = split.X.iloc[held_out], split.y[held_out]
        losses.append(permutation_importance(pipeline, X, y, random_state=0).importances_mean)
        grid = {"Fare": dependence["grid"]}
        curves.append(partial_dependence(pipeline, X, ["Fare"], custom_values=grid)["average"][0])
    # The two implementations use different permutations.
    assert list(explanation["importance"].values()) == pytest.approx(
        np.mean(losses, axis=0), abs=0.03
    )
    assert max(explanation["importance"], key=explanation["importance"].get) == "Sex"
    sizes = [len(held_out) for _, held_out in split.folds]
    assert dependence["means"][:, 1] == pytest.approx(np.average(curves, axis=0, weights=sizes))

    X, y = split.X.iloc[split.training], split.y[split.training]
    folds = [[np.searchsorted(split.training, rows) for rows in fold] for fold in split.folds]
    probabilities = cross_val_predict(pipeline, X, y, cv=folds, method="predict_proba")
    assert explanation["roc"][1][2] == pytest.approx(roc_auc_score(y, probabilities[:, 1]))


def test_test_rows_do_not_affect_training_results(run):
    altered = TABLE.copy()
    altered.loc[run.models["split"].test, ["Age", "Fare"]] += 1000.5
    other = pyml.run("own-data", table=altered, target="Survived", algorithm="linear")
    for name in ("scores", "search", "importance", "predictions"):
        assert other.result[name] == run.result[name], name


def test_tree_thresholds_are_in_table_units():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"g": rng.uniform(3000, 5000, 400), "k": rng.choice(list("abc"), 400)})
    table["y"] = 10.0 * (table["g"] > 4200) + (table["k"] == "b")
    first, second, *_ = get_last(experiment.train_rules(make_split(table, "y", "regression")))[
        "questions"
    ].values()
    assert first == {"column": "g", "threshold": pytest.approx(4200, abs=15)}
    assert second == {"column": "k", "category": "b"}


def test_duplicates_stay_in_one_subset_of_every_split():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(100, 3)), columns=list("abc"))
    table["y"] = rng.integers(2, size=100)
    split = make_split(pd.concat([table] * 3, ignore_index=True), "y")
    assert split.handled["copies"] == 200
    for training, held_out in [(split.training, split.test), *split.folds]:
        assert not set(training % 100) & set(held_out % 100)
    forest = {"forest": experiment.make_models(split)["forest"]}
    assert np.mean(get_last(experiment.cross_validate(split, forest, None))["forest"]) < 0.7


def test_coincidental_duplicates_are_not_grouped():
    split = make_split(TABLE, "Survived", features=["Sex", "Pclass"])
    assert not split.handled["copies_kept_together"]
    assert len(split.test) == 60


def test_missing_targets_and_rare_classes_are_counted_and_left_out():
    y = ["a"] * 30 + ["b"] * 5 + ["c"] * 4 + [None] * 3
    split = make_split(pd.DataFrame({"x": np.arange(42.0), "y": y}), "y")
    assert split.classes == ["a", "b"]
    assert (split.handled["missing_target"], split.handled["rare_rows"]) == (3, 4)
    for rows in (split.test, *(rows for fold in split.folds for rows in fold)):
        assert set(split.y[rows]) == {0, 1}


def test_imbalance_enables_weights_and_balanced_accuracy():
    rng = np.random.default_rng(0)
    y = (rng.random(600) < 0.08).astype(int)
    split = make_split(pd.DataFrame({"x": rng.normal(size=600) + 1.5 * y, "y": y}), "y")
    assert split.metric == "balanced_accuracy"
    actual = get_last(experiment.cross_validate(split, {"": LogisticRegression()}, None))[""]
    reference = make_pipeline(StandardScaler(), LogisticRegression(class_weight="balanced"))
    expected = cross_val_score(reference, split.X, y, cv=split.folds, scoring="balanced_accuracy")
    assert actual == pytest.approx(expected)
    predictions = rng.integers(2, size=600)
    assert experiment.score(split.metric, y, predictions) == balanced_accuracy_score(y, predictions)


def test_models_over_budget_are_skipped():
    table = make_passengers(30_000)
    slow_models = find_slow_models(table, "Survived", "classification", FEATURES, 5)
    assert list(slow_models) == ["svm"]
    assert not find_slow_models(table, "Survived", "classification", FEATURES, 1000)
    states = experiment.train_comparison(make_split(TABLE, "Survived"), slow_models, None)
    skipped = next(state for state in states if state["scores"])["skipped"]
    assert skipped == {"svm": {"skipped": "too_slow", "seconds": slow_models["svm"]}}


def test_dates_of_any_century_become_years():
    dates = np.array(["0224-01-01", "2024-07-01", "9999-12-31", "NaT"], "datetime64[us]")
    years = experiment.tidy(pd.DataFrame({"day": dates}))["day"]
    assert years.tolist() == pytest.approx([224, 2024.5, 10_000, np.nan], abs=0.01, nan_ok=True)


@pytest.mark.parametrize(
    ("y", "problem"),
    [(np.nan, "one_value"), (1, "one_value"), (TABLE["Fare"] * 1e200, "too_large")],
)
def test_an_unusable_target_is_named_as_the_problem(y, problem):
    assert pyml.run("own-data", table=TABLE.assign(y=y), target="y").result == {"problem": problem}


@pytest.mark.filterwarnings("error", "ignore:.*serial mode:UserWarning")
@pytest.mark.parametrize("jobs", [None, 2])
def test_cross_validate_yields_per_fit_and_closes_without_warnings(jobs):
    split = make_split(TABLE, "Survived", features=FEATURES)
    steps = experiment.cross_validate(split, {"": LogisticRegression()}, jobs)
    assert [len(next(steps)[""]) for _ in range(3)] == [0, 1, 2]
    steps.close()


# Leaves the baseline, kNN and the tree, which train quickly.
WITHOUT_SLOW_MODELS = {
    f'"{name}": ': f'# "{name}": '
    for name in ("linear", "bayes", "forest", "boosting", "svm", "network")
}


def test_suggestion_lowers_the_score_of_knn_but_not_of_the_tree():
    runs = [
        load_with_replacements("own-data", WITHOUT_SLOW_MODELS, source).run(
            {"stage": "compare", "algorithm": "knn"}, lazy=True
        )
        for source in (None, apply_suggestion(find_lab("own-data")))
    ]
    original, edited = (run.result["scores"] for run in runs)
    assert edited["knn"]["cv"] < original["knn"]["cv"] - 0.1
    assert edited["tree"]["cv"] == pytest.approx(original["tree"]["cv"], abs=0.01)
    (line,) = find_text_arguments(runs[1], "mean")
    assert line["mean"]["value"] == pytest.approx(edited["knn"]["cv"])


def test_replaced_model_is_tuned_without_the_parameters_that_it_lacks():
    replacements = WITHOUT_SLOW_MODELS | {"DecisionTreeClassifier(max_depth=5)": "GaussianNB()"}
    edited = load_with_replacements("own-data", replacements).experiment
    split = make_split(TABLE, "Survived", features=["Fare"])
    search = get_last(edited.train_search(split, "tree", None))
    assert search["candidates"] == [{}]
    assert "pipeline" in search
    assert get_last(edited.train_rules(split))["questions"]


def test_only_settings_at_their_default_are_adapted_to_the_table():
    replacements = {"(max_depth=5)": "(random_state=7)"}
    edited = load_with_replacements("own-data", replacements).experiment
    models = edited.make_models(make_split(TABLE, "Survived", features=["Fare"]))
    assert (models["tree"].random_state, models["forest"].random_state) == (7, 0)


def test_a_worker_needs_no_pyml_to_score_a_fold(monkeypatch):
    cloudpickle = pytest.importorskip("cloudpickle")  # Older versions of joblib bundle their own.
    module = get_runner("own-data").experiment
    split = make_split(TABLE, "Survived", features=["Fare"])
    arguments = LogisticRegression(), module.preprocess_fold(split, *split.folds[0])
    payload = cloudpickle.dumps((module.fit_and_score, arguments))
    with monkeypatch.context() as patch:
        for name in [name for name in sys.modules if name.partition(".")[0] == "pyml"]:
            patch.setitem(sys.modules, name, None)
        fit_and_score, received = pickle.loads(payload)
        assert fit_and_score(*received) == module.fit_and_score(*arguments)


def test_feature_sources_follow_an_encoder_that_drops_a_category():
    replacements = {"max_categories=max_categories": 'drop="first"'}
    edited = load_with_replacements("own-data", replacements).experiment
    split = make_split(TABLE, "Survived", features=["Sex"])
    fold = edited.preprocess_fold(split, split.training, [])
    assert edited.get_feature_sources(fold.preprocessor) == [{"column": "Sex", "category": "male"}]
