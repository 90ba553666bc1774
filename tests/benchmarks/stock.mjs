// The baseline: unmodified Pyodide loads scikit-learn and fits the four iris models.
import { loadPyodide } from "./pyodide.mjs";

const pyodide = await loadPyodide({ packages: ["scikit-learn"] });
pyodide.runPython(`
from sklearn.datasets import load_iris
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

X, y = load_iris(return_X_y=True)
X, _, y, _ = train_test_split(X, y, test_size=0.3, stratify=y, random_state=42)
for model in (
    KNeighborsClassifier(5),
    DecisionTreeClassifier(max_depth=3, random_state=42),
    SVC(kernel="linear"),
    LogisticRegression(max_iter=1000),
):
    make_pipeline(StandardScaler(), model).fit(X, y)
`);
self.memorySize = () => pyodide._module.HEAPU8.length;
postMessage("fitted");
