"""A video file."""

from collections import deque
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path
from typing import SupportsFloat

import av
from av.container import InputContainer
from av.format import Flags
from av.video.stream import VideoStream

from oddwatch_scoring.results import VideoWarning
from oddwatch_scoring.video.completeness import Completeness
from oddwatch_scoring.video.containers import open_container, video_stream
from oddwatch_scoring.video.frames import Frame, FrameConverter, Size
from oddwatch_scoring.video.limits import Limits
from oddwatch_scoring.video.timestamps import FrameClock, StampChooser
from oddwatch_scoring.video.video import Video

# What most recorders that write bare streams use.
_USUAL_FPS = 25.0
# Each thread holds frames of its own, and scoring can't keep up with more.
_MOST_THREADS = 8
# B-frames come out before the damaged frame that they were decoded from.
_MOST_B_FRAMES = 8

_Stamped = tuple[av.VideoFrame, float | None]


class _DamageError(Exception):
    pass


class VideoFile(Video):
    path: Path

    def __init__(
        self, path: Path, name: str, fps: float | None, limits: Limits | None, threads: int
    ) -> None:
        super().__init__(name, path, limits)
        self.threads = threads
        with open_container(path, name, self.limits) as container:
            stream = video_stream(container, name)
            self._b_frames = _MOST_B_FRAMES if stream.codec_context.has_b_frames else 0
            self._stamped = _has_timestamps(container)
            if self._stamped:
                self.fps = _plausible(stream.guessed_rate) or fps or _USUAL_FPS
                seconds = _declared_seconds(container, stream)
            else:
                self.fps = fps or _coded_rate(stream) or self._assume_rate(_USUAL_FPS)
                seconds = 0.0
            self.estimated_frames = stream.frames or round(seconds * self.fps) or None
            # An AVI header counts ticks of its clock, most of which may hold no frame.
            frames = 0 if container.format.name == "avi" else stream.frames
            size = _size(stream)
            if not all(size) and container.format.name in {"jpeg_pipe", "mjpeg", "mpjpeg"}:
                # The limit keeps FFmpeg from a JPEG's size, which it reads without decoding.
                with open_container(path, name, Limits()) as unlimited:
                    size = _size(video_stream(unlimited, name))
            self.limits.check(name, size=size, seconds=seconds, frames=frames)

    def _read(self) -> Iterator[Frame]:
        converter = FrameConverter(self.levels)
        clock: FrameClock[av.VideoFrame] = FrameClock(self.fps)
        with closing(self._stamped_frames()) as stamped:
            for index, (decoded, time) in enumerate(clock.times_of(stamped)):
                yield converter.frame(decoded, index, time)

    def _stamped_frames(self) -> Generator[_Stamped, None, None]:
        """Threads paint over damage differently each time, so there one thread starts again."""
        given = 0
        if self.threads > 1:
            held: deque[_Stamped] = deque()
            with suppress(_DamageError):
                for frame in self._one_pass(min(self.threads, _MOST_THREADS)):
                    held.append(frame)
                    if len(held) > self._b_frames:
                        given += 1
                        yield held.popleft()
                yield from held
                return
        yield from islice(self._one_pass(1), given, None)

    def _one_pass(self, threads: int) -> Iterator[_Stamped]:
        with open_container(self.path, self.name, self.limits) as container:
            stream = video_stream(container, self.name)
            # With threads, the mark on a damaged frame can come after the frame has left.
            alarm = {"err_detect": "explode"} if threads > 1 else {}
            stream.codec_context.options = {**self.limits.decoder_options(), **alarm}
            stream.codec_context.thread_type = "AUTO"
            stream.codec_context.thread_count = threads
            # AVI stores no presentation times.
            stamps = StampChooser(by_decoding_time=container.format.name == "avi")
            tick = float(stream.time_base or 0)
            try:
                for index, decoded in enumerate(self._decode(container, stream, threads > 1)):
                    ticks = stamps.choose(decoded.pts, decoded.dts)
                    stamp = None if ticks is None else ticks * tick
                    yield decoded, stamp if self._stamped else index / self.fps
            finally:
                # Freeing a decoder waits for its threads with the GIL held, which one of them may
                # need to log. This waits for them without it.
                stream.codec_context.flush_buffers()

    def _decode(
        self, container: InputContainer, stream: VideoStream, strict: bool
    ) -> Iterator[av.VideoFrame]:
        """Every frame that can be had. Unless it is `strict`, it goes on past damage."""
        completeness = Completeness(container, stream)
        damaged, owed = False, 0
        for packet in _packets_then_flush(container, stream, completeness):
            try:
                frames = stream.decode(packet)
            except av.FFmpegError:
                self.limits.check(self.name, size=_size(stream), seconds=0, frames=0)
                damaged, frames = True, []
            damaged |= any(frame.is_corrupt for frame in frames)
            owed += (packet is not None and not packet.is_discard) - len(frames)
            # PyAV hides an error among the last frames, which come out together.
            if strict and (damaged or (packet is None and owed > 0)):
                raise _DamageError
            yield from frames
        if completeness.is_cut():
            message = f"{self.name} is cut short. Only the frames before the cut were read."
            self._warn(VideoWarning("partial", message))
        elif damaged or completeness.broke_off:
            message = f"{self.name} is damaged or cut short. Some frames are missing or smeared."
            self._warn(VideoWarning("partial", message))


def _packets_then_flush(
    container: InputContainer, stream: VideoStream, completeness: Completeness
) -> Iterator["av.Packet[VideoStream] | None"]:
    try:
        for packet in container.demux():
            completeness.see(packet)
            # An empty packet would end decoding, and some files have them in the middle.
            if packet.stream_index == stream.index and packet.size:
                yield packet  # type: ignore[misc]
    except av.FFmpegError:
        # A saved multipart stream ends in a boundary with no picture after it.
        completeness.broke_off = container.format.name != "mpjpeg"
    yield None


def _size(stream: VideoStream) -> Size:
    return stream.codec_context.width, stream.codec_context.height


def _has_timestamps(container: InputContainer) -> bool:
    bare_pictures = container.format.name in {"jpeg_pipe", "mpjpeg"}
    return not (bare_pictures or Flags.no_timestamps in Flags(container.format.flags))


def _coded_rate(stream: VideoStream) -> float | None:
    """The rate that an encoder wrote into a bare stream. JPEG has no place for one."""
    codec = stream.codec_context
    return None if codec.name == "mjpeg" else _plausible(codec.framerate)


def _plausible(rate: SupportsFloat | None) -> float | None:
    return float(rate) if rate and 0.1 <= float(rate) <= 240 else None


def _declared_seconds(container: InputContainer, stream: VideoStream) -> float:
    if stream.duration and stream.time_base:
        return float(stream.duration * stream.time_base)
    # Matroska and FLV count their duration from 0, wherever the timestamps start.
    return max((container.duration or 0) - (container.start_time or 0), 0) / av.time_base
