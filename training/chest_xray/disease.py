"""Paints disease on outlined chests, to teach that an opaque lung is still a lung."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from .views import SIDE

AXIS = torch.linspace(0, 1, SIDE)


def _noise(grain: int) -> Tensor:
    return functional.interpolate(torch.rand(1, 1, grain, grain), SIDE, mode="bicubic")[0]


def _cloud(random: np.random.Generator) -> Tensor:
    x, y = random.choice([0.27, 0.73]) + random.normal(0, 0.05), random.uniform(0.2, 0.85)
    width, height = random.uniform(0.08, 0.25, 2)
    cloud: Tensor = torch.exp(-(((AXIS - x) / width) ** 2) - ((AXIS[:, None] - y) / height) ** 2)
    return cloud * (0.75 + 0.25 * _noise(24)) * random.uniform(0.4, 1)


def _haze(lungs: Tensor, random: np.random.Generator) -> Tensor:
    mottle = (_noise(5) + _noise(14) + _noise(int(random.integers(30, 70)))) / 3
    return lungs * (mottle * 1.4).clamp(0, 1) * random.uniform(0.5, 1.1)


def _fluid(lung: Tensor, random: np.random.Generator) -> Tensor:
    meniscus = random.uniform(0.55, 0.8) - (AXIS - 0.5) ** 2 * random.uniform(0, 0.9)
    depth = (AXIS[:, None] - meniscus) / random.uniform(0.015, 0.1)
    return lung * depth.sigmoid() * random.uniform(0.6, 1)


def diseased(pixels: Tensor, masks: Tensor, random: np.random.Generator) -> Tensor:
    widened = functional.avg_pool2d(functional.max_pool2d(masks[None, :2], 7, 1, 3), 5, 1, 2)
    lungs = functional.interpolate(widened, SIDE, mode="bilinear")[0]
    opacities = [_cloud(random) for _ in range(random.integers(0, 3))]
    opacities += [_fluid(lung, random) for lung in lungs if random.random() < 0.25]
    if random.random() < 0.4:
        opacities.append(_haze(lungs.amax(0), random))
    soft_tissue = pixels.quantile(random.uniform(0.65, 0.85))
    for opacity in opacities:
        pixels = pixels + (soft_tissue - pixels).clamp_min(0) * opacity.clamp(0, 0.95)
    return pixels
