import math


def k_means_step(points, centres):
    """Gib die neuen Zentren als Liste von (x, y) zurück."""
    # 1. Ordne jeden Punkt dem nächsten Zentrum zu:
    #    math.dist(point, centre).
    # 2. Setze jedes Zentrum in die Mitte seiner Punkte.
    return centres
