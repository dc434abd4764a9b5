"""Opens a video file so that FFmpeg reads that file and nothing else."""

from pathlib import Path

import av
from av.container import InputContainer
from av.stream import Disposition
from av.video.stream import VideoStream

from oddwatch_scoring.errors import VideoError
from oddwatch_scoring.pyav import TOLERANT_TAGS
from oddwatch_scoring.video.limits import Limits

# Only formats that hold their video themselves. Others (HLS, DASH, concat, SDP, image patterns)
# name further files and addresses, which FFmpeg would open.
_SELF_CONTAINED = (
    "apng,asf,av1,avi,dhav,dv,flv,gif,h263,h264,hevc,hxvs,ifv,ivf,jpeg_pipe,m4v,matroska,mjpeg,"
    "mov,mpeg,mpegts,mpegvideo,mpjpeg,mxf,nut,obu,ogg,rm,vvc,wtv,yuv4mpegpipe"
)


def open_container(path: Path, name: str, limits: Limits) -> InputContainer:
    try:
        with path.open("rb") as file:
            start = file.read(12)
    except OSError as error:
        raise VideoError(f"{name} can't be read: {error.strerror}.") from error
    if not start:
        raise VideoError(f"{name} is empty (0 bytes).")
    try:
        # The prefix keeps a colon in the path from being read as a protocol.
        container: InputContainer = av.open(
            f"file:{path}",
            # Opening decodes the first frames.
            options=limits.decoder_options(),
            container_options={"format_whitelist": _SELF_CONTAINED, "protocol_whitelist": "file"},
            **TOLERANT_TAGS,
        )
    except av.FFmpegError as error:
        if start[4:8] == b"ftyp":
            raise VideoError(
                f"{name} is an MP4 file whose index is missing or damaged. "
                "It was cut short, or is still being written."
            ) from error
        raise VideoError(
            f"{name} is not a video file, or its start is damaged. "
            "Playlists, text and single pictures are not read."
        ) from error
    return container


def video_stream(container: InputContainer, name: str) -> VideoStream:
    best = container.streams.best("video")
    if not isinstance(best, VideoStream) or best.disposition & Disposition.attached_pic:
        raise VideoError(f"{name} has no video stream.")
    if best.codec_context is None:
        raise VideoError(f"{name} has video in a codec that can't be decoded.")
    return best
