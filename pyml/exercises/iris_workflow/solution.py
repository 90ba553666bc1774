from sklearn.datasets import load_iris
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import (
    GridSearchCV,
    cross_val_score,
    train_test_split,
)
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

X, y = load_iris(return_X_y=True)

X_train, X_test, y_train, y_test = train_test_split(
    X, y, test_size=0.3, stratify=y, random_state=0
)

models = {
    "knn": KNeighborsClassifier(n_neighbors=5),
    "tree": DecisionTreeClassifier(random_state=0),
    "svm": SVC(),
    "logistic": LogisticRegression(max_iter=1000),
}

scores = {}
for name, model in models.items():
    folds = cross_val_score(model, X_train, y_train, cv=5)
    scores[name] = folds.mean()
print(scores)

grid = {"C": [0.1, 1, 10], "gamma": [0.01, 0.1, 1]}
search = GridSearchCV(SVC(), grid, cv=5)
search.fit(X_train, y_train)

test_score = search.score(X_test, y_test)
print(test_score)
