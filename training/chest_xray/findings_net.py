"""Scores and locates findings from patch features, pooled by anatomical region as in AOR."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from .labels import TARGETS

COMPONENTS = 512
HIDDEN = 96
REGIONS = 8


def region_masks(anatomy: Tensor) -> Tensor:
    """Three zones a lung, the heart and the whole view, as (batch, REGIONS, patches)."""
    grid = int(anatomy.shape[-1])
    rows = (torch.arange(grid)[:, None] + 0.5) / grid
    bands = torch.stack([torch.exp(-(((rows - level) / 0.16) ** 2)) for level in (0.2, 0.48, 0.76)])
    # Pleural disease lies just outside the aerated lung.
    lungs = functional.max_pool2d(anatomy[:, :2], 3, 1, 1)
    zones = [lungs[:, side : side + 1] * bands for side in (0, 1)]
    return torch.cat([*zones, anatomy[:, 2:], anatomy[:, 2:] * 0 + 1], 1).flatten(2)


class FindingsNet(nn.Module):
    def __init__(self, hidden: int = HIDDEN, dropout: float = 0.15) -> None:
        super().__init__()
        self.embed = nn.Linear(COMPONENTS, hidden)
        self.place = nn.Linear(REGIONS + 3, hidden, bias=False)
        self.neighbours = nn.Conv2d(hidden, hidden, 3, padding=1, groups=hidden)
        self.context = nn.Linear(hidden, hidden, bias=False)
        self.mix = nn.Linear(hidden, hidden)
        self.maps = nn.Linear(hidden, 2 * len(TARGETS))
        self.by_region = nn.Linear(REGIONS * hidden, len(TARGETS))
        self.drop = nn.Dropout1d(dropout)
        nn.init.zeros_(self.by_region.weight)

    def dropped(self, tokens: Tensor) -> Tensor:
        """Drops whole channels: neighbouring patches would make up for single values."""
        if not self.training:
            return tokens
        kept: Tensor = self.drop(torch.ones(len(tokens), tokens.shape[2], 1))
        return tokens * kept.transpose(1, 2)

    def forward(self, patches: Tensor, anatomy: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Image logits; each patch's part in them; and logits of lying in a radiologist's box."""
        batch, grid = len(patches), int(anatomy.shape[-1])
        regions = region_masks(anatomy)
        pooling = regions / (regions.sum(2, keepdim=True) + 1)
        place = self.place(torch.cat([regions, anatomy.flatten(2)], 1).transpose(1, 2))
        hidden = functional.gelu(self.embed(self.dropped(patches)) + place)
        plane = hidden.reshape(batch, grid, grid, -1).permute(0, 3, 1, 2)
        near = self.neighbours(plane).permute(0, 2, 3, 1).reshape(batch, grid * grid, -1)
        context = regions.transpose(1, 2) @ self.context(pooling @ hidden)
        hidden = self.dropped(functional.gelu(self.mix(hidden + near) + context * 0.5))
        evidence, boxed = self.maps(hidden).float().transpose(1, 2).split(len(TARGETS), 1)
        peak = evidence.amax(2, keepdim=True)
        pooled = peak[:, :, 0] + (evidence - peak).exp().mean(2).log()
        logits = pooled + self.by_region((pooling @ hidden).flatten(1)) * 0.3
        shape = (batch, len(TARGETS), grid, grid)
        return logits, evidence.reshape(shape), boxed.reshape(shape)
