"""A whole tour of oddwatch that needs no camera and no download."""
