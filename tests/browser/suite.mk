.PHONY: lint-page format-page
BIOME = biome=$$($(BIN)/python -c 'from tests.support.programs import program; print(program("biome"))') \
	&& cd service/oddwatch_service/page && "$$biome"

lint-page: .venv/.development
	$(BIOME) ci --error-on-warnings .

format-page: .venv/.development
	$(BIOME) check --write .

test-browser: .venv/.development lint-page
	$(BIN)/python -m tests.browser.chromium
	$(BIN)/pytest tests/browser
