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

# 1. Aufteilen
X_train, X_test, y_train, y_test = None, None, None, None

# 2. Vier Klassifikatoren
models = {
    "knn": KNeighborsClassifier(n_neighbors=5),
}

# 3. Vergleichen
scores = {}
for name, model in models.items():
    scores[name] = None
    print(name, scores[name])

# 4. Optimieren
search = None

# 5. Testen
test_score = None
print(test_score)
