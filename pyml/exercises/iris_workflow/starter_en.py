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

# 1. Split
X_train, X_test, y_train, y_test = None, None, None, None

# 2. Four classifiers
models = {
    "knn": KNeighborsClassifier(n_neighbors=5),
}

# 3. Compare
scores = {}
for name, model in models.items():
    scores[name] = None
    print(name, scores[name])

# 4. Tune
search = None

# 5. Test
test_score = None
print(test_score)
