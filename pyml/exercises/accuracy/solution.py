def accuracy(
    actual: list[int], predicted: list[int]
) -> float:
    correct_count = 0
    for a, p in zip(actual, predicted):
        if a == p:
            correct_count += 1
    return correct_count / len(actual)
