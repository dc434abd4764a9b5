"""Plots, marked frames and rendered video, for people to look at."""
