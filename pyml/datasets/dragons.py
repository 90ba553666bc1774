"""Twelve dragons, and whether they can fly. A language model invented and labelled them."""

import numpy as np

FIRES = ("sparks", "flames", "inferno")  # Ordinal, from weak to strong.
HOMES = ("cave", "forest", "mountain")  # Nominal.
CATEGORIES = {"fire": FIRES, "home": HOMES}

_ROWS = [
    # Name, wingspan in metres, weight in tonnes, fire, home, and 1 if it cannot fly.
    ("Pips", 3.2, 0.7, "sparks", "forest", 0),
    ("Momo", 1.3, 2.4, "sparks", "cave", 1),
    ("Luna", 6.0, 1.1, "flames", "mountain", 0),
    ("Knut", 3.4, 3.7, "flames", "forest", 1),
    ("Zora", 9.2, 1.7, "inferno", "mountain", 0),
    ("Olga", 1.7, 5.2, "sparks", "cave", 1),
    ("Nox", 7.4, 2.9, "flames", "cave", 0),
    ("Bruno", 4.6, 5.6, "inferno", "forest", 1),
    ("Ignis", 10.5, 3.9, "inferno", "mountain", 0),
    ("Runa", 3.0, 7.0, "flames", "mountain", 1),
    ("Tara", 9.9, 5.9, "sparks", "forest", 0),
    ("Goliat", 6.9, 6.8, "inferno", "cave", 1),
]

NAMES = [row[0] for row in _ROWS]
SIZES = [[row[1], row[2]] for row in _ROWS]
FIRE = [row[3] for row in _ROWS]
HOME = [row[4] for row in _ROWS]
LABELS = np.array([row[5] for row in _ROWS])
