def count_outcomes(
    actual: list[int], predicted: list[int]
) -> tuple[int, int, int, int]:
    tp = fp = fn = tn = 0
    for a, p in zip(actual, predicted):
        if p == 1 and a == 1:
            tp += 1
        elif p == 1:
            fp += 1
        elif a == 1:
            fn += 1
        else:
            tn += 1
    return tp, fp, fn, tn
