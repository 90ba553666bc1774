"""Sum up a table with pandas.

For your own, choose "Add a file", then write:
flowers = pd.read_csv("its-name.csv")
"""

import pandas as pd
from sklearn.datasets import load_iris

iris = load_iris()
flowers = pd.DataFrame(iris.data, columns=iris.feature_names)
flowers["species"] = iris.target_names[iris.target]
print(len(flowers), "flowers")

means = flowers.groupby("species").mean().round(2)
means.to_csv("means.csv")  # Files that you write can be downloaded.

# A value on the last line is shown, as in a notebook.
means
