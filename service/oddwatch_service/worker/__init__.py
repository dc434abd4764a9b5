"""What runs inside a worker. This file stays empty: the API process must not load PyAV."""
