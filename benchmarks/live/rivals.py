"""What oddwatch is measured against. Each runs as a process, and prints its CPU seconds a frame.

python -m benchmarks.live.rivals limit SECONDS URL...
python -m benchmarks.live.rivals REFERENCE_MODEL SECONDS URL...
"""

import os
import sys
import threading
import time
from functools import partial
from pathlib import Path

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["OPENCV_FFMPEG_CAPTURE_OPTIONS"] = "rtsp_transport;tcp"
os.environ["OPENCV_FFMPEG_LOGLEVEL"] = "-8"

import av
import cv2
import numpy as np
import onnxruntime

SIDE, CLIP_FRAMES = 128, 16
CUBE_SIDE, CUBE_FRAMES, MOST_CUBES = 32, 5, 16


def decode_only(url, count):
    options = {"rtsp_transport": "tcp", "probesize": "32"}
    with av.open(url, container_options=options) as container:
        stream = container.streams.video[0]
        stream.codec_context.thread_count = 1
        for packet in container.demux(stream):
            try:
                count(len(packet.decode()))
            except av.InvalidDataError:  # It joined between two keyframes.
                continue


def usual_pipeline(memae, smams, url, count):
    capture = cv2.VideoCapture(url, cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1])
    while True:
        greys = [
            cv2.cvtColor(cv2.resize(capture.read()[1], (SIDE, SIDE)), cv2.COLOR_BGR2GRAY)
            for _ in range(CLIP_FRAMES)
        ]
        _errors(memae, np.array(greys)[None, :, None])
        if cubes := list(_cubes(greys)):
            _errors(smams, np.array(cubes)[:, :, None])
        count(CLIP_FRAMES)


def _cubes(greys):
    """Objects by frame difference, which is the cheapest of the usual ways to find them."""
    for at in range(CLIP_FRAMES):
        moving = cv2.absdiff(greys[at], greys[at - 1 if at else 1]) > 20
        boxes = cv2.connectedComponentsWithStats(cv2.dilate(moving.view(np.uint8), None))[2][1:]
        span = greys[min(at, CLIP_FRAMES - CUBE_FRAMES) :][:CUBE_FRAMES]
        for x, y, width, height, _ in boxes[boxes[:, 4] >= 20][:MOST_CUBES]:
            crops = (grey[y : y + height, x : x + width] for grey in span)
            yield [cv2.resize(crop, (CUBE_SIDE, CUBE_SIDE)) for crop in crops]


def _errors(session, pictures):
    inputs = pictures.astype(np.float32) / 127.5 - 1
    wanted = [session.get_outputs()[0].name]
    (rebuilt,) = session.run(wanted, {session.get_inputs()[0].name: inputs})
    return np.square(rebuilt.reshape(inputs.shape) - inputs).mean(axis=(2, 3, 4))


def _session(path):
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


def main(kind, seconds, *urls):
    cv2.setNumThreads(1)
    read, warm_up_frames = decode_only, CLIP_FRAMES
    if kind != "limit":
        graphs = (_session(Path(kind) / f"{network}.onnx") for network in ("memae", "smams"))
        # The runtime's first runs are slower, while its memory grows.
        read, warm_up_frames = partial(usual_pipeline, *graphs), 3 * CLIP_FRAMES
    # Each thread notes its own time with its own count, so no half-finished clip is counted.
    tallies = [(0, 0.0)] * len(urls)

    def count(camera, frames):
        tallies[camera] = (tallies[camera][0] + frames, time.thread_time())

    for camera, url in enumerate(urls):
        threading.Thread(target=read, args=(url, partial(count, camera)), daemon=True).start()
    deadline = time.monotonic() + 120
    while min(frames for frames, _ in tallies) < warm_up_frames:
        if time.monotonic() > deadline:
            sys.exit("A stream gave no frames.")
        time.sleep(0.1)
    before = np.sum(tallies, axis=0)
    time.sleep(float(seconds))
    frames, cpu_seconds = np.sum(tallies, axis=0) - before
    print(cpu_seconds / frames, flush=True)
    os._exit(0)


if __name__ == "__main__":
    main(*sys.argv[1:])
