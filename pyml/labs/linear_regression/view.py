from pyml.lab import Run
from pyml.labs.linear_regression.classification_view import make_classification_scene
from pyml.labs.linear_regression.descent_view import make_descent_scene
from pyml.labs.linear_regression.fit_view import make_fit_scene
from pyml.labs.linear_regression.manual_view import make_manual_scene
from pyml.labs.linear_regression.outlier_view import make_outlier_scene
from pyml.scene import Scene

SCENES = {
    "hand": make_manual_scene,
    "fit": make_fit_scene,
    "outlier": make_outlier_scene,
    "descent": make_descent_scene,
    "classification": make_classification_scene,
}


def view(run: Run) -> Scene:
    scene = SCENES[run["mode"]](run)
    scene.facts = {
        "rate": run["rate"],
        "threshold": run["threshold"],
        "best": run.output["least_squares"]["scores"]["training"],
        **run.output["scores"],
    }
    return scene
