"""`pyml.run` uses every given value and returns the fitted model, in every lab."""

import numpy as np
import pandas as pd
import pytest
from sklearn.cluster import KMeans
from sklearn.datasets import make_blobs
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.naive_bayes import GaussianNB, MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

import pyml
from pyml.calls.arguments import resolve_call
from pyml.export import exported
from pyml.params import Steps
from pyml.registry import find_lab
from pyml.tables import read_table
from support.scenes import LAB_IDS

# A large sample weight leaves LogisticRegression without regularisation.
REFERENCES = {
    "knn": lambda X, y: KNeighborsClassifier(7).fit(X, y),
    "naive-bayes": lambda X, y: GaussianNB().fit(X, y),
    "logistic-regression": lambda X, y: LogisticRegression(tol=1e-9).fit(X, y, [1e9] * len(y)),
    "tree": lambda X, y: DecisionTreeClassifier(max_depth=3, random_state=0).fit(X, y),
    "svm": lambda X, y: SVC(kernel="linear", C=0.1).fit(X, y),
    "forest": lambda X, y: RandomForestClassifier(
        50, max_depth=5, max_features=1, random_state=0
    ).fit(X, y),
}
LABEL_PAIRS = [(0, 1), (1, 2), (-1, 1), ("a", "b"), (False, True), (7.0, 30.0)]


def make_data(seed, labels=(0, 1)):
    rng = np.random.default_rng(seed)
    class_indices = rng.permutation(np.arange(60) % 2)
    X = rng.normal(size=(60, 2)) + np.outer(class_indices - 0.5, rng.uniform(-1.5, 1.5, 2))
    return X.clip(-5, 5), np.array(labels)[class_indices], rng.uniform(-2, 2, 2)


@pytest.mark.parametrize(("seed", "labels"), list(enumerate(LABEL_PAIRS)))
@pytest.mark.parametrize("lab", REFERENCES)
def test_classifier_matches_scikit_learn_for_any_labels(lab, seed, labels):
    X, y, query = make_data(seed, labels)
    frame = pd.DataFrame({"width": X[:, 0], "height": X[:, 1], "kind": y})
    points = [frame, np.column_stack([X, y]), frame.to_numpy().tolist()][seed % 3 - (seed == 3) * 2]
    result, reference = pyml.run(lab, points=points, query=query).result, REFERENCES[lab](X, y)
    assert result["prediction"] == reference.predict([query])[0]
    assert result["scores"]["training"] == pytest.approx(reference.score(X, y))
    if hasattr(reference, "coef_"):
        assert result["weights"] == pytest.approx(reference.coef_[0], abs=1e-3)
        assert result["bias"] == pytest.approx(reference.intercept_[0], abs=1e-3)


@pytest.mark.parametrize("name", ["points", "samples"])
def test_linear_regression_returns_the_fitted_line(name):
    X, _, _ = make_data(0)
    result = pyml.run("linear-regression", **{name: X}).result
    reference = LinearRegression().fit(X[:, :1], X[:, 1])
    assert result["weights"] == pytest.approx(reference.coef_)
    assert result["intercept"] == pytest.approx(reference.intercept_)
    manual_result = pyml.run("linear-regression", samples=X, mode="hand").result
    assert (
        manual_result["least_squares"]["weights"] == result["weights"] != manual_result["weights"]
    )


@pytest.mark.parametrize("seed", range(5))
def test_k_means_initialises_from_the_data(seed):
    X, _ = make_blobs(90, centers=3, cluster_std=0.05, center_box=(2, 4.5), random_state=seed)
    result = pyml.run("k-means", points=pd.DataFrame(X), k=3).result
    assert result["inertia"] == pytest.approx(KMeans(3, n_init=10, random_state=0).fit(X).inertia_)
    assert min(result["sizes"]) > 0


@pytest.mark.parametrize("labels", LABEL_PAIRS)
def test_roc_accepts_any_two_labels(labels):
    X, y, _ = make_data(1, labels)
    result = pyml.run("roc", scores=pd.Series(X[:, 0]), labels=pd.Series(y)).result
    assert result["auc"] == pytest.approx(roc_auc_score(y, X[:, 0]))


def test_spam_accepts_string_labels_and_returns_its_parameters():
    values = {"messages": ["win a prize", "see you at school"], "message": "a prize"}
    result = pyml.run("spam", labels=["Spam", "ok"], **values).result
    assert result["is_spam"] is True
    vectorizer = CountVectorizer(token_pattern=r"\w+", vocabulary=result["words"])
    reference = MultinomialNB().fit(vectorizer.transform(values["messages"]), [1, 0])
    assert result["likelihoods"] == pytest.approx(np.exp(reference.feature_log_prob_))


@pytest.mark.parametrize("lab", list(map(find_lab, LAB_IDS)), ids=LAB_IDS)
def test_calls_train_to_completion_and_accept_every_example(lab):
    values = resolve_call(lab, {}).values
    assert all(values[param.name] is None for param in lab.params if isinstance(param, Steps))
    for example in lab.list_examples():
        assert resolve_call(lab, example).values.keys() >= example.keys()


THREE_CLASSES = [[0, 0, 0], [1, 1, 1], [2, 0, 2]]


@pytest.mark.parametrize(
    ("lab", "values", "expected_text"),
    [
        ("logistic-regression", {"points": THREE_CLASSES}, "up to 2 classes here, but has 3"),
        ("linear-regression", {"points": THREE_CLASSES}, "up to 2 classes"),
        ("logistic-regression", {"mode": "logistic", "w1": 2}, "w1 has no effect"),
        (
            "linear-regression",
            {"mode": "hand", "points": THREE_CLASSES[:2]},
            "points has no effect",
        ),
        ("knn", {"mode": "regression", "points": THREE_CLASSES}, "points has no effect"),
        ("knn", {"points": THREE_CLASSES, "shape": "spiral"}, "shape only serves"),
        ("knn", {"points": [[0, 0], [1, 1]]}, "third column"),
        ("knn", {"points": [[0, 0, None]]}, "numbers or texts as classes"),
        ("k-means", {"points": [[0, 0]], "k": 3}, "at least 3"),
        ("k-means", {"centres": [[0, 0]], "k": 3}, "must match"),
        ("spam", {"labels": []}, "labels needs messages"),
        ("spam", {"messages": []}, "messages needs labels"),
        ("spam", {"messages": ["a", "b"], "labels": ["x", "y"]}, "which class is positive"),
        ("roc", {"scores": [1, 2, 3], "labels": [0, 1, 2]}, "up to 2 classes"),
    ],
)
def test_unusable_value_raises_input_error(lab, values, expected_text):
    with pytest.raises(pyml.InputError, match=expected_text):
        pyml.run(lab, **values)


def test_value_selects_the_mode_that_uses_it():
    assert pyml.run("logistic-regression", w1=2).result["weights"][0] == 2
    assert pyml.run("svm", gamma=3).model.kernel == "rbf"
    with pytest.warns(UserWarning, match="gamma has no effect"):
        assert pyml.run("svm", kernel="poly", gamma=3).model.kernel == "poly"


def test_mutating_a_run_does_not_affect_later_results():
    expected = pyml.run("knn").result
    run = pyml.run("knn")
    run.output["scores"]["training"] = 0
    run["points"][:] = 0
    vars(run.model).clear()
    assert pyml.run("knn").result == expected
    assert pyml.run("knn", query=[1, 1]).result["scores"] == expected["scores"]


def test_table_is_copied_and_its_mutation_is_detected():
    def get_first_cell(table):
        return pyml.run("own-data", table=table)["table"].frame.iloc[0, 0]

    frame = pd.DataFrame({"x": [1.5, 2.5], "y": ["a", "b"]})
    run = pyml.run("own-data", table=frame)
    run["table"].frame.iloc[0, 0] = 9
    assert get_first_cell(frame) == 1.5
    table = read_table(frame)
    assert get_first_cell(table) == 1.5
    table.frame.iloc[0, 0] = 9
    assert get_first_cell(table) == 9


def test_export_preserves_class_labels():
    X, y, query = make_data(2, ("cat", "dog"))
    values = {"points": np.column_stack([X, y]), "query": query}
    variables = {}
    exec(exported(find_lab("naive-bayes"), values, "py").contents("en"), variables)
    assert variables["result"] == pyml.run("naive-bayes", **values).result
    assert [entry["class"] for entry in variables["result"]["classes"]] == ["cat", "dog"]
