"""Measures a model against labelled video, by the live protocol."""

from oddwatch.evaluation.evaluation import Evaluation, evaluate

__all__ = ["Evaluation", "evaluate"]
