"""Each folder here is a lab. PYML_LAB_PATH names more folders of labs."""

import os
from pathlib import Path

_more = os.environ.get("PYML_LAB_PATH", "").split(os.pathsep)
__path__.extend(str(Path(folder).resolve()) for folder in _more if folder)
