import json
import sys
from dataclasses import dataclass

import pytest

from oddwatch.cli import main


@dataclass
class Outcome:
    failed: bool
    out: str
    err: str

    @property
    def lines(self):
        assert not self.failed, self.err
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def command(monkeypatch, capsys, tmp_path):
    """Runs `oddwatch` in the temporary folder, and in this process, which saves the imports."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["oddwatch", *map(str, arguments)])
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        status = stop.value.code
        return Outcome(bool(status), out, err + (status if isinstance(status, str) else ""))

    return run
