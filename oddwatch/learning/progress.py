"""One figure of progress for a job of many stages."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypeVar

Item = TypeVar("Item")
Listener = Callable[[str, float], None]
Advance = Callable[[float], None]


class Progress:
    def __init__(self, listener: Listener | None, weights: Mapping[str, float]) -> None:
        self._listener = listener
        self._shares = {stage: weight / sum(weights.values()) for stage, weight in weights.items()}
        self._done = dict.fromkeys(weights, 0.0)

    def stage(self, name: str) -> Advance:
        """A function to call with the share of this stage that is done."""

        def advance(share: float) -> None:
            self._done[name] = max(self._done[name], min(share, 1) * self._shares[name])
            if self._listener:
                self._listener(name, min(sum(self._done.values()), 1))

        advance(0)
        return advance


def counted(items: Sequence[Item], advance: Advance) -> Iterator[Item]:
    for done, item in enumerate(items, 1):
        yield item
        advance(done / len(items))
