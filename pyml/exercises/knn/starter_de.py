import math


def predict(points, labels, query, k):
    """Gib das Label zurück, das die k Nächsten wählen."""
    # 1. Bestimme jeden Abstand zu query:
    #    math.dist(point, query).
    # 2. Nimm die Labels der k nächsten Punkte.
    # 3. Gib das häufigste davon zurück.
    return labels[0]
