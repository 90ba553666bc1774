"""The sealed test set, scores and repeated splits, shared by the labs that evaluate models."""
