"""python -m monitoring FOLDER"""

import json
import sys
from pathlib import Path

import yaml
from grafana_foundation_sdk.cog.encoder import JSONEncoder

from monitoring.dashboard import dashboard
from monitoring.rule_files import Document, grafana_rules, prometheus_rules
from monitoring.rules import GROUPS

_HEADER = "# Written by `make monitoring` from docker/monitoring/rules.py. Change that instead.\n"


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_scalar(self, tag: str, value: str, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)


def _rules_text(document: Document) -> str:
    meanings = (f"#   {rule.name}: {rule.no_data}\n" for group in GROUPS for rule in group.rules)
    body = yaml.dump(document, Dumper=_Dumper, sort_keys=False, width=200)
    return f"{_HEADER}#\n# What missing data means:\n{''.join(meanings)}{body}"


def write(folder: Path) -> None:
    files = {
        "grafana/dashboards/oddwatch.json": json.dumps(dashboard(), cls=JSONEncoder, indent=2),
        "grafana/alerting/rules.yml": _rules_text(grafana_rules(notify=False)),
        "grafana/alerting-webhook/rules.yml": _rules_text(grafana_rules(notify=True)),
        "prometheus/rules.yml": _rules_text(prometheus_rules()),
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text.rstrip() + "\n", encoding="utf-8")


if __name__ == "__main__":
    write(Path(sys.argv[1]))
