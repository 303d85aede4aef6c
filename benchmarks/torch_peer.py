"""A recurrent classifier and its training loop, as a PyTorch user would write them."""

from collections.abc import Iterator

import numpy as np
import torch
from torch import nn

Pair = tuple[np.ndarray, np.ndarray]

# TensorFlow does this by default. Without it, vanishing gradients slow PyTorch down many times.
torch.set_flush_denormal(True)


class Reader(nn.Module):
    def __init__(self, cell: str, size: int, dim: int, units: int) -> None:
        super().__init__()
        torch.manual_seed(0)
        layer = {"SimpleRNN": nn.RNN, "LSTM": nn.LSTM, "GRU": nn.GRU}[cell]
        self.embedding = nn.Embedding(size, dim)
        self.recurrent = layer(dim, units, batch_first=True)
        self.output = nn.Linear(units, 1)

    def forward(self, ids: torch.Tensor) -> torch.Tensor:
        states, _ = self.recurrent(self.embedding(ids))
        return self.output(states[:, -1]).squeeze(1)


def epochs(model: Reader, train: Pair, validation: Pair, learning_rate: float) -> Iterator[float]:
    """Train with RMSprop in batches of 64, and yield the validation accuracy after each epoch."""
    x, y, held_x, held_y = (torch.from_numpy(array).long() for array in (*train, *validation))
    optimizer = torch.optim.RMSprop(model.parameters(), learning_rate)
    while True:
        model.train()
        for rows in torch.randperm(len(x)).split(64):
            optimizer.zero_grad()
            nn.functional.binary_cross_entropy_with_logits(
                model(x[rows]), y[rows].float()
            ).backward()
            optimizer.step()
        model.eval()
        with torch.no_grad():
            logits = torch.cat([model(batch) for batch in held_x.split(64)])
        yield ((logits > 0) == held_y).float().mean().item()
