"""Probabilities, thresholds and box levels, from each net's scores on the fold it never saw."""

from dataclasses import dataclass

import numpy as np
import torch
from scipy import ndimage
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from torch import Tensor, nn

from . import features, findings, labels, nih
from .findings_data import examples
from .reader import SCORED, heat_map, score_inputs

# Shares of validation images: positives that may be called absent, and negatives called present.
MISSES = 0.10
# The weaker detectors would otherwise leave most clear chests uncertain, which tells nothing.
MISSES_BEYOND_MAIN = 0.20
FALSE_CALLS = 0.05
LEAST_PRESENT_PROBABILITY = 0.3
# Within sources, since source and label correlate.
LEAST_AUROC = 0.70
LEAST_POSITIVES = 50
BOX_LEVELS = (0.5, 0.6, 0.7)
UNBOXED_LEVEL = 0.6


@dataclass(frozen=True)
class Calibration:
    layer: nn.Linear
    findings: list[dict[str, object]]


def out_of_fold() -> tuple[Tensor, Tensor]:
    """Calibration inputs and heat maps of the sharp images."""
    folds = torch.tensor([study.fold for study in nih.sharp_studies()])
    inputs, heats, order = [], [], []
    for fold in range(nih.FOLDS):
        rows, net = torch.nonzero(folds == fold)[:, 0], findings.load(fold)
        coarse, fine = (findings.predict(net, examples(0, s), rows) for s in features.SCALES)
        inputs.append(score_inputs(coarse[0], fine[0], examples(0, "fine").heart_share[rows]))
        heats.append((heat_map(*coarse[1:]) + heat_map(*fine[1:])) / 2)
        order.append(rows)
    back = torch.cat(order).argsort()
    return torch.cat(inputs)[back], torch.cat(heats)[back]


def _auroc_within_sources(truth: np.ndarray, scores: np.ndarray) -> float:
    repos = np.array([study.repo for study in nih.sharp_studies()])
    sources = [repos == repo for repo in set(repos) if len(set(truth[repos == repo])) == 2]
    each = [roc_auc_score(truth[rows], scores[rows]) for rows in sources]
    return float(np.average(each, weights=[truth[rows].sum() for rows in sources]))


def _fit(heat: np.ndarray, boxes: np.ndarray, level: float) -> float:
    """The drawn box's overlap with the radiologists', and whether its centre is in theirs."""
    pieces, _ = ndimage.label(heat >= level * heat.max())
    spans = ndimage.find_objects(pieces)[pieces.flat[heat.argmax()] - 1]
    drawn = np.zeros_like(boxes)
    drawn[spans] = 1
    centre = [[(span.start + span.stop - 1) / 2] for span in spans]
    inside = ndimage.map_coordinates(boxes, centre, order=1)[0]
    return float(np.minimum(drawn, boxes).sum() / np.maximum(drawn, boxes).sum() + inside)


def _box_level(heats: Tensor, boxes: Tensor) -> float:
    boxed = boxes.amax((1, 2)) > 0
    pairs = list(zip(heats[boxed].numpy(), boxes[boxed].float().numpy(), strict=True))
    if not pairs:
        return UNBOXED_LEVEL
    return max(BOX_LEVELS, key=lambda level: sum(_fit(*pair, level) for pair in pairs))


@torch.no_grad()
def calibrate() -> Calibration:
    inputs, heats = out_of_fold()
    layer = nn.Linear(inputs.shape[1], SCORED)
    layer.weight.zero_()
    settings: list[dict[str, object]] = []
    for index, name in enumerate(labels.FINDINGS):
        truth = examples(0, "fine").truth[:, index].numpy()
        mixes = torch.zeros(3 if index == labels.HEART else 1, inputs.shape[1])
        mixes[0, [index, index + len(labels.TARGETS)]] = 0.5
        if index == labels.HEART:
            mixes[1, -2], mixes[2, -1] = 10, 1
        terms = (inputs @ mixes.T).numpy()
        fitted = LogisticRegression(C=10).fit(terms, truth)
        layer.weight[index] = torch.tensor(fitted.coef_[0]).float() @ mixes
        layer.bias[index] = float(fitted.intercept_[0])
        scores = fitted.predict_proba(terms)[:, 1]
        auroc = _auroc_within_sources(truth, scores)
        rarely_false = float(np.quantile(scores[truth == 0], 1 - FALSE_CALLS))
        misses = MISSES if name in labels.MAIN_FINDINGS else MISSES_BEYOND_MAIN
        settings.append(
            {
                "name": name,
                "assessed": bool(auroc >= LEAST_AUROC and truth.sum() >= LEAST_POSITIVES),
                "absentBelow": round(float(np.quantile(scores[truth == 1], misses)), 4),
                "presentFrom": round(max(LEAST_PRESENT_PROBABILITY, rarely_false), 4),
                "boxLevel": _box_level(heats[:, index], examples(0, "fine").boxes[:, index]),
                "prevalence": round(float(truth.mean()), 3),
                "validationAuroc": round(auroc, 3),
            }
        )
        print(settings[-1])
    return Calibration(layer, settings)
