"""Split a table, compare models by cross-validation, then tune, test and explain one."""

import warnings
from collections.abc import Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from functools import cache, partial
from inspect import signature
from itertools import product
from types import FunctionType
from typing import Any

import numpy as np
import pandas as pd
from joblib import Parallel, delayed, parallel_config
from sklearn.base import clone
from sklearn.compose import ColumnTransformer, TransformedTargetRegressor
from sklearn.ensemble import (
    RandomForestClassifier,
)
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import accuracy_score, auc, balanced_accuracy_score, r2_score, roc_curve
from sklearn.model_selection import (
    GridSearchCV,
    KFold,
    ParameterGrid,
    StratifiedGroupKFold,
    StratifiedKFold,
    TimeSeriesSplit,
)
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor, export_text
from sklearn.utils import shuffle
from sklearn.utils.class_weight import compute_sample_weight
from sklearn.utils.validation import has_fit_parameter

from pyml.algorithms.tabular_workflow import (
    fit_model,
    make_classifiers,
    make_regressors,
    make_transformers,
    validate_model,
)

FOLD_COUNT = 5
MIN_ROW_COUNT = 15  # For regression. With fewer, a fold's R² is not defined.
MIN_CLASS_SIZE = 5  # With fewer rows, a class cannot be in both training and test sets.
MAX_CLASS_COUNT = 50
MAX_MAGNITUDE = 1e30  # Trees use float32, in which larger values would overflow.
MAX_CLASS_RATIO = 3  # Largest class size / smallest. Above it, classes count as imbalanced.
SECONDS_PER_YEAR = 365.2425 * 24 * 3600
WEEK = 7 / 365.2425  # In years.
DATE_PARTS = [None, "month", "weekday", "hour"]  # None is the date itself.
METRICS = {"accuracy": accuracy_score, "balanced_accuracy": balanced_accuracy_score, "r2": r2_score}

# 1. The models, and the hyperparameter grids.


def make_unadapted_models(split: "Split") -> dict[str, Any]:
    return make_classifiers() if split.classes else make_regressors()


def make_models(split: "Split") -> dict[str, Any]:
    """Return the models, with the seed and with defaults that suit the table."""
    models = make_unadapted_models(split)
    leaf_size = int(np.clip(len(split.training) // 25, 2, 20))
    for model in models.values():
        replace_defaults(getattr(model, "regressor", model), random_state=split.seed)
    # Early stopping would split a large table at random.
    replace_defaults(models.get("boosting"), min_samples_leaf=leaf_size, early_stopping=False)
    forest = models.get("forest")
    if split.metric == "balanced_accuracy" and isinstance(forest, RandomForestClassifier):
        # Unlike `sample_weight`, `class_weight` acts the same before and after scikit-learn 1.9.
        # Weights have little effect on single-row leaves, so the leaves are larger.
        replace_defaults(
            forest, class_weight="balanced_subsample", min_samples_leaf=min(leaf_size, 5)
        )
    return models


def replace_defaults(model: Any, **params: Any) -> None:
    """Set those of `params` that `model` has, and that are still at scikit-learn's default."""
    if not hasattr(model, "set_params"):
        return
    declared = signature(type(model)).parameters
    for name in params.keys() & declared.keys():
        if getattr(model, name) == declared[name].default:
            setattr(model, name, params[name])


def make_param_grid(name: str, split: "Split") -> dict[str, list[Any]]:
    max_k = min(len(training) for training, _ in split.folds)
    grids: dict[str, dict[str, list[Any]]] = {
        "linear": {"C" if split.classes else "alpha": [0.01, 0.1, 1, 10, 100]},
        "knn": {"n_neighbors": [k for k in (1, 3, 5, 9, 15, 25) if k <= max_k]},
        "bayes": {"var_smoothing": [0.001, 0.01, 0.1, 1]},
        "tree": {"max_depth": [2, 3, 5, 8], "min_samples_leaf": [1, 5]},
        "forest": {"min_samples_leaf": [1, 3, 10]},
        "boosting": {"learning_rate": [0.1, 0.3], "max_depth": [2, 4, 6]},
        "svm": {"C": [0.1, 0.3, 1, 3, 10]},
        "network": {"alpha": [0.001, 0.1, 1, 10]},
    }
    return grids.get(name, {})


def translate_grid(model: Any, grid: dict[str, list[Any]]) -> dict[str, list[Any]]:
    """Return `grid` with the parameter names that `model` has."""
    if isinstance(model, TransformedTargetRegressor):
        return {f"regressor__{name}": values for name, values in grid.items()}
    if "C" in grid and "alpha" in model.get_params():  # LogisticRegression, from version 1.10 on.
        return {"alpha": [1 / C for C in grid["C"]]}
    return grid


def filter_grid(model: Any, grid: dict[str, list[Any]]) -> dict[str, list[Any]]:
    """Return `grid` without the parameters that `model` lacks, as a replaced model may."""
    names = model.get_params().keys()
    return {
        name: values
        for name, values in grid.items()
        if translate_grid(model, {name: values}).keys() <= names
    }


# 2. Splitting. Rows are identified by their index in X and y.


@dataclass
class Split:
    X: pd.DataFrame
    y: Any  # Numbers, or indices into `classes`.
    classes: list[Any]  # Empty for regression.
    seed: int
    handled: dict[str, Any]  # Statistics on missing targets, rare classes and duplicates.
    problem: str | None = None  # The reason why no model can be tested.
    metric: str = "r2"
    kind: str = "random"  # Or "groups", or "time".
    column: str | None = None  # The column with the groups or the times.
    groups: Any = None  # Each row's group id, or its rank in time. No split divides equal ones.
    training: Any = None
    test: Any = None
    folds: list[Any] = field(default_factory=list)  # Pairs of training and held-out rows.
    dates: list[str] = field(default_factory=list)  # The columns of X that hold dates.
    multi_selects: dict[str, str] = field(default_factory=dict)  # Column name -> separator.
    date_unit: str | None = None  # The precision of a target that is a date.


def tidy(frame: pd.DataFrame) -> pd.DataFrame:
    """Convert each column to floats or strings. Nothing is fitted, so nothing can leak."""

    def convert_column(column: pd.Series) -> Any:
        if pd.api.types.is_datetime64_any_dtype(column):
            seconds = (column.dt.as_unit("s") - np.datetime64(0, "s")) / np.timedelta64(1, "s")
            return 1970 + seconds / SECONDS_PER_YEAR
        if pd.api.types.is_numeric_dtype(column):
            return column.to_numpy(float, na_value=np.nan).clip(-MAX_MAGNITUDE, MAX_MAGNITUDE)
        return column.astype(object).fillna("")  # Missing values form their own category.

    return pd.DataFrame({name: convert_column(frame[name]) for name in frame}, index=frame.index)


def convert_to_dates(years: Any, unit: str = "s") -> pd.DatetimeIndex:
    """Invert the conversion of dates in `tidy`, rounding to `unit`."""
    seconds = ((np.asarray(years) - 1970) * SECONDS_PER_YEAR).round()
    return pd.DatetimeIndex(seconds.astype("datetime64[s]")).round(unit)


def group_duplicates(X: pd.DataFrame, seed: int) -> tuple[Any, int]:
    """Return each row's group id, which duplicates share, and the number of duplicate rows.

    A duplicate in the test set would reward memorization. But with few possible values, rows can be
    equal by chance. If shuffled columns give half as many duplicates, each row is its own group.
    """
    rng = np.random.default_rng(seed)
    codes = {name: pd.factorize(X[name])[0] for name in X}
    groups = pd.factorize(pd.util.hash_pandas_object(pd.DataFrame(codes), index=False))[0]
    duplicate_count = len(X) - len(np.unique(groups))
    shuffled = pd.DataFrame({name: rng.permutation(column) for name, column in codes.items()})
    is_coincidental = duplicate_count and shuffled.duplicated().sum() >= duplicate_count / 2
    return np.arange(len(X)) if is_coincidental else groups, duplicate_count


def make_group_folds(split: Split, rows: Any) -> list[Any]:
    """Return (training, held-out) pairs of `rows`, stratified by class. No group is divided."""
    _, first_rows, groups = np.unique(split.groups[rows], return_index=True, return_inverse=True)
    labels = split.y[rows] if split.classes else np.zeros(len(rows), int)
    fold_count = min(FOLD_COUNT, len(first_rows), max(int(np.bincount(labels).min()), 2))
    if fold_count < 2:
        return []
    if len(first_rows) < min(len(rows), 500):
        groups = shuffle(np.arange(len(first_rows)), random_state=split.seed)[groups]
        pairs = StratifiedGroupKFold(fold_count).split(rows, labels, groups)
        return [(rows[training], rows[held_out]) for training, held_out in pairs]
    # Each row is a group, or there are too many for StratifiedGroupKFold: split their first rows.
    splitter_type = StratifiedKFold if split.classes else KFold
    splitter = splitter_type(fold_count, shuffle=True, random_state=split.seed)
    masks = [np.isin(groups, ids) for _, ids in splitter.split(first_rows, labels[first_rows])]
    return [(rows[~mask], rows[mask]) for mask in masks]


def make_time_folds(split: Split, rows: Any, held_out_fraction: float) -> list[Any]:
    """Return (training, held-out) pairs of `rows`. All held-out rows are later than training."""
    times, pairs = split.groups[rows], []
    size = max(round(len(rows) * held_out_fraction), 2)
    fold_count = min(FOLD_COUNT, (len(rows) - 5) // size)
    if fold_count < 2:
        return []
    sorted_times = np.sort(times)
    for earlier, later in TimeSeriesSplit(fold_count, test_size=size).split(sorted_times):
        start, end = sorted_times[earlier[-1]], sorted_times[later[-1]]
        pairs.append((rows[times <= start], rows[(times > start) & (times <= end)]))
    return pairs


def make_folds(split: Split, rows: Any, is_test: bool = False) -> list[Any]:
    """Return the (training, held-out) pairs of `rows` on which a model can be fitted and scored."""
    if split.kind == "time":
        pairs = make_time_folds(split, rows, held_out_fraction=1 / 5 if is_test else 1 / 8)
    else:
        with ignore_warnings():
            pairs = make_group_folds(split, rows)
    min_size = 1 if split.classes else 2  # R² is not defined for one row.
    return [
        # kNN breaks ties by the order of its training rows, so the file's order must not remain.
        (shuffle(training, random_state=split.seed), held_out)
        for training, held_out in pairs
        if len(training) >= 5 and len(held_out) >= min_size and np.ptp(split.y[training]) > 0
    ]


def select_rows(
    frame: pd.DataFrame, target: str, task: str, features: list[str], seed: int
) -> Split:
    """Return the rows that have a target, without rare classes, and with duplicates as groups."""
    labelled = frame[frame[target].notna()]
    X = tidy(labelled[[name for name in frame if name in features and name != target]])
    y = tidy(labelled[[target]])[target]
    handled: dict[str, Any] = {"missing_target": len(frame) - len(labelled)}
    if labelled[target].nunique() < 2:
        return Split(X, y, [], seed, handled, "one_value")
    if y.dtype == float and y.abs().max() >= MAX_MAGNITUDE:
        return Split(X, y, [], seed, handled, "too_large")
    if not X.shape[1]:
        return Split(X, y, [], seed, handled, "no_features")
    if task == "regression" and y.dtype == object:
        return Split(X, y, [], seed, handled, "not_numbers")

    groups, handled["copies"] = group_duplicates(X, seed)
    is_first = ~pd.Series(groups).duplicated().to_numpy()
    handled["copies_kept_together"] = not is_first.all()
    if task == "regression":
        problem = "few_rows" if is_first.sum() < MIN_ROW_COUNT else None
        return Split(X, y.to_numpy(), [], seed, handled, problem, groups=groups)

    class_sizes = y[is_first].value_counts()
    is_common = y.isin(class_sizes.index[class_sizes >= MIN_CLASS_SIZE]).to_numpy()
    has_small_classes = y[is_common].nunique() < 2 or (len(y) < 30 and is_common.mean() < 0.75)
    if has_small_classes and y.nunique() <= min(max(len(y) / 2, 4), MAX_CLASS_COUNT):
        labels, classes = pd.factorize(y, sort=True)
        return Split(X, labels, classes.tolist(), seed, handled, "few_rows", "accuracy")
    handled["rare_classes"] = sorted(y[~is_common].unique().tolist())
    handled["rare_rows"] = int((~is_common).sum())
    labels, classes = pd.factorize(y[is_common], sort=True)
    split = Split(X[is_common], labels, classes.tolist(), seed, handled, groups=groups[is_common])
    if not 2 <= len(classes) <= MAX_CLASS_COUNT:
        return replace(split, problem="few_classes" if len(classes) < 2 else "many_classes")
    # With imbalanced classes, always predicting the majority class has a high accuracy.
    is_imbalanced = np.bincount(labels).max() > MAX_CLASS_RATIO * np.bincount(labels).min()
    return replace(split, metric="balanced_accuracy" if is_imbalanced else "accuracy")


def train_split(
    frame: pd.DataFrame,
    target: str,
    task: str,
    features: list[str],
    seed: int,
    group_column: str | None = None,
    time_column: str | None = None,
    multi_selects: dict[str, str] | None = None,
) -> Split:
    """Seal a fifth of the rows as the test set, and divide the others into folds."""
    split = select_rows(frame, target, task, features, seed)
    split.dates = [name for name in frame.select_dtypes("datetime") if name in split.X]
    split.multi_selects = {
        name: sign for name, sign in (multi_selects or {}).items() if name in split.X
    }
    if pd.api.types.is_datetime64_any_dtype(frame[target]):
        split.date_unit = "D" if frame[target].dt.normalize().equals(frame[target]) else "s"
        split.classes = list(convert_to_dates(split.classes))
    rows = np.arange(len(split.y))
    if split.problem:
        return replace(split, training=rows if split.problem == "few_rows" else None)

    if time_column:  # A row without a time counts as the earliest, so it is only trained on.
        times = frame.loc[split.X.index, time_column].rank(method="dense", na_option="top")
        split = replace(split, kind="time", column=time_column, groups=times.to_numpy())
    elif group_column:  # A row without a group is a group of its own.
        codes = pd.factorize(frame.loc[split.X.index, group_column])[0]
        groups = np.where(codes < 0, len(rows) + rows, codes)
        split = replace(split, kind="groups", column=group_column, groups=groups)
    if pairs := make_folds(split, rows, is_test=True):
        # Large groups make the folds uneven, so take one with about a fifth of the rows.
        nearest = min(pairs, key=lambda pair: round(abs(len(pair[1]) / len(rows) - 0.2), 1))
        training, split.test = pairs[-1] if split.kind == "time" else nearest
        split.training = np.sort(training)
        split.folds = make_folds(split, split.training)
    if len(split.folds) < 2:
        problem = {"random": "few_rows", "groups": "few_groups", "time": "few_times"}[split.kind]
        return replace(split, problem=problem, training=rows)
    return split


# 3. Training. Imputation, scaling and encoding are fitted too, on a fold's training rows only.


def get_max_categories(X: pd.DataFrame) -> int:
    """Return the limit on one-hot columns per feature, so that a large table fits into memory."""
    return int(np.clip(12e6 / max(X.select_dtypes(exclude="number").size, 1), 3, 30))


def expand_dates(years: pd.DataFrame) -> Any:
    """Return four columns for each column of `years`, in the order of `DATE_PARTS`."""
    parts = []
    for name in years:
        dates = convert_to_dates(years[name])
        parts += [years[name], dates.month, dates.day_of_week + 1, dates.hour + dates.minute / 60]
    return np.column_stack(parts)


def split_options(cell: str, separator: str) -> list[str]:
    """Return the ticked options of a multi-select answer, or [""] if there is none."""
    return [option.strip() for option in cell.split(separator) if option.strip()] or [""]


def make_preprocessor(split: Split, is_scaled: bool = True) -> ColumnTransformer:
    limit = get_max_categories(split.X)
    imputer, scaler, encoder = make_transformers(limit)
    steps = [imputer, scaler] if is_scaled else [imputer]
    X = split.X.drop(columns=[*split.dates, *split.multi_selects])
    transformers: list[tuple[str, Any, Any]] = [
        ("numbers", make_pipeline(*steps), list(X.select_dtypes("number"))),
        ("dates", make_pipeline(FunctionTransformer(expand_dates), *steps), split.dates),
        ("categories", encoder, list(X.select_dtypes(exclude="number"))),
    ]
    for index, (name, separator) in enumerate(split.multi_selects.items()):
        analyzer = partial(split_options, separator=separator)
        counter = CountVectorizer(analyzer=analyzer, binary=True, max_features=2 * limit)
        transformers.append((f"options{index}", counter, name))
    return ColumnTransformer(transformers, sparse_threshold=0)


@dataclass
class Fold:
    """One fold's preprocessed rows, which all models share. The training rows come first."""

    preprocessor: ColumnTransformer
    X: Any
    y: Any
    cv: list[tuple[Any, Any]]  # One pair: the indices of the training rows and the held-out rows.
    metric: str


def preprocess_fold(split: Split, training: Any, held_out: Any, is_scaled: bool = True) -> Fold:
    preprocessor = make_preprocessor(split, is_scaled)
    with parallel_config("sequential"):  # Only the fits are worth sending to a cluster.
        X = preprocessor.fit_transform(split.X.iloc[training])
        if len(held_out):
            X = np.vstack([X, preprocessor.transform(split.X.iloc[held_out])])
    y = np.concatenate([split.y[training], split.y[held_out]])
    cv = [(np.arange(len(training)), np.arange(len(training), len(y)))]
    return Fold(preprocessor, X, y, cv, split.metric)


def make_fit_params(model: Any, fold: Fold) -> dict[str, Any]:
    """Return weights for the rows of `fold` that balance its classes, if `model` needs them."""
    needs_weights = fold.metric == "balanced_accuracy" and not getattr(model, "class_weight", None)
    if not (needs_weights and has_fit_parameter(model, "sample_weight")):
        return {}
    [(training, held_out)] = fold.cv
    weights = compute_sample_weight("balanced", fold.y[training])
    return {"sample_weight": np.concatenate([weights, np.ones(len(held_out))])}


def ignore_warnings() -> AbstractContextManager[None]:
    """Ignore warnings of a short training, and of classes that a fold lacks."""
    return warnings.catch_warnings(action="ignore", category=UserWarning)


def fit_on_fold(model: Any, fold: Fold) -> Any:
    [(training, _)] = fold.cv
    fit_params = {name: values[training] for name, values in make_fit_params(model, fold).items()}
    with ignore_warnings():
        return fit_model(model, fold.X[training], fold.y[training], fit_params)


def score(metric: str, y: Any, predicted: Any) -> float:
    with ignore_warnings():
        return float(METRICS[metric](y, predicted))


# joblib pickles this copy by value rather than by name, so a cluster's workers do not need pyml.
validate_on_worker = FunctionType(
    validate_model.__code__, validate_model.__globals__, argdefs=validate_model.__defaults__
)


def fit_and_score(model: Any, fold: Fold) -> float:
    params = make_fit_params(model, fold)
    with ignore_warnings(), parallel_config("sequential"):
        scores = validate_on_worker(model, fold.X, fold.y, fold.cv, fold.metric, params)
    return float(scores[0])


def cross_validate(
    split: Split, models: dict[Any, Any], jobs: int | None
) -> Iterator[dict[Any, list[float]]]:
    """Yield each model's fold scores after each fit."""
    scores: dict[Any, list[float]] = {name: [] for name in models}
    yield scores
    get_fold = cache(lambda index: preprocess_fold(split, *split.folds[index]))
    pairs = list(product(models, range(len(split.folds))))
    fits = (delayed(fit_and_score)(models[name], get_fold(index)) for name, index in pairs)
    results = Parallel(jobs or None, return_as="generator")(fits)
    try:
        for (name, _), result in zip(pairs, results, strict=True):
            scores[name].append(result)
            yield scores
    finally:
        with ignore_warnings():  # If the caller stops early, joblib warns of the cancelled fits.
            results.close()


def train_comparison(
    split: Split, slow_models: dict[str, float], jobs: int | None
) -> Iterator[dict[str, Any]]:
    """Cross-validate all models but `slow_models`, which has their estimated seconds per fit."""
    skipped: dict[str, Any] = {}
    yield {"scores": {}, "skipped": skipped, "done": False}
    if split.problem:
        return
    models = {}
    for name, model in make_models(split).items():
        if model is None:
            skipped[name] = {"skipped": "classes_only"}
        elif name in slow_models:
            skipped[name] = {"skipped": "too_slow", "seconds": slow_models[name]}
        else:
            models[name] = model
    for scores in cross_validate(split, models, jobs):
        yield {"scores": scores, "skipped": skipped, "done": False}
    yield {"scores": scores, "skipped": skipped, "done": True}


def best_of(scores: dict[Any, list[float]]) -> Any:
    """Return the key with the highest mean score; in a tie, the first."""
    return max(scores, key=lambda name: round(float(np.mean(scores[name])), 12))


def train_choice(comparison: dict[str, Any], algorithm: str) -> str | None:
    """Return `algorithm` if it was cross-validated, or else the name of the best model."""
    if not comparison["done"]:
        return None
    return algorithm if algorithm in comparison["scores"] else str(best_of(comparison["scores"]))


def train_search(split: Split, choice: str | None, jobs: int | None) -> Iterator[dict[str, Any]]:
    """Search the grid fold by fold, then refit the best candidate on all training rows."""
    model: Any = make_models(split)[choice] if choice else None
    grid = filter_grid(model, make_param_grid(choice, split)) if choice else {}
    candidates = list(ParameterGrid(grid)) if choice else []
    scores: dict[int, list[float]] = {index: [] for index in range(len(candidates))}
    search: dict[str, Any] = {"candidates": candidates, "scores": scores}
    yield search
    if not choice:
        return
    grid = translate_grid(model, grid)
    for rows in split.folds:
        fold = preprocess_fold(split, *rows)
        grid_search = GridSearchCV(
            model, grid, cv=fold.cv, scoring=fold.metric, n_jobs=jobs or None, refit=False,
            error_score="raise",
        )  # fmt: skip
        with ignore_warnings():
            grid_search.fit(fold.X, fold.y, **make_fit_params(model, fold))
        for index, fold_score in enumerate(grid_search.cv_results_["mean_test_score"].tolist()):
            scores[index].append(fold_score)
        yield search
    best = best_of(scores)
    tuned = clone(model).set_params(**ParameterGrid(grid)[best])
    fold = preprocess_fold(split, shuffle(split.training, random_state=split.seed), [])
    pipeline = make_pipeline(fold.preprocessor, fit_on_fold(tuned, fold))
    yield search | {"best": best, "tuned": tuned, "pipeline": pipeline}


def train_final(search: dict[str, Any]) -> Any:
    """Return the tuned pipeline, or None until the search has finished."""
    return search.get("pipeline")


def train_tested(split: Split, final: Any, open_test: bool) -> Any:
    """Return the predictions for the test rows, or None unless `open_test` is set."""
    return final.predict(split.X.iloc[split.test]) if final and open_test else None


def train_random_scores(
    split: Split, comparison: dict[str, Any], jobs: int | None
) -> Iterator[dict[str, list[float]]]:
    """Cross-validate again with random folds, to show what ignoring groups or time would claim."""
    yield {}
    if comparison["done"] and split.kind != "random":
        random_split = replace(split, kind="random", groups=np.arange(len(split.y)))
        random_split.folds = make_folds(random_split, split.training)
        all_models = make_models(split)
        models = {name: all_models[name] for name in comparison["scores"]}
        yield from cross_validate(random_split, models, jobs)


# 4. Explaining. Models are evaluated only on rows that they were not trained on.


def get_feature_sources(preprocessor: ColumnTransformer) -> list[dict[str, Any]]:
    """Return each preprocessed feature's `column`, with its `part`, `category` or `option`."""
    numbers, dates, (_, encoder, categorical_names), *others = preprocessor.transformers_
    sources: list[dict[str, Any]] = [{"column": name} for name in numbers[2]]
    sources += [{"column": name, "part": part} for name in dates[2] for part in DATE_PARTS]
    for index, name in enumerate(categorical_names):
        has_rare = hasattr(encoder, "infrequent_categories_")  # Only with a limit on categories.
        rare = encoder.infrequent_categories_[index] if has_rare else None
        rare_set = set() if rare is None else set(rare)
        categories = [value for value in encoder.categories_[index] if value not in rare_set]
        categories += [None] * bool(rare_set)  # The rare categories share one feature.
        if encoder.drop_idx_ is not None and encoder.drop_idx_[index] is not None:
            dropped = encoder.categories_[index][encoder.drop_idx_[index]]
            categories.remove(None if dropped in rare_set else dropped)
        sources += [{"column": name, "category": value} for value in categories]
    for _, counter, name in others:
        sources += [{"column": name, "option": value} for value in counter.get_feature_names_out()]
    return sources


def predict_class_scores(model: Any, X: Any, class_count: int) -> Any:
    """Return scores of shape (row_count, class_count). An untrained class scores lowest."""
    has_proba = hasattr(model, "predict_proba")
    y_score = model.predict_proba(X) if has_proba else model.decision_function(X)
    y_score = y_score if y_score.ndim > 1 else np.column_stack([-y_score, y_score])
    scores = np.full((len(X), class_count), min(y_score.min(), 0), float)
    scores[:, model.classes_] = y_score
    return scores


def train_held_out(
    split: Split, search: dict[str, Any], open_test: bool
) -> Iterator[dict[str, Any]]:
    """Predict the held-out folds with the tuned model, or the test rows if `open_test` is set."""
    yield {}
    if "tuned" not in search:
        return
    parts = []
    for training, rows in [(split.training, split.test)] if open_test else split.folds:
        if open_test:
            pipeline = search["pipeline"]
        else:
            fold = preprocess_fold(split, training, [])
            pipeline = make_pipeline(fold.preprocessor, fit_on_fold(search["tuned"], fold))
        X = pipeline[0].transform(split.X.iloc[rows])
        parts.append((pipeline, rows, X, pipeline[1].predict(X)))
        yield {}
    rows, predicted = (np.concatenate([part[index] for part in parts]) for index in (1, 3))
    yield {"parts": parts, "rows": rows, "predicted": predicted}


def compute_importance(pipeline: Any, X: Any, y: Any, name: str, metric: str, rng: Any) -> float:
    """Return the mean decrease of the score over 3 permutations of the column `name`."""
    column_mask = [source["column"] == name for source in get_feature_sources(pipeline[0])]
    variants = np.tile(X, (4, 1, 1))  # The first copy is not permuted.
    for shuffled in variants[1:]:
        shuffled[:, column_mask] = rng.permutation(X[:, column_mask])
    predictions = pipeline[1].predict(np.concatenate(variants)).reshape(4, -1)
    reference, *permuted = (score(metric, y, predicted) for predicted in predictions)
    return reference - float(np.mean(permuted))


def train_explanation(split: Split, held_out: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Compute the ROC curves and each column's permutation importance."""
    yield {}
    if not held_out:
        return
    parts, y = held_out["parts"], split.y[held_out["rows"]]
    explanation = {"rows": held_out["rows"], "predicted": held_out["predicted"], "importance": {}}
    if class_count := len(split.classes):
        scores = [predict_class_scores(pipeline[1], X, class_count) for pipeline, _, X, _ in parts]
        explanation["strengths"] = np.concatenate(scores)
        with ignore_warnings():
            curves = [
                roc_curve(y == k, column)[:2] for k, column in enumerate(np.concatenate(scores).T)
            ]
        explanation["roc"] = [(fpr, tpr, auc(fpr, tpr)) for fpr, tpr in curves]
    rng = np.random.default_rng(split.seed)
    samples = [rng.permutation(len(rows))[: 2000 // len(parts)] for _, rows, _, _ in parts]
    for name in split.X:
        losses = []
        for (pipeline, rows, X, _), sample in zip(parts, samples, strict=True):
            yield explanation
            y_sample = split.y[rows[sample]]
            losses.append(
                compute_importance(pipeline, X[sample], y_sample, name, split.metric, rng)
            )
        explanation["importance"][name] = float(np.mean(losses))
    pipelines = [
        (pipeline, rows[sample[: 300 // len(parts)]])
        for (pipeline, rows, _, _), sample in zip(parts, samples, strict=True)
    ]
    yield explanation | {"pipelines": pipelines}


def train_dependence(
    split: Split, explanation: dict[str, Any], feature: str | None
) -> Iterator[dict[str, Any]]:
    """Compute partial dependence: the mean prediction with `feature` fixed at each grid value."""
    yield {}
    if "pipelines" not in explanation:
        return
    importance = explanation["importance"]
    name = feature if feature in importance else max(importance, key=importance.get)
    column = split.X[name].iloc[split.training].dropna()
    if column.dtype == object:
        grid = column.value_counts().index[:8].to_numpy()
    else:
        grid = column.quantile(np.linspace(0.05, 0.95, 15), "nearest").fillna(0).unique()
        grid = np.sort(column.unique()) if 0 < column.nunique() <= 15 else grid
    predictions = []
    for pipeline, rows in explanation["pipelines"]:
        X = split.X.iloc[np.tile(rows, len(grid))].copy()
        values = np.repeat(grid, len(rows))
        if name in split.dates:  # Move each row by whole weeks, which keeps its weekday and hour.
            offsets = (X[name].to_numpy() - values + WEEK / 2) % WEEK - WEEK / 2
            values = values + np.nan_to_num(offsets)
        X[name] = values
        if hasattr(pipeline, "predict_proba"):
            prediction = predict_class_scores(pipeline, X, len(split.classes))
        else:  # For an SVM, the mean is the fraction of rows predicted as each class.
            prediction = pipeline.predict(X)
            prediction = np.eye(len(split.classes))[prediction] if split.classes else prediction
        predictions.append(prediction.reshape(len(grid), len(rows), -1))
        yield {}
    yield {"feature": name, "grid": grid, "means": np.concatenate(predictions, axis=1).mean(axis=1)}


def fit_rules(split: Split, max_depth: int, min_leaf_size: int) -> dict[str, Any]:
    """Fit a tree on the unscaled training rows, so that its thresholds are in the table's units."""
    fold = preprocess_fold(split, split.training, [], is_scaled=False)
    tree_type = DecisionTreeClassifier if split.classes else DecisionTreeRegressor
    model: Any = make_models(split).get("tree")
    if not isinstance(model, tree_type):
        model = tree_type(random_state=split.seed)
    model.set_params(max_depth=max_depth, min_samples_leaf=min_leaf_size)
    tree, sources = fit_on_fold(model, fold), get_feature_sources(fold.preprocessor)
    questions = {}
    for node in np.flatnonzero(tree.tree_.children_left > 0).tolist():
        source = sources[tree.tree_.feature[node]]
        is_numeric = split.X[source["column"]].dtype != object
        questions[node] = source | ({"threshold": tree.tree_.threshold[node]} if is_numeric else {})
    names = [
        " = ".join(str(value) for value in source.values() if value is not None)
        for source in sources
    ]
    class_names = [str(split.classes[label]) for label in tree.classes_] if split.classes else None
    text = export_text(tree, feature_names=names, class_names=class_names)
    return {"tree": tree, "questions": questions, "leaves": tree.apply(fold.X), "text": text}


def train_rules(split: Split) -> Iterator[dict[str, Any]]:
    yield {}
    if not split.problem:
        yield fit_rules(split, max_depth=3, min_leaf_size=3)


def train_untested(split: Split) -> dict[str, Any]:
    """Fit a tree of all rows if there are too few rows, groups or times to hold some out."""
    if not split.problem or split.training is None:
        return {}
    return fit_rules(split, max_depth=5 if split.classes else 3, min_leaf_size=1)


# 5. Predicting new rows.


def train_answers(split: Split, final: Any, cases: pd.DataFrame) -> Iterator[list[Any]]:
    predictions: list[Any] = []
    yield predictions
    if not final:
        return
    X = tidy(cases[split.X.columns]).astype(split.X.dtypes)
    X = tidy(X)  # Again, for categorical columns in which all values are missing.
    for start in range(0, len(X), 2000):
        predicted = final.predict(X.iloc[start : start + 2000]).tolist()
        if split.classes:
            predicted = [split.classes[label] for label in predicted]
        elif split.date_unit:
            predicted = list(convert_to_dates(predicted, split.date_unit))
        predictions += predicted
        yield predictions


def use(
    split: Split,
    comparison: dict[str, Any],
    choice: str | None,
    search: dict[str, Any],
    tested: Any,
    random_scores: dict[str, list[float]],
    explanation: dict[str, Any],
    untested: dict[str, Any],
    answers: list[Any],
) -> dict[str, Any]:
    def summarize_cv(scores: list[float]) -> dict[str, Any]:
        return {"cv": np.mean(scores), "spread": np.std(scores), "folds": scores}

    if untested:
        return {"problem": split.problem, "untested": True, "tree": untested["text"]}
    if split.problem:
        return {"problem": split.problem}
    scores = {name: summarize_cv(folds) for name, folds in comparison["scores"].items() if folds}
    scores |= comparison["skipped"]
    tuned = None
    if "best" in search:
        best_index = search["best"]
        tuned = {"model": choice, "best": search["candidates"][best_index]}
        tuned |= summarize_cv(search["scores"][best_index])
    if tuned and tested is not None:
        y, y_train = split.y[split.test], split.y[split.training]
        baseline = np.bincount(y_train).argmax() if split.classes else y_train.mean()
        tuned["test"] = score(split.metric, y, tested)
        tuned["test_baseline"] = score(split.metric, y, np.full(len(y), baseline))
    return {
        "problem": None,
        "untested": False,
        "tree": None,
        "data": {
            "features": list(split.X),
            "classes": split.classes,
            "training_rows": len(split.training),
            "test_rows": len(split.test),
            "folds": len(split.folds),
            **split.handled,
        },
        "split": {
            "kind": split.kind,
            "column": split.column,
            "random_scores": {
                name: np.mean(folds) for name, folds in random_scores.items() if folds
            },
        },
        "metric": split.metric,
        "scores": {name: scores[name] for name in make_unadapted_models(split) if name in scores},
        "search": tuned,
        "importance": explanation.get("importance"),
        "predictions": answers,
    }
