"""What each signal and rule buys, on the scenes that settings may be tuned on.

python -m benchmarks.detection.ablation DATA WORK

Each is switched off in turn while scoring, with the models that `benchmarks.accuracy` left in WORK.
"""

import sys
from pathlib import Path
from unittest.mock import patch

import numpy as np

import oddwatch
from benchmarks.accuracy import head, percent, row
from oddwatch.evaluation.labels import read_labels
from oddwatch.evaluation.metrics import measure
from oddwatch.evaluation.runs import RunLog
from oddwatch_scoring.features import flow, foreground, ghosts, objects, observer, shades, tracks
from oddwatch_scoring.signals import bulk, dwell, pace, presence, roaming, shape, standstill, stay
from oddwatch_scoring.video import find_videos

SCENES = ("ped1", "avenue", "lane", "driveway", "mall", "shaking-road")


def silent(kind):
    errors = kind.errors

    def nothing(signal, reading):
        found = errors(signal, reading)
        return found._replace(local=np.zeros_like(found.local))

    return patch.object(kind, "errors", nothing)


WITHOUT = {
    "nothing": patch.dict({}),
    "MemAE's pace": silent(pace.ScenePace),
    "SMAMS's pace": silent(pace.ObjectPace),
    "SMAMS's shape": silent(shape.Shape),
    "SMAMS's bulk": silent(bulk.Bulk),
    "SMAMS's stay": silent(stay.ObjectStay),
    "dwell": silent(dwell.Dwell),
    "roaming": silent(roaming.Roaming),
    "presence": silent(presence.Presence),
    "standstill": silent(standstill.Standstill),
    "low things": patch.object(tracks.Track, "low", False),
    "colour": patch.object(observer, "in_colour", lambda it, _: foreground.in_colour(it, None)),
    "the test for holes": patch.object(objects.Blob, "outline", 2.0),
    "the test against the view": patch.object(ghosts, "_is_nearer", lambda *_: False),
    "the view's detail": patch.object(ghosts, "_beside_the_view", lambda blob, _: blob),
    "the test for shade": patch.object(shades, "_is_even_shade", lambda *_: False),
    "light, in the flow": patch.object(flow, "gain_between", lambda *_: 1.0),
    "sprints": patch.object(observer, "with_sprints", lambda motion, *_: motion),
}


class Scene:
    def __init__(self, folder, model):
        self._model = model
        videos = {video.path.name: video for video in find_videos([folder / "test"])}
        self._labels = read_labels(folder / "labels.csv", list(videos))
        tuned_on = list(videos)[:: 2 if folder.name == "ped1" else 1]
        self._clips = {
            name: list(model.clip_buffer().clips_of(videos[name].frames())) for name in tuned_on
        }

    def metrics(self):
        runs = []
        for name, clips in self._clips.items():
            scorer, log, events = self._model.scorer(), RunLog(name), {}
            for scored in map(scorer.score, clips):
                log.add(scored)
                events |= {update.number: update.event for update in scored.events}
            runs.append(log.run(events.values()))
        return measure(runs, self._labels)


if __name__ == "__main__":
    data, work = map(Path, sys.argv[1:])
    scenes = [Scene(data / "scenes" / it, oddwatch.load(work / f"{it}-default-0")) for it in SCENES]
    head("without", "AUC on ped1's odd clips", "found", "false")
    for name, switched_off in WITHOUT.items():
        with switched_off:
            results = [scene.metrics() for scene in scenes]
        found, false = np.sum([(it.events_found, it.false_events) for it in results], axis=0)
        row(name, percent(results[0].auc), found, false)
