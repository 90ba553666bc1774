"""The models that the controls can select. Edited code may have more, or fewer."""

from pyml.lab import Run

MODELS = ["knn", "tree", "svm", "logistic"]
MAX_CANDIDATE_INDEX = 19


def get_shown_model(run: Run) -> str:
    """Return the value `shown`, or the first model's name if the code lacks that model."""
    names = list(run.model["pipelines"])
    return str(run["shown"] if run["shown"] in names else names[0])
