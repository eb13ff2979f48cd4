"""Paints a nodule or a mass on a clear chest. Few real ones are boxed, too few to learn from."""

import math
from dataclasses import replace

import numpy as np
from PIL import Image
from scipy import ndimage

from .nih import Study
from .views import View

# The reader's view spans about this much of an adult.
VIEW_MM = 350
DIAMETERS_MM = (9, 55)
MASS_FROM_MM = 30
ATTENUATION_PER_MM = 1 / 45
# Radiologists leave some room round a nodule.
BOX_MARGIN_MM = 4


def _place_in_lung(smooth: np.ndarray, view: View, random: np.random.Generator) -> np.ndarray:
    """One of the darker among some places where lungs usually are."""
    across = 0.5 + random.choice([-1, 1]) * random.uniform(0.09, 0.36, 12)
    places = (view.to_image() @ [across, random.uniform(0.16, 0.76, 12), np.ones(12)])[:2].T
    shades = ndimage.map_coordinates(smooth, places.T[::-1], order=0, mode="nearest")
    return np.asarray(places[shades.argsort()[random.integers(8)]])


def _thickness(offsets: np.ndarray, radius: float, random: np.random.Generator) -> np.ndarray:
    """Through a lobulated ball, as a share of its diameter."""
    angle = np.arctan2(*offsets)
    lobes = sum(
        random.normal(0, 0.2 / count) * np.cos(count * angle + random.uniform(0, 2 * math.pi))
        for count in range(2, 7)
    )
    ball = np.sqrt((1 - (np.hypot(*offsets) / (radius * (1 + lobes))) ** 2).clip(0))
    return np.asarray(ndimage.gaussian_filter(ball, radius * random.uniform(0.04, 0.25)))


def with_nodule(study: Study, view: View, random: np.random.Generator) -> Study:
    pixels = np.asarray(study.image(), float)
    diameter = math.exp(random.uniform(*np.log(DIAMETERS_MM)))
    per_mm = view.side / VIEW_MM
    x, y = _place_in_lung(ndimage.uniform_filter(pixels, 9), view, random)
    offsets = np.indices(pixels.shape) - np.array([y, x])[:, None, None]
    depth = _thickness(offsets, diameter / 2 * per_mm, random) * diameter
    opacity = 1 - np.exp(-depth * ATTENUATION_PER_MM * random.uniform(0.6, 1.4))
    pixels += (np.quantile(pixels, 0.85) - pixels).clip(0) * opacity

    reach = (diameter / 2 + BOX_MARGIN_MM) * per_mm
    height, width = pixels.shape
    box = ((x - reach) / width, (y - reach) / height, (x + reach) / width, (y + reach) / height)
    label = "Mass" if diameter >= MASS_FROM_MM else "Nodule"
    painted = replace(
        study,
        id=f"{study.id}-nodule",
        labels=frozenset([label]),
        boxes=((label, box),),
        rsna_boxes=None,
        adjudicated={},
    )
    Image.fromarray(pixels.round().astype(np.uint8)).save(painted.stored)
    return painted
