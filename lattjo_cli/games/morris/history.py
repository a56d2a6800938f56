"""The boards that have stood since the last placement or capture, for the rule on repetition.

They are kept in sorted runs of falling length, so that a ply of a long quiet stretch neither
copies nor reads them all.
"""

from bisect import bisect_left, bisect_right

History = tuple[tuple[int, ...], ...]


def with_key(history: History, key: int) -> History:
    run: tuple[int, ...] = (key,)
    while history and len(history[-1]) <= len(run):
        history, run = history[:-1], tuple(sorted(history[-1] + run))
    return (*history, run)


def times_in(history: History, key: int) -> int:
    return sum(bisect_right(run, key) - bisect_left(run, key) for run in history)
