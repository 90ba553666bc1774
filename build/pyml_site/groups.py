"""The packages that the site includes, in the groups in which the page fetches them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Group:
    name: str
    wheels: tuple[str, ...]
    modules: tuple[str, ...] = ()  # A lab that imports one of these starts with the group.


BASE = Group("numpy", ("numpy",))  # Includes the standard library. Every lab starts with it.
GROUPS = (
    Group("sklearn", ("scipy", "scikit-learn", "joblib", "threadpoolctl"), ("sklearn", "scipy")),
    Group(
        "pandas",
        (
            *("pandas", "python-dateutil", "six", "pytz"),
            *("charset-normalizer", "openpyxl", "et-xmlfile"),
        ),
        ("pandas", "openpyxl", "charset_normalizer"),
    ),
    Group(
        "matplotlib",
        (
            *("matplotlib", "contourpy", "cycler", "fonttools", "kiwisolver"),
            *("packaging", "pillow", "pyparsing"),
        ),
        ("matplotlib",),
    ),
    Group("workbooks", ("python-calamine", "xlrd"), ("python_calamine", "xlrd")),
    Group("micropip", ("micropip",)),
)
ESSENTIAL_PACKS = ("stdlib", BASE.name)  # The traced packs that every lab starts with.
PACKAGES = tuple(name for group in (BASE, *GROUPS) for name in group.wheels)
