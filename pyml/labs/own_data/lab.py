from collections.abc import Callable
from importlib import import_module
from typing import Any

from pyml.datasets.tables import EXAMPLES
from pyml.evaluation.seal import seal_params
from pyml.lab import Algorithm, Lab, Prediction, Run, Task, Values
from pyml.labs.own_data.derived import DERIVED, remove_unused_data
from pyml.labs.own_data.values import (
    MODELS,
    TRAINING_TABS,
    ColumnName,
    ColumnNames,
    Entries,
    Jobs,
    SecondFile,
)
from pyml.limits import MAX_FILE_BYTES
from pyml.params import Choice, Integer, Kept, Language, Number, Seal
from pyml.params.tables import RawFile, TableFile
from pyml.plane.origin import RECEIVING_LABS
from pyml.runner import completed

STAGES = ["table", "columns", "scatter", "compare", "test", "explain", "predict"]
ASPECTS = ["errors", "influence", "worst", "subgroups", "tree"]
DATA_NAMES = ["table", "example", "language", "target", "task", "features", "group", "time"]
SEALED_NAMES = [*DATA_NAMES, "algorithm", "budget", "seed"]
# Column indices, which are the same in both languages.
CAR_COLUMNS = {"cylinders": 2, "power": 4, "mass": 5, "year": 7}


def _import_lazily(module: str, function: str, **arguments: str) -> Callable[[Run], Any]:
    """Defer the import of a view module, so that listing the labs does not import pandas."""
    path = f"pyml.labs.own_data.{module}"
    return lambda run: getattr(import_module(path), function)(run, **arguments)


def _check_new_rows(values: Values) -> dict[str, Any]:
    """Raise the error of an unreadable `new_rows`. The page shows it only under Predict."""
    if values.get("new_rows") is not None and (error := completed(LAB, values)["second_error"]):
        raise error
    return dict(values)


def _is_example(run: Run, name: str) -> bool:
    is_target = run["target"] == EXAMPLES[name].target[run["language"]]
    return not run["table"] and run["example"] == name and is_target and not run.output["problem"]


def _is_accurate_with_two_features(run: Run) -> bool:
    if not _is_example(run, "penguins") or run.models["split"].X.shape[1] > 2:
        return False
    return any(score.get("cv", 0) >= 0.95 for score in run.output["scores"].values())


def _is_gentoo(run: Run) -> bool:
    if not _is_example(run, "penguins") or not run["case"]:
        return False
    masses = run["frame"].iloc[:, 5].groupby(run["frame"][run["target"]]).mean()
    return bool(run.output["predictions"] == [masses.idxmax()])  # Gentoos are the heaviest.


def _get_top_feature(run: Run) -> str:
    importance, names = run.output["importance"] or {}, run["frame"].columns
    return max(CAR_COLUMNS, key=lambda key: importance.get(names[CAR_COLUMNS[key]], 0))


LAB = Lab(
    id="own-data",
    chapter="your-turn",
    position=1,
    params=[
        Choice("stage", "table", options=STAGES, passing=True),
        Language("language", "en"),
        Choice("example", "penguins", options=list(EXAMPLES)),
        TableFile("table"),
        # Holds a file until it parses. The extra byte lets the reader report an oversized file.
        RawFile("upload", passing=True, limit=MAX_FILE_BYTES + 1),
        Entries("correction"),
        ColumnName("target"),
        Choice("task", options=["classification", "regression"]),
        ColumnNames("features"),
        ColumnName("group"),
        ColumnName("time"),
        Integer("seed", 0, low=0, high=2**32 - 1, slider=False),
        Number("budget", 5, low=1, high=100_000, log=True, format="d"),
        Jobs("jobs"),
        Choice("algorithm", "best", options=["best", *MODELS]),
        Seal("open_test", False, settings=SEALED_NAMES, data=["table", "example"]),
        *seal_params(SEALED_NAMES)[1:],
        Choice("aspect", "errors", options=ASPECTS, passing=True),
        *(
            ColumnName(name, passing=True, private=True)
            for name in ("across", "up", "feature", "by")
        ),
        Choice("taker", "knn", options=list(RECEIVING_LABS), passing=True),
        Integer("page", 0, low=0, high=500, passing=True, private=True),
        Entries("case"),
        SecondFile("new_rows"),
        RawFile("new_upload", passing=True, limit=MAX_FILE_BYTES + 1),
        *map(Kept, ["source", "frame", "multi_selects", "findings", "slow_models"]),
        *map(Kept, ["proposal", "group_column", "time_column", "cases", "second", "second_error"]),
    ],
    tabs="stage",
    derived=DERIVED,
    only_on={
        "comparison": TRAINING_TABS,
        "search": TRAINING_TABS[1:],
        "random_scores": ["compare", "test"],
        "held_out": ["explain"],
        "explanation": ["explain"],
        "dependence": ["explain"],
        "rules": ["explain"],
        "answers": ["predict"],
    },
    actions={
        "read": _import_lazily("table_view", "read_upload"),
        "read_new": _import_lazily("predict_view", "read_new_upload"),
        "send_points": _import_lazily("scatter_view", "send_points"),
        "send_texts": _import_lazily("scatter_view", "send_texts"),
        "xlsx": _import_lazily("prediction_file", "download_predictions", kind="xlsx"),
        "csv": _import_lazily("prediction_file", "download_predictions", kind="csv"),
    },
    view=_import_lazily("view", "view"),
    algorithm=Algorithm(
        "pyml.algorithms.tabular_workflow",
        suggestion='scaler = "passthrough"',
        values={"stage": "compare"},
    ),
    results=[
        "problem",
        "untested",
        "tree",
        "data",
        "split",
        "metric",
        "scores",
        "search",
        "importance",
        "predictions",
    ],
    extend_result=_import_lazily("subgroups", "report_subgroups"),
    prepare_call=_check_new_rows,
    prepare_export=remove_unused_data,
    tasks=[
        Task(
            "two",
            _is_accurate_with_two_features,
            solution={"stage": "compare", "features": ["Bill length (mm)", "Bill depth (mm)"]},
        ),
        Task(
            "gentoo",
            _is_gentoo,
            solution={
                "stage": "predict",
                "case": {
                    "Flipper length (mm)": "220",
                    "Bill depth (mm)": "15",
                    "Body mass (g)": "5200",
                },
            },
        ),
        Prediction(
            "cars",
            options=list(CAR_COLUMNS),
            setup={
                "stage": "explain",
                "aspect": "influence",
                "example": "cars",
                "algorithm": "boosting",
                **dict.fromkeys(["table", "target", "task", "features"]),
            },
            answer=_get_top_feature,
        ),
    ],
)
