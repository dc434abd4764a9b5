"""oddwatch export"""

from oddwatch.cli.options import ModelArgument


def export(model: ModelArgument) -> None:
    """Write and verify a model's ONNX graphs again, from its weights."""
    import oddwatch

    for network, difference in oddwatch.export(model).items():
        print(f"{model / network}.onnx agrees with PyTorch to within {difference:.1e}.")
