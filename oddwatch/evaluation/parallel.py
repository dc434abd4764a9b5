"""Works through several videos on every core."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from oddwatch_scoring.cpus import usable_cpus

Item = TypeVar("Item")
Result = TypeVar("Result")


def on_every_core(
    work: Callable[[Item, threading.Event], Result], items: Iterable[Item]
) -> Iterator[Result]:
    """The results in order. `work` is to return soon once its event is set, as after Ctrl-C.

    Threads are enough, and share one model: decoding, flow and inference release the GIL.
    """
    cores = usable_cpus()
    abandoned = threading.Event()
    running: deque[Future[Result]] = deque()
    pool = ThreadPoolExecutor(cores)
    try:
        for item in items:
            running.append(pool.submit(work, item, abandoned))
            # Far enough ahead to keep cores busy behind one long video, with few results waiting.
            if len(running) > 8 * cores:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        abandoned.set()
        pool.shutdown(cancel_futures=True)
