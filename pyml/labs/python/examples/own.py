# Your own program. NumPy, SciPy, scikit-learn, pandas and
# matplotlib are there to be imported.

print("Hello!")
