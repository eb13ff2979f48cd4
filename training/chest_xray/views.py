"""Square training views of an image, plain or augmented. Boxes are fractions of the image."""

import math
from dataclasses import dataclass, replace

import numpy as np
import torch
from PIL import Image
from torch import Tensor
from torch.nn import functional

Box = tuple[float, float, float, float]

SIDE = 308
# The view's side over the thorax's longer side. The product reads both from the manifest.
MARGIN = 1.14


@dataclass(frozen=True)
class View:
    """A square on the image, in pixels."""

    x: float
    y: float
    side: float
    angle: float = 0
    stretch: float = 1
    mirrored: bool = False

    @staticmethod
    def around(thorax: Box, size: tuple[int, int]) -> "View":
        left, top, right, bottom = np.array(thorax) * (size * 2)
        side = max(right - left, bottom - top) * MARGIN
        return View((left + right) / 2, (top + bottom) / 2, side)

    @staticmethod
    def whole(side: int) -> "View":
        return View(side / 2, side / 2, side)

    def of(self, outer: "View") -> "View":
        """This view of a unit square, moved to where an upright view lies."""
        x, y, _ = outer.to_image() @ [self.x, self.y, 1]
        return replace(self, x=x, y=y, side=self.side * outer.side)

    def jittered(self, random: np.random.Generator, amount: float, mirrored: bool) -> "View":
        return replace(
            self,
            x=self.x + random.normal(0, 0.02) * amount * self.side,
            y=self.y + random.normal(0, 0.02) * amount * self.side,
            side=self.side * math.exp(random.normal(0, 0.04) * amount),
            angle=math.radians(random.normal(0, 3) * amount),
            stretch=math.exp(random.normal(0, 0.03) * amount),
            mirrored=mirrored,
        )

    def to_image(self) -> np.ndarray:
        """The affine map from the view's unit square to image pixels."""
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        scale = np.diag([-1 if self.mirrored else 1, self.stretch]) * self.side
        linear = np.array([[cos, -sin], [sin, cos]]) @ scale
        origin = np.array([self.x, self.y]) - linear @ [0.5, 0.5]
        return np.vstack([np.column_stack([linear, origin]), [0, 0, 1]])

    def place(self, box: Box, size: tuple[int, int]) -> Box:
        """An image box as fractions of this view."""
        left, top, right, bottom = np.array(box) * (size * 2)
        edge_middles = [
            [left, right, (left + right) / 2, (left + right) / 2],
            [(top + bottom) / 2, (top + bottom) / 2, top, bottom],
            [1, 1, 1, 1],
        ]
        xs, ys, _ = np.linalg.solve(self.to_image(), edge_middles)
        return (xs.min(), ys.min(), xs.max(), ys.max())

    def sample(self, image: Image.Image, side: int = SIDE) -> Tensor:
        """Grey values in 0..1, shaped (1, side, side); outside the image, its darkest value."""
        # Sampling at the image's own resolution first lets the resize filter out aliasing.
        native = max(side, round(self.side))
        affine = (self.to_image() @ np.diag([1 / native, 1 / native, 1]))[:2].flatten()
        square = image.transform(
            (native, native),
            Image.Transform.AFFINE,
            tuple(affine),
            Image.Resampling.BICUBIC,
            fillcolor=int(np.asarray(image).min()),
        )
        return to_tensor(square.resize((side, side), Image.Resampling.BILINEAR))


def to_tensor(image: Image.Image) -> Tensor:
    return torch.from_numpy(np.array(image)).float()[None] / 255


def retoned(pixels: Tensor, random: np.random.Generator) -> Tensor:
    """Another vendor's look: a different tone curve, edge enhancement and noise."""
    low, high = pixels.min(), pixels.max()
    toned: Tensor = ((pixels - low) / (high - low + 1e-6)) ** math.exp(random.normal(0, 0.3))
    small = functional.adaptive_avg_pool2d(toned[None], int(random.integers(8, 60)))
    blurred = functional.interpolate(small, toned.shape[-2:], mode="bicubic")[0]
    toned = toned + (toned - blurred) * random.uniform(-0.2, 0.7)
    return toned + torch.randn_like(toned) * random.uniform(0, 0.008)
