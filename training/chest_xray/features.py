"""Caches the frozen backbone's features on disk, a file for each set of views and scale."""

import pickle
import sys
from collections.abc import Callable
from typing import Literal

import numpy as np
import torch
from torch import Tensor

from . import nih, scout
from .backbone import COARSE_SIDE, PATCH, TAPS, WIDTH, Backbone, coarsening_matrix, standardize
from .paths import CACHE
from .processor import half_precision, one_a_core
from .views import SIDE, View, retoned

Scale = Literal["coarse", "fine"]
SCALES: tuple[Scale, ...] = ("coarse", "fine")
GRID: dict[Scale, int] = {"coarse": COARSE_SIDE // PATCH, "fine": SIDE // PATCH}
COARSEN = coarsening_matrix()
BATCH = 4


def at_scale(pixels: Tensor, scale: Scale) -> Tensor:
    standard = standardize(pixels)
    return standard if scale == "fine" else COARSEN @ standard @ COARSEN.T


def load(name: str, scale: Scale) -> Tensor:
    return torch.from_numpy(np.load(CACHE / f"{name}-{scale}.npy", mmap_mode="c"))


def extract(name: str, scale: Scale, count: int, pixels_of: Callable[[int], Tensor]) -> None:
    done = CACHE / f"{name}-{scale}.npy"
    if done.exists():
        return
    partial = done.with_suffix(".partial")
    shape = (count, 1 + GRID[scale] ** 2, len(TAPS) * WIDTH)
    store = np.lib.format.open_memmap(partial, "w+", np.float16, shape)
    backbone = Backbone()

    @torch.no_grad()
    def run(start: int) -> None:
        pixels = torch.stack([pixels_of(i) for i in range(start, min(count, start + BATCH))])
        images = at_scale(pixels, scale)
        with half_precision():
            store[start : start + BATCH] = backbone(images)[0].half().numpy()

    one_a_core(run, range(0, count, BATCH))
    store.flush()
    partial.rename(done)
    print(f"cached {done.name}", flush=True)


def nih_views(copy: int) -> list[View]:
    """Copy 0 is what the product sees. Later copies are augmented, and odd ones mirrored."""
    if copy > 0:
        random = np.random.default_rng(copy)
        return [view.jittered(random, 1, mirrored=copy % 2 == 1) for view in nih_views(0)]
    stored = CACHE / "nih-views.pickle"
    if not stored.exists():
        net = scout.load()
        stored.write_bytes(pickle.dumps([scout.find_view(net, s.image()) for s in nih.studies()]))
    return list(pickle.loads(stored.read_bytes()))


def nih_pixels(copy: int) -> Callable[[int], Tensor]:
    views = nih_views(copy)

    def pixels_of(index: int) -> Tensor:
        pixels = views[index].sample(nih.studies()[index].image())
        return retoned(pixels, np.random.default_rng([copy, index])) if copy else pixels

    return pixels_of


def extract_nih(copy: int, scale: Scale) -> None:
    count = len(nih.studies() if scale == "coarse" else nih.sharp_studies())
    extract(f"nih{copy}", scale, count, nih_pixels(copy))


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        for each in SCALES:
            extract_nih(int(argument), each)
