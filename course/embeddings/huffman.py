"""The tree of hierarchical softmax: frequent words near the root, rare ones far down."""

import heapq
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

NO_ROW = -1


def huffman_paths(
    counts: Sequence[int] | NDArray[np.intp],
) -> tuple[NDArray[np.int32], NDArray[np.int8]]:
    """For each word, the forks from the root to it, and the turn (0 or 1) to take at each.

    Both are (words, greatest depth). A shorter path is padded with forks of -1.
    """
    words = len(counts)
    heap = [(int(count), word) for word, count in enumerate(counts)]
    heapq.heapify(heap)
    children: list[tuple[int, int]] = []
    while len(heap) > 1:  # join the two rarest subtrees under a new fork
        (first_count, first), (second_count, second) = heapq.heappop(heap), heapq.heappop(heap)
        heapq.heappush(heap, (first_count + second_count, words + len(children)))
        children.append((first, second))

    paths: dict[int, list[tuple[int, int]]] = {heap[0][1]: []}
    for fork in reversed(range(len(children))):  # the root was made last
        above = paths.pop(words + fork)
        for turn, child in enumerate(children[fork]):
            paths[child] = [*above, (fork, turn)]
    depth = max(map(len, paths.values()))
    table = np.array([paths[w] + [(NO_ROW, 0)] * (depth - len(paths[w])) for w in range(words)])
    return table[..., 0].astype(np.int32), table[..., 1].astype(np.int8)
