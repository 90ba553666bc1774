def vote(labels: list[int]) -> int:
    winner = labels[0]
    for label in labels:
        if labels.count(label) > labels.count(winner):
            winner = label
    return winner
