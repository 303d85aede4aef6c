"""The default network of `seq2seq.train`, and its training, as a PyTorch user would write them."""

import numpy as np
import torch
from torch import nn
from torch.nn.functional import cross_entropy, dropout
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence, pad_sequence

torch.set_flush_denormal(True)  # as TensorFlow does

Rows = list[np.ndarray]


class Network(nn.Module):
    def __init__(self, source_size: int, target_size: int, units: int) -> None:
        super().__init__()
        torch.manual_seed(0)
        self.tables = nn.ModuleList(nn.Embedding(n, units) for n in (source_size, target_size))
        for table in self.tables:
            nn.init.normal_(table.weight, std=units**-0.5 / 2)
        self.encoder = nn.GRU(units, units // 2, batch_first=True, bidirectional=True)
        self.decoder = nn.GRU(units, units, batch_first=True)
        self.query, self.feedforward = nn.Linear(units, units, False), nn.Linear(2 * units, units)
        self.norms = nn.ModuleList(nn.LayerNorm(units, 1e-3) for _ in range(3))
        self.root = units**0.5

    def forward(self, source: torch.Tensor, previous: torch.Tensor) -> torch.Tensor:
        def thin(x: torch.Tensor) -> torch.Tensor:
            return dropout(x, 0.1, self.training)

        real = source != 0
        x = thin(self.tables[0](source) * self.root / 2)
        outputs, last = self.encoder(pack_padded_sequence(x, real.sum(1), True, False))
        memory = self.norms[0](x + thin(pad_packed_sequence(outputs, True)[0]))
        x = thin(self.tables[1](previous) * self.root / 2)
        x = self.norms[1](x + thin(self.decoder(x, torch.cat([*last], -1)[None])[0]))
        scores = (self.query(x) / self.root @ memory.mT).masked_fill(~real[:, None], -1e4)
        known = torch.cat([x, scores.softmax(-1) @ memory], -1)
        return self.norms[2](x + thin(self.feedforward(known).tanh())) @ self.tables[1].weight.T


def batches(sources: Rows, targets: Rows, size: int) -> list[list[torch.Tensor]]:
    """Rows of similar length, with about `size` target tokens in each batch."""
    lengths = np.array([[len(row) - 1 for row in side] for side in (sources, targets)])
    order = np.lexsort(lengths)
    groups = np.split(order, np.flatnonzero(np.diff(lengths[1, order].cumsum() // size)) + 1)
    return [
        [pad_sequence([torch.tensor(side[i]) for i in rows], True) for side in (sources, targets)]
        for rows in groups
    ]


def fit(
    network: Network,
    train: tuple[Rows, Rows],
    validation: tuple[Rows, Rows],
    epochs: int,
    size: int,
) -> float:
    """Muon for the layers' matrices, and AdamW for the rest. Returns the last validation loss."""
    examples, checks = batches(*train, size), batches(*validation, 2500)
    is_matrix = {p: p.ndim == 2 and "tables" not in name for name, p in network.named_parameters()}
    matrices, others = ([p for p, kind in is_matrix.items() if kind == k] for k in (True, False))
    optimizers = (
        torch.optim.Muon(matrices, weight_decay=0.1, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, weight_decay=0.1, fused=True),
    )
    steps = epochs * len(examples)
    schedules = [
        torch.optim.lr_scheduler.OneCycleLR(each, 5e-3, steps, pct_start=0.05, cycle_momentum=False)
        for each in optimizers
    ]

    def loss(source: torch.Tensor, target: torch.Tensor) -> torch.Tensor:
        logits, labels = network(source, target[:, :-1]).flatten(0, 1), target[:, 1:].flatten()
        return cross_entropy(logits, labels.long(), ignore_index=0, label_smoothing=0.1)

    for _ in range(epochs):
        network.train()
        for i in torch.randperm(len(examples)):
            network.zero_grad()
            loss(*examples[i]).backward()
            for each in (*optimizers, *schedules):
                each.step()
        network.eval()
        with torch.no_grad():
            losses = [loss(*batch).item() for batch in checks]
    return float(np.average(losses, weights=[len(source) for source, _ in checks]))
