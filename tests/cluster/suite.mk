test-cluster: .venv/.development
	$(BIN)/python -m tests.support.ray_cluster $(BIN)/pytest tests/cluster
