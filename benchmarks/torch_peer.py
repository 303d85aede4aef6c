"""A recurrent classifier and its training loop, as a PyTorch user would write them."""

from collections.abc import Iterator

import numpy as np
import torch
from torch import nn

Pair = tuple[np.ndarray, np.ndarray]

# TensorFlow does this by default. Without it, vanishing gradients slow PyTorch down many times.
torch.set_flush_denormal(True)


class Reader(nn.Module):
    """With no `dim`, it reads one-hot vectors."""

    def __init__(
        self, cell: str, size: int, dim: int | None, units: int, depth: int = 1, dropout: float = 0
    ) -> None:
        super().__init__()
        torch.manual_seed(0)
        self.size, self.embedding = size, nn.Embedding(size, dim) if dim else None
        self.dropout = nn.Dropout(dropout)
        layer = {"SimpleRNN": nn.RNN, "LSTM": nn.LSTM, "GRU": nn.GRU}[cell]
        between = dropout if depth > 1 else 0
        self.recurrent = layer(dim or size, units, depth, batch_first=True, dropout=between)
        self.output = nn.Linear(units, 1)

    def forward(self, ids: torch.Tensor) -> torch.Tensor:
        if self.embedding:
            x = self.embedding(ids)
        else:
            x = torch.zeros(*ids.shape, self.size).scatter_(2, ids[..., None], 1.0)
        states, _ = self.recurrent(self.dropout(x))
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
