import os
import pickle
from pathlib import Path

import pytest

# These files share a process, and with it the long trainings that `pyml.run` caches.
TRAINING_FILES = ["labs/test_every_lab.py", "labs/test_six_methods.py", "labs/test_tree_depth.py"]
# Long files start early, so that all processes end together. The first builds the site.
EARLY_FILES = ["test_site.py", "test_in_pyodide.py"]
# In the thorough run, one process would need longer for this file than the others for the rest.
SPREAD_FILES = ["browser/test_random_use.py"]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """Give each file one process. Files that need no site run while it is being built."""
    site_files = {item.path for item in items if "site" in item.fixturenames}

    def get_rank(item):
        if item.path.name in EARLY_FILES:
            return EARLY_FILES.index(item.path.name)
        return len(EARLY_FILES) + (item.path in site_files or item.path.parent.name == "site")

    items.sort(key=get_rank)
    if config.pluginmanager.hasplugin("xdist"):  # Pyodide has no xdist.
        for item in items:
            relative_path = item.path.relative_to(Path(__file__).parent).as_posix()
            group = "trainings" if relative_path in TRAINING_FILES else relative_path
            if relative_path not in SPREAD_FILES:
                item.add_marker(pytest.mark.xdist_group(group))


@pytest.fixture(scope="session")
def test_data():
    """The directory of third-party pen strokes and photographs, for measurements only."""
    directory = os.environ.get("PYML_TEST_DATA")
    if not directory:
        pytest.skip("PYML_TEST_DATA does not name the directory with pen/ and hands/")
    return Path(directory)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The built site's files. PYML_LABS=roc,iris limits it, and the every-lab tests, to those."""
    from filelock import FileLock  # Pyodide lacks these modules.

    from pyml_site.site import build_site
    from support.scenes import LAB_IDS

    # The first xdist worker builds the site; the others load the pickle.
    directory = tmp_path_factory.getbasetemp()
    pickle_file = (
        directory.parent if "PYTEST_XDIST_WORKER" in os.environ else directory
    ) / "site.pickle"
    with FileLock(pickle_file.with_suffix(".lock")):
        if not pickle_file.exists():
            pickle_file.write_bytes(pickle.dumps(build_site(LAB_IDS, is_local=True)))
    return pickle.loads(pickle_file.read_bytes())
