"""Data, decision regions, scores and panels shared by the labs with points in a plane."""
