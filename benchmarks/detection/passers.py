"""How often an ordinary passer-by is an event, on drawn streets that were learned for 5 minutes.

python -m benchmarks.detection.passers WORK [--seeds 0 1 ...]

The real scenes that may be tuned on are either crowded or all but empty. Videos and models are kept
in the folder WORK and used again: delete the models after changing the product.
"""

import argparse
from collections import Counter
from pathlib import Path

import oddwatch
from benchmarks.accuracy import head, row
from benchmarks.detection.street import FPS, INCIDENT_SECONDS, Street
from oddwatch.pictures.encoding import write_video

SECONDS = 300


def filmed(street, passers, seconds, path):
    if not path.exists():
        write_video(path, street.pictures(passers, seconds), fps=FPS)
    return path


def reasons(model, video):
    scoring = model.score(video)
    list(scoring)
    return [event.reason for event in scoring.events]


def outcome(street, work):
    """The reasons of the false events, and the incidents that were found."""
    work.mkdir(parents=True, exist_ok=True)
    normal, test = (
        filmed(street, street.traffic(SECONDS, take), SECONDS, work / f"take-{take}.mp4")
        for take in (1, 2)
    )
    if not (work / "model").exists():
        oddwatch.learn(normal, work / "model")
    model = oddwatch.load(work / "model")
    found = [
        name
        for name, passer in street.incidents().items()
        if reasons(model, filmed(street, [passer], INCIDENT_SECONDS, work / f"{name}.mp4"))
    ]
    return Counter(reasons(model, test)), Counter(found)


def listed(counts):
    return ", ".join(f"{count} {name}" for name, count in counts.most_common())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("--seeds", type=int, nargs="+", default=range(10))
    arguments = parser.parse_args()
    head("street", "passers-by", "false events", "incidents found")
    all_passers, all_false, all_found = 0, Counter(), Counter()
    for seed in arguments.seeds:
        street = Street(seed)
        false, found = outcome(street, arguments.work / str(seed))
        passers = street.passers_a_minute * SECONDS // 60
        row(seed, passers, listed(false), listed(found))
        all_passers, all_false, all_found = (
            all_passers + passers,
            all_false + false,
            all_found + found,
        )
    row("all", all_passers, f"{all_false.total()}: {listed(all_false)}", listed(all_found))
