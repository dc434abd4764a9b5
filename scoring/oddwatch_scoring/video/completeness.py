"""Tells whether a file ends before its own header says that it does."""

import av
from av.container import InputContainer
from av.video.stream import VideoStream

# Muxers round a duration, or count a last packet in it whose length they don't store.
_SLACK_SECONDS = 0.2
_TRANSPORT_PACKET_BYTES = (188, 192, 204)


class Completeness:
    """Watches the packets of every stream, since sound may go on after the last picture."""

    def __init__(self, container: InputContainer, stream: VideoStream) -> None:
        self.broke_off = False
        self._container = container
        self._stream = stream
        self._reached_seconds = 0.0
        self._video_packets = 0
        self._last_video_dts = 0
        self._last_video_is_short = False

    def see(self, packet: av.Packet) -> None:  # type: ignore[type-arg]
        if packet.pts is not None and packet.time_base:
            base = packet.time_base
            end = (packet.pts + (packet.duration or 0)) * base.numerator / base.denominator
            self._reached_seconds = max(self._reached_seconds, end)
        if packet.stream_index == self._stream.index and packet.size:
            self._video_packets += 1
            self._last_video_dts = packet.dts or 0
            self._last_video_is_short = packet.is_corrupt

    def is_cut(self) -> bool:
        """Ask after the last packet."""
        if self._last_video_is_short:
            return True
        size = self._container.size or 0
        match self._container.format.name.partition(",")[0]:
            case "mov":
                entries = self._stream.index_entries
                return len(entries) > 0 and entries[-1].pos + entries[-1].size > size
            case "avi":
                # Frames that a recorder dropped count in the header, and may be the last ones.
                step = (self._last_video_dts + 1) / max(self._video_packets, 1)
                return self._last_video_dts + 2 * step < self._stream.frames
            case "matroska" | "flv":
                step = self._reached_seconds / max(self._video_packets, 1)
                declared = (self._container.duration or 0) / av.time_base
                return self._reached_seconds + step + _SLACK_SECONDS < declared
            case "mpegts":
                return all(size % packet for packet in _TRANSPORT_PACKET_BYTES)
        return False
