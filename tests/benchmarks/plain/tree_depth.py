"""The numbers of `tree-depth`, as a textbook would compute them."""

from sklearn.datasets import load_digits
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import cross_val_score, train_test_split
from sklearn.tree import DecisionTreeClassifier

SIZES = [1, 2, 3, 5, 10, 20, 35, 50, 75, 100, 125, 150, 175, 200]


def main(seed):
    X, y = load_digits(return_X_y=True)
    X, _, y, _ = train_test_split(X, y, test_size=0.3, stratify=y, random_state=seed)
    trees = [DecisionTreeClassifier(max_depth=depth, random_state=seed) for depth in range(1, 21)]
    forests = [RandomForestClassifier(size, random_state=seed) for size in SIZES]
    return [
        (cross_val_score(model, X, y).mean(), model.fit(X, y).score(X, y))
        for model in trees + forests
    ]
