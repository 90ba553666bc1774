"""Caching, incremental training and error reports: the parts that the runner is made of."""
