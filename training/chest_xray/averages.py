"""The two built-in samples: training images, warped onto each other and averaged."""

import json
from dataclasses import replace

import torch
from PIL import Image
from torch import Tensor
from torch.nn import functional

from . import features, labels, nih
from .calibration import out_of_fold
from .findings_data import examples
from .paths import SAMPLES

SIDE = 512
COUNT = 100
# A little more than the reader's view, so that the sample looks like a whole radiograph.
WIDENING = 1.08
EFFUSION = labels.TARGETS.index("pleural effusion")


def _local_contrast(images: Tensor, side: int) -> Tensor:
    small = functional.interpolate(images, side, mode="area")
    return small - 0.7 * functional.avg_pool2d(small, 9, 1, 4, count_include_pad=False)


def _warp(images: Tensor, shifts: Tensor) -> Tensor:
    side = images.shape[-1]
    grid = functional.affine_grid(torch.eye(2, 3)[None], [1, 1, side, side], align_corners=False)
    field = functional.interpolate(shifts, side, mode="bicubic").permute(0, 2, 3, 1)
    return functional.grid_sample(images, grid + field, padding_mode="border", align_corners=False)


def aligned_average(rows: list[int]) -> Image.Image:
    """Each image is bent smoothly towards the group's mean, from coarse to fine."""
    views = features.nih_views(0)
    widened = [(replace(views[row], side=views[row].side * WIDENING), row) for row in rows]
    images = torch.stack([view.sample(nih.studies()[row].image(), SIDE) for view, row in widened])
    middle = images[:, :, SIDE // 6 : -SIDE // 6, SIDE // 6 : -SIDE // 6]
    images = (images - middle.mean((2, 3), True)) / middle.std((2, 3), keepdim=True)
    images = images.clamp(-2.6, 2.6)
    shifts = torch.zeros(len(rows), 2, 4, 4)
    for knots, side, stiffness in ((4, 48, 0.3), (8, 64, 0.6), (16, 128, 1.5), (24, 192, 2.5)):
        shifts = functional.interpolate(shifts.detach(), knots, mode="bicubic").requires_grad_()
        small = _local_contrast(images, side)
        optimizer = torch.optim.Adam([shifts], 0.04 / knots)
        for _ in range(50):
            warped = _warp(small, shifts - shifts.mean(0))
            bending = sum(shifts.diff(dim=axis).square().mean() for axis in (2, 3))
            loss = (warped - warped.detach().mean(0)).square().mean() + stiffness * knots * bending
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
    mean = _warp(images, (shifts - shifts.mean(0)).detach()).mean(0)[0]
    low, high = mean.min(), mean.max()
    return Image.fromarray(((mean - low) / (high - low) * 240 + 5).byte().numpy())


def main() -> None:
    studies = nih.sharp_studies()
    inputs, heats = out_of_fold()
    normal = [i for i, s in enumerate(studies) if "No Finding" in s.labels and s.view == "PA"]
    normal.sort(key=lambda row: float(inputs[row, labels.TARGETS.index("lung opacity")]))
    # Effusions on one side and hearts of one size, or the average would show neither.
    left_half, right_half = (half.amax((1, 2)) for half in heats[:, EFFUSION].chunk(2, 2))
    fitting = examples(0, "fine").heart_share * 20 + inputs[:, EFFUSION] * 0.5
    fitting += (left_half - right_half) * 2
    effusions = [row for row, study in enumerate(studies) if "Effusion" in study.labels]
    effusions.sort(key=lambda row: -float(fitting[row]))
    chosen = {"normal-average": normal[:COUNT], "effusion-average": effusions[:COUNT]}
    (SAMPLES / "averages").mkdir(exist_ok=True)
    for name, rows in chosen.items():
        aligned_average(rows).save(SAMPLES / "averages" / f"{name}.png", optimize=True)
    counts = {name: len(rows) for name, rows in chosen.items()}
    (SAMPLES / "averages.json").write_text(json.dumps(counts, indent=2) + "\n")


if __name__ == "__main__":
    main()
