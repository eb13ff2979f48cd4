"""What each training image is known to show, and where."""

import torch
from torch import Tensor

from .nih import Study
from .views import Box, View

# NIH's labels under the ontology's names. Mass and Nodule are learnt apart as well as together.
FINDINGS: dict[str, tuple[str, ...]] = {
    "enlarged cardiac silhouette": ("Cardiomegaly",),
    "pleural effusion": ("Effusion",),
    "pulmonary edema/hazy opacity": ("Edema",),
    "consolidation": ("Consolidation",),
    "atelectasis": ("Atelectasis",),
    "pneumothorax": ("Pneumothorax",),
    "infiltration": ("Infiltration",),
    "pneumonia": ("Pneumonia",),
    "mass/nodule (not otherwise specified)": ("Mass", "Nodule"),
    "pleural/parenchymal scarring": ("Pleural_Thickening",),
    "copd/emphysema": ("Emphysema",),
    "increased reticular markings/ild pattern": ("Fibrosis",),
    "hernia": ("Hernia",),
    "lung opacity": (
        *("Atelectasis", "Consolidation", "Infiltration", "Edema", "Mass", "Nodule"),
        *("Pleural_Thickening", "Fibrosis", "Effusion", "Pneumonia"),
    ),
}
MAIN_FINDINGS = tuple(FINDINGS)[:6]
HELPERS: dict[str, tuple[str, ...]] = {"mass": ("Mass",), "nodule": ("Nodule",)}
TARGETS = (*FINDINGS, *HELPERS, "rsna opacity", "ap view")
HEART = TARGETS.index("enlarged cardiac silhouette")
UNKNOWN = -1
BOXED_BY_NIH = {"Atelectasis", "Cardiomegaly", "Effusion", "Mass", "Nodule", "Pneumothorax"}

# No radiologist boxed these three, so boxes of any airspace opacity stand in.
AIRSPACE = ("pulmonary edema/hazy opacity", "consolidation", "infiltration", "pneumonia")


def targets(study: Study) -> Tensor:
    known: dict[str, int] = {
        name: bool(study.labels.intersection(labels))
        for name, labels in (FINDINGS | HELPERS).items()
    }
    known["rsna opacity"] = UNKNOWN if study.rsna_boxes is None else bool(study.rsna_boxes)
    known["ap view"] = study.view == "AP"
    known["lung opacity"] |= bool(study.rsna_boxes) or study.adjudicated.get("opacity", False)
    for panel, name in (("pneumothorax",) * 2, ("nodule_mass", TARGETS[8])):
        known[name] = study.adjudicated.get(panel, known[name])
    return torch.tensor([float(known[name]) for name in TARGETS])


def boxes(study: Study, target: str) -> list[Box]:
    labels = (FINDINGS | HELPERS).get(target, ())
    own = [box for label, box in study.boxes if label in labels]
    rsna = list(study.rsna_boxes or ())
    if target in ("rsna opacity", "lung opacity"):
        return own + rsna
    if not own and target in AIRSPACE and study.labels.intersection(labels):
        return rsna or [box for label, box in study.boxes if label in ("Infiltration", "Pneumonia")]
    return own


def box_maps(study: Study, view: View, grid: int) -> Tensor:
    """For each target, the share of each patch that its boxes cover."""
    maps = torch.zeros(len(TARGETS), grid, grid)
    edges = torch.arange(grid)
    size = study.image().size if study.boxes or study.rsna_boxes else (1, 1)
    for index, target in enumerate(TARGETS):
        for box in boxes(study, target):
            left, top, right, bottom = (float(edge) * grid for edge in view.place(box, size))
            across = ((edges + 1).clamp_max(right) - edges.clamp_min(left)).clamp_min(0)
            down = ((edges + 1).clamp_max(bottom) - edges.clamp_min(top)).clamp_min(0)
            maps[index] = maps[index].maximum(down[:, None] * across)
    return maps


def has_boxes(finding: str) -> bool:
    return finding in AIRSPACE or not BOXED_BY_NIH.isdisjoint(FINDINGS[finding])
