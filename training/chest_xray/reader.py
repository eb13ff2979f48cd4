"""The two graphs that the product runs, put together from the trained parts."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from . import anatomy, features, findings, findings_data, gate, labels, nih, scout
from .backbone import Backbone, coarsening_matrix, standardize

SCORED = len(labels.FINDINGS)
AP = labels.TARGETS.index("ap view")
# The others have no boxes in training, so their own evidence has to say where they are.
BOXED = torch.tensor([float(labels.has_boxes(name)) for name in labels.FINDINGS])[:, None, None]


def heat_map(evidence: Tensor, boxed: Tensor) -> Tensor:
    evidence, boxed = evidence[:, :SCORED], boxed[:, :SCORED]
    below_peak = evidence - evidence.amax((2, 3), keepdim=True)
    heat = boxed.sigmoid() * (below_peak * 0.15).exp() * BOXED + below_peak.exp() * (1 - BOXED)
    return functional.interpolate(heat, features.GRID["fine"], mode="bilinear")


def score_inputs(coarse: Tensor, fine: Tensor, heart_share: Tensor) -> Tensor:
    """What calibration weighs: both views' logits, the heart's share of the chest, and AP."""
    ap = ((coarse[:, AP:] + fine[:, AP:]) / 2).sigmoid()
    return torch.cat([coarse, fine, heart_share[:, None], ap], 1)


class ScoutGraph(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.scout = scout.load()

    def forward(self, pixels: Tensor) -> tuple[Tensor, Tensor]:
        poses, thorax = self.scout(pixels)
        return poses.softmax(1)[:, 0], thorax


class ReaderGraph(nn.Module):
    coarsen: Tensor

    def __init__(self, calibration: nn.Linear) -> None:
        super().__init__()
        self.register_buffer("coarsen", coarsening_matrix())
        self.backbone = Backbone()
        self.anatomy = anatomy.load()
        self.reducer = findings_data.reducer()
        self.folds = nn.ModuleList(findings.load(fold) for fold in range(nih.FOLDS))
        self.calibration = calibration
        self.gate = gate.load()

    def look(self, image: Tensor, tokens: Tensor, scale: features.Scale) -> list[Tensor]:
        """Masks, and the folds' mean logits and heat maps, at one scale."""
        masks = self.anatomy(tokens, anatomy.at_mask_size(image, scale))
        patches, regions = self.reducer(tokens, scale), findings_data.patch_masks(masks)
        outputs = [net(patches, regions) for net in self.folds]
        logits = torch.cat([logits for logits, _, _ in outputs]).mean(0, keepdim=True)
        heat = torch.cat([heat_map(*maps) for _, *maps in outputs]).mean(0, keepdim=True)
        return [masks, logits, heat]

    def forward(self, pixels: Tensor) -> tuple[Tensor, ...]:
        fine = standardize(pixels)
        coarse = self.coarsen @ fine @ self.coarsen.T
        coarse_tokens, fine_tokens = self.backbone(coarse, fine)
        _, coarse_logits, coarse_heat = self.look(coarse, coarse_tokens, "coarse")
        masks, fine_logits, fine_heat = self.look(fine, fine_tokens, "fine")
        inputs = score_inputs(coarse_logits, fine_logits, findings_data.heart_share(masks))
        kinds, novelty = self.gate(gate.summarize(coarse_tokens))
        heat = (coarse_heat + fine_heat) / 2
        return masks, self.calibration(inputs), heat, inputs[:, -1], kinds.softmax(1), novelty
