"""Real-time video anomaly detection for fixed cameras."""
