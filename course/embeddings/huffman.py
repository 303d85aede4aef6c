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
    # Nodes are numbered with the words first, then the forks. The root is the last.
    parent, turn = np.full(2 * words - 1, NO_ROW, np.int32), np.zeros(2 * words - 1, np.int8)
    for fork in range(words - 1):  # join the two rarest subtrees under a new fork
        (first_count, first), (second_count, second) = heapq.heappop(heap), heapq.heappop(heap)
        heapq.heappush(heap, (first_count + second_count, words + fork))
        parent[first], parent[second], turn[second] = fork, fork, 1

    # All words climb to the root together, and stay there.
    climbed = [np.arange(words, dtype=np.int32)]
    while ((above := parent[climbed[-1]]) != NO_ROW).any():
        climbed.append(np.where(above == NO_ROW, climbed[-1], words + above))
    nodes = np.column_stack(climbed[::-1])[:, 1:]  # (words, greatest depth), downwards
    padding_last = np.argsort(parent[nodes] == NO_ROW, axis=1, kind="stable")
    nodes = np.take_along_axis(nodes, padding_last, axis=1)
    return parent[nodes], turn[nodes]
