.PHONY: lint-page
BIOME = $$($(BIN)/python -c 'from tests.support.programs import program; print(program("biome"))')

lint-page: .venv/.development
	biome=$(BIOME) && cd service/oddwatch_service/page && "$$biome" ci --error-on-warnings .

test-browser: .venv/.development lint-page
	$(BIN)/python -m tests.browser.chromium
	$(BIN)/pytest tests/browser
