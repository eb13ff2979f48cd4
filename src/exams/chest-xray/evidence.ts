import { boxToStored, toStored } from '../../imaging/pose';
import type { Spacing } from '../../imaging/series';
import type { Manifest } from '../../inference/manifest';
import { boxAround, clip, union } from '../../reasoning/box';
import type { Box, Point } from '../../reasoning/box';
import type { Evidence, Finding, Measurement, Region, Source } from '../../reasoning/evidence';
import type { Framing } from './framing';
import type { Located } from './locate';
import type { Ratio } from './measurements';
import { ontology } from './ontology';
import type { PlacedRegion } from './regions';

/** What the reader found, in its own upright view. */
export interface Found {
  readonly regions: Readonly<Record<string, PlacedRegion>>;
  readonly ratios: readonly Ratio[];
  readonly findings: Readonly<Record<string, readonly Located[]>>;
}

export interface Origin {
  readonly framing: Framing;
  readonly content: Box;
  readonly spacing?: Spacing;
  readonly manifest: Manifest;
}

type Unnumbered<Item> = Omit<Item, 'id'>;

const OUTLINE_STRIDE = 2;

function rounded(point: Point): Point {
  return point.map((value) => Math.round(value * 10) / 10);
}

function unassessed(
  name: string,
  regions: readonly Unnumbered<Region>[],
  all: Box,
): Unnumbered<Finding> {
  const allowed = ontology.findings[name].regions;
  const boxes = regions.filter((region) => allowed.includes(region.name)).map(({ box }) => box);
  return {
    kind: 'finding',
    name,
    status: 'not assessed',
    region: allowed[0],
    scope: allowed[0],
    box: boxes.length > 0 ? union(boxes) : all,
    source: { kind: 'rule', name: 'no detector' },
  };
}

/** Moves everything into the stored image's pixels, and names where each item came from. */
export function toEvidence(
  found: Found,
  { framing, content, spacing, manifest }: Origin,
): Evidence[] {
  const model: Source = { kind: 'model', name: manifest.name };
  const point = (at: Point): Point => rounded(toStored(at, framing.pose, framing.window));
  const box = (at: Box): Box => {
    const { min, max } = clip(boxToStored(at, framing.pose, framing.window), content);
    return boxAround([min, max].map(rounded));
  };

  const regions = Object.entries(found.regions).map(([name, placed]): Unnumbered<Region> => ({
    kind: 'region',
    name,
    box: box(placed.box),
    source: placed.by === 'outline' ? model : { kind: 'rule', name: placed.by },
    outline: placed.outline?.filter((_, index) => index % OUTLINE_STRIDE === 0).map(point),
  }));

  const measurements = found.ratios.map(({ spans, ...ratio }): Unnumbered<Measurement> => {
    const calipers = spans.map((ends) => {
      const [from, to] = ends.map(point);
      const steps = spacing?.millimetres.map((step, axis) => step * (to[axis] - from[axis]));
      return { from, to, millimetres: steps && Math.round(Math.hypot(...steps)) };
    });
    const source: Source = { kind: 'rule', name: 'landmarks' };
    const around = box(boxAround(spans.flat()));
    return { kind: 'measurement', ...ratio, unit: '', calipers, box: around, source };
  });

  const scored = Object.entries(found.findings).flatMap(([name, items]) =>
    items.map((located): Unnumbered<Finding> => ({
      kind: 'finding',
      name,
      ...located,
      probability: Number(located.probability.toPrecision(4)),
      scoredAs: located.status === 'not assessed' ? undefined : located.status,
      box: box(located.box),
      source: model,
      accuracy: manifest.accuracy[name],
    })),
  );
  const rest = Object.keys(ontology.findings)
    .filter((name) => !(name in found.findings))
    .map((name) => unassessed(name, regions, content));

  return [...regions, ...measurements, ...scored, ...rest].map((item, index) => ({
    id: `e${index + 1}`,
    ...item,
  }));
}
