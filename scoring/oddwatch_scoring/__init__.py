"""Video in, scores and events out."""
