"""Reads and edits a lab's algorithm file."""

import re

from pyml.lab import INVITATION_MARK


def read_algorithm(lab):
    return lab.algorithm.path.read_text(encoding="utf-8") if lab.algorithm else ""


def apply_suggestion(lab):
    """Return the file with the lab's suggestion in place of the marked line."""
    pattern = rf"^( *)\S.*{INVITATION_MARK}$"
    source = read_algorithm(lab)
    return re.sub(pattern, lambda match: match[1] + lab.algorithm.suggestion, source, flags=re.M)


def uses_scikit_learn(lab):
    return "sklearn" in read_algorithm(lab) + (lab.directory / "experiment.py").read_text("utf-8")
