"""The numbers of `six-methods`, as a textbook would compute them."""

from sklearn.datasets import load_digits
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score, train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier


def main(seed):
    X, y = load_digits(return_X_y=True)
    X, _, y, _ = train_test_split(X / 16, y, test_size=0.3, stratify=y, random_state=seed)
    models = [
        DecisionTreeClassifier(random_state=seed),
        KNeighborsClassifier(3),
        LogisticRegression(max_iter=5000, random_state=seed),
        make_pipeline(StandardScaler(), SVC(random_state=seed)),
        RandomForestClassifier(200, random_state=seed),
        MLPClassifier((64,), max_iter=1000, random_state=seed),
    ]
    return [(cross_val_score(model, X, y).mean(), model.fit(X, y).score(X, y)) for model in models]
