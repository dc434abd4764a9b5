SECRETS := ODDWATCH_TOKEN ODDWATCH_METRICS_TOKEN GRAFANA_PASSWORD

.PHONY: .env monitoring check-deployment

# Adds a random value for each secret that .env lacks, and changes none that it has.
.env:
	@touch $@ && chmod 600 $@
	@[ -z "$$(tail -c 1 $@)" ] || echo >> $@
	@for name in $(SECRETS); do \
		grep -Eq "^[^#]*\b$$name *[=:] *[\"']?[^\"'[:space:]]" $@ && continue; \
		echo "$$name=$$(od -An -N24 -tx1 /dev/urandom | tr -d ' \n')" >> $@; \
		echo "Wrote a random $$name to $@"; \
	done

monitoring: .venv/.development
	PYTHONPATH=docker $(BIN)/python -m monitoring docker

# Installs torch anew, and nginx and Caddy, so it is no part of `make test`.
check-deployment: .venv/.development
	$(BIN)/pytest tests/deployment/check_*.py
