def roc_point(scores, labels, threshold):
    """[0.2, 0.9], [0, 1] und 0.5 ergeben (0.0, 1.0)."""
    # Zähle hier die Alarme in jeder Klasse.
    fpr = 0
    tpr = 0
    return fpr, tpr
