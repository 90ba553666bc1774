def roc_point(scores, labels, threshold):
    """[0.2, 0.9], [0, 1] and 0.5 give (0.0, 1.0)."""
    # Count the alarms in each class here.
    fpr = 0
    tpr = 0
    return fpr, tpr
