from pyml.exercise import Exercise, Variables
from pyml.exercises.iris_workflow.steps import WORKFLOW
from pyml.exercises.iris_workflow.variables import find_scores
from pyml.lab import Values
from pyml.scene import Axis, Dots, Labels, Num, Plot, Text

MAX_MODEL_COUNT, MAX_NAME_LENGTH = 6, 16


def draw_scores(variables: Variables, _: Values) -> Plot:
    scores = dict(list(find_scores(variables).items())[:MAX_MODEL_COUNT])
    x, y = [max(0.8, min(1.0, float(score))) for score in scores.values()], range(len(scores))
    names = [str(name)[:MAX_NAME_LENGTH] for name in scores]
    labels = [
        [name, " ", Num(float(score), ".1%")]
        for name, score in zip(names, scores.values(), strict=True)
    ]
    marks = [Dots(x, y, tone="accent", size=5), Labels(0.8, y, labels, anchor="start", dx=4)]
    x_axis = Axis(0.8, 1.01, ticks=[0.8, 0.9, 1], format=".0%")
    return Plot(marks, x_axis, Axis(len(scores) - 0.5, -0.5), Text("picture"), aspect=1)


EXERCISE = Exercise(
    id="iris-workflow",
    position=17,
    labs=["iris", "cross-validation", "python"],
    goal=WORKFLOW,
    mistakes={
        "split_order": ("X_train, X_test, y_train,", "X_train, y_train, X_test,"),
        "stratify": ("stratify=y, ", ""),
        "test_size": ("test_size=0.3", "test_size=30"),
        "class_for_model": ('"svm": SVC()', '"svm": SVC'),
        "no_classifier": ('"svm": SVC()', '"svm": None'),
        "few_kinds": ('"svm": SVC()', '"svm": KNeighborsClassifier(1)'),
        "not_averaged": (".mean()", ""),
        "other_scores": ("(model, X_train, y_train", "(model, X, y"),
        "fit": ("search.fit(X_train, y_train)", ""),
        "few_candidates": ("[0.01, 0.1, 1]", "[1]"),
        "other_flowers": ("search.fit(X_train, y_train)", "search.fit(X, y)"),
        "no_test": ("search.score(X_test, y_test)", "search.best_score_"),
    },
    draw=draw_scores,
)
