import random


def split(
    rows: list[int], test_count: int
) -> tuple[list[int], list[int]]:
    shuffled = list(rows)
    random.shuffle(shuffled)
    test = shuffled[:test_count]
    train = shuffled[test_count:]
    return train, test
