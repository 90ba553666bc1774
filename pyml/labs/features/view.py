from pyml.datasets.dragons import NAMES
from pyml.lab import Run
from pyml.labs.features import nearest_view, scales_view, table_view
from pyml.scene import Scene

SCENE_BUILDERS = {
    "table": table_view.make_table_scene,
    "scales": scales_view.make_scales_scene,
    "nearest": nearest_view.make_nearest_scene,
}


def make_scene(run: Run) -> Scene:
    scene = SCENE_BUILDERS[run["mode"]](run)
    scene.facts = {"count": len(NAMES), "nearest": run.output.get("nearest")}
    return scene
