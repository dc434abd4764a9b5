"""From normal video to a model folder."""
