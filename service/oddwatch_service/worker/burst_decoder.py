"""Decodes a camera in bursts, and leaves out the end of a quiet one's groups of pictures."""

from collections import deque
from collections.abc import Iterator

import av

from oddwatch_scoring.arrays import Bytes
from oddwatch_scoring.features.rest import like_rest
from oddwatch_scoring.video.clips import EARLY_SHARE
from oddwatch_service.media.decoder import Decoder, Received, Result
from oddwatch_service.media.packets import KeptPacket
from oddwatch_service.worker.batches import BatchBuilder
from oddwatch_service.worker.holding import LONGEST_HOLD_SECONDS, Calm, Groups

_BUSY_BURST = 8
"""Packets. More would save little more, and keep other cameras' scores waiting."""

_REST_SECONDS = 30.0
"""After two rewinds in a row. Where every keyframe differs, trying costs more than it saves."""


class BurstDecoder:
    """Each result must reach `batches` before the next is asked for.

    A burst costs less than the same frames one by one, as the decoder's pictures stay in the
    processor's cache. Only a clip that has shown nothing so far waits past its end, for a keyframe.
    """

    def __init__(self, decoder: Decoder, batches: BatchBuilder, *, is_live: bool) -> None:
        self._decoder = decoder
        self._batches = batches
        self._is_live = is_live
        self._groups = Groups()
        self._held: deque[Received] = deque()
        self._stamps: deque[float] = deque()
        self._released = 0.0
        self._checked = -1.0
        self._rewinds = 0
        self._rewound = 0.0
        self._kept: KeptPacket | None = None

    def add(self, received: Received) -> Iterator[Result]:
        # Where there are no timestamps, these don't rise, so nothing is held.
        stamp = received.timestamp or 0.0
        regular = self._groups.follow(stamp, is_keyframe=received.is_keyframe)
        may_hold = (
            self._is_live and regular and received.state == "sound" and self._decoder.stand_in
        )
        calm = self._batches.calm
        if may_hold and not received.is_keyframe:
            self._held.append(received)
            self._stamps.append(stamp)
            if calm is None:
                yield from self.release(self._busy_wait(stamp))
            elif self._is_due(stamp, calm):
                yield from self._release_unskippable(calm)
            return
        if may_hold and calm:
            yield from self.release(self._groups.skippable(self._stamps, stamp, calm.settings))
            yield from self._end_group(received, stamp, calm)
        else:
            yield from self.release()
        self._released = stamp
        yield self._decode(received)

    def release(self, keep: int = 0) -> Iterator[Result]:
        """Decode the packets that are held, but for the last `keep`."""
        while len(self._held) > keep:
            yield self._decode(self._next())

    def _busy_wait(self, stamp: float) -> int:
        """How many of the held packets may wait, of which this is the last."""
        held, is_long = len(self._held), stamp - self._released >= LONGEST_HOLD_SECONDS
        # A clip's last frame is decoded alone, so its scores come sooner.
        is_near_end = stamp >= self._clip_end() - 1.5 * self._groups.frame_seconds
        return 0 if is_near_end or is_long or held >= _BUSY_BURST else held

    def _is_due(self, stamp: float, calm: Calm) -> bool:
        ends_clip = stamp >= self._clip_end() - EARLY_SHARE / calm.settings.rate
        return ends_clip or stamp - self._released >= LONGEST_HOLD_SECONDS

    def _release_unskippable(self, calm: Calm) -> Iterator[Result]:
        """The others wait for their keyframe, for as long as skipping them is in prospect."""
        yield from self.release(
            self._groups.skippable(self._stamps, self._groups.next_keyframe, calm.settings)
        )
        if self._held and self._checked != self._released:
            self._checked = self._released
            if not (self._may_skip(self._released) and _is_still(calm, self._batches.pictures)):
                yield from self.release()

    def _next(self) -> Received:
        self._released = self._stamps.popleft()
        return self._held.popleft()

    def _decode(self, received: Received) -> Result:
        self._kept, frames = self._decoder.decode(received)
        return self._kept, frames

    def _clip_end(self) -> float:
        # The clock holds a late frame back, and the clip may then be nearer its end than it says.
        if self._kept is None or self._kept.time is None:
            return self._released
        return self._released + self._batches.seconds_to_clip_end(self._groups.frame_seconds)

    def _may_skip(self, stamp: float) -> bool:
        rests = self._rewinds > 1 and 0 <= stamp - self._rewound < _REST_SECONDS
        return self._decoder.can_rewind and not rests

    def _end_group(self, keyframe: Received, stamp: float, calm: Calm) -> Iterator[Result]:
        before = self._decoder.stand_in if self._held and self._may_skip(stamp) else None
        if before and _is_still(calm, [*self._batches.pictures, self._picture(before, calm)]):
            after = self._decoder.peek(keyframe)
            if after and _is_still(calm, [self._picture(after, calm)]):
                self._rewinds = 0
                while self._held:
                    yield self._decoder.skip(self._next(), before)
            else:
                self._decoder.rewind()
                self._rewinds, self._rewound = self._rewinds + 1, stamp
        yield from self.release()

    def _picture(self, frame: av.VideoFrame, calm: Calm) -> Bytes:
        height, width = calm.picture.shape
        return self._batches.converter.frame(frame, 0, 0.0).grey((width, height))


def _is_still(calm: Calm, pictures: list[Bytes]) -> bool:
    return all(like_rest(calm.picture, pictures, calm.ignored))
