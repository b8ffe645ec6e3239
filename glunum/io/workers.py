"""Spreading jobs over cores: in order, a few at a time, and past a crashed worker."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from typing import Any, TypeVar

import cv2

Job = TypeVar("Job")
Work = Callable[[list[Job]], list[Any]]

_WAITING_EACH = 3


def in_order(
    pool: Executor, workers: int, work: Work[Job], bundles: Iterator[list[Job]]
) -> Iterator[list[Any]]:
    """`work`'s results for each bundle. Executor.map would take all the bundles at once."""
    futures: deque[Future[list[Any]]] = deque()
    try:
        for bundle in bundles:
            futures.append(pool.submit(work, bundle))
            while futures and (futures[0].done() or len(futures) >= _WAITING_EACH * workers):
                yield futures.popleft().result()
        while futures:
            yield futures.popleft().result()
    finally:
        for future in futures:
            future.cancel()


def in_processes(
    workers: int, work: Work[Job], bundles: Iterator[list[Job]], crashed: Callable[[Job], list[Any]]
) -> Iterator[list[Any]]:
    """The same in new processes. A job that kills its worker gets `crashed`'s results instead."""
    unanswered: deque[list[Job]] = deque()

    def noted() -> Iterator[list[Job]]:
        for bundle in bundles:
            unanswered.append(bundle)
            yield bundle

    while True:
        with suppress(BrokenProcessPool), _pool(workers) as pool:
            for results in in_order(pool, workers, work, noted()):
                unanswered.popleft()
                yield results
            return
        # The pool does not say which job it was. Alone, each also has all the memory.
        while unanswered:
            for job in unanswered.popleft():
                with _pool(1) as alone:
                    try:
                        yield alone.submit(work, [job]).result()
                    except BrokenProcessPool:
                        yield crashed(job)


def _pool(workers: int) -> ProcessPoolExecutor:
    # A fork starts with the libraries and models loaded.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    return ProcessPoolExecutor(workers, context, _start_worker)


def _start_worker() -> None:
    cv2.setNumThreads(1)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
