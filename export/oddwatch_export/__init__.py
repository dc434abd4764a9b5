"""PyTorch to ONNX, and the check that they agree."""
