import { extent } from '../../reasoning/box';
import type { Box, Point } from '../../reasoning/box';
import type { Measurement } from '../../reasoning/evidence';
import type { Remark } from '../../reasoning/reading';
import { LARGE_HEART } from './ontology';
import { archLevel, mediastinalEdges } from './thorax';
import type { Thorax } from './thorax';

export type View = 'PA' | 'AP';

type Limits = Pick<Measurement, 'limit' | 'decisiveFrom' | 'clearBelow'>;

/** One width over another, in the reader's view. */
export interface Ratio extends Limits {
  readonly name: string;
  readonly value: number;
  readonly spans: readonly (readonly [Point, Point])[];
  readonly bearsOn: string;
}

/** AP magnifies the heart, so there the ratio settles nothing alone. */
const HEART_LIMITS: Record<View, Limits> = {
  PA: { limit: 0.5, decisiveFrom: 0.56, clearBelow: 0.47 },
  AP: { limit: 0.55 },
};
const MEDIASTINUM_LIMIT = 0.33;
const LEAST_WIDTH_RATIO = 0.7;
/** A lung this near the film's edge, as a share of the view, may go on beyond it. */
const EDGE = 0.004;

function whyNotMeasurable({ lungs, heart }: Thorax, film: Box): string | undefined {
  const { right, left } = lungs;
  if (![right, left, heart].every(({ outlined }) => outlined)) return 'unseen';
  const [from, to] = [Math.max(film.min[0], 0), Math.min(film.max[0], 1)];
  if (right.box.min[0] < from + EDGE || left.box.max[0] > to - EDGE) return 'cut';
  const widths = [right, left].map(({ box }) => extent(box, 0));
  return Math.min(...widths) < LEAST_WIDTH_RATIO * Math.max(...widths) ? 'unequal' : undefined;
}

function span(from: number, to: number, y: number): readonly [Point, Point] {
  return [
    [from, y],
    [to, y],
  ];
}

/** Rounded as it is shown, so that the figure on the screen is the one held against the limit. */
function share(part: number, whole: number): number {
  return Math.round((100 * part) / whole) / 100;
}

export function measure(
  thorax: Thorax,
  view: View,
  film: Box,
): { ratios: Ratio[]; remarks: Remark[] } {
  const cause = whyNotMeasurable(thorax, film);
  if (cause) {
    return { ratios: [], remarks: [{ key: 'notMeasured', values: { cause }, about: LARGE_HEART }] };
  }
  const { lungs, heart, width } = thorax;
  const heartLevel = heart.box.min[1] + 0.62 * extent(heart.box, 1);
  const chestLevel = Math.max(heartLevel + 0.07 * width, thorax.top + 0.88 * thorax.height);
  const chest = span(lungs.right.box.min[0], lungs.left.box.max[0], chestLevel);
  const ratios: Ratio[] = [
    {
      name: 'cardiothoracic ratio',
      value: share(extent(heart.box, 0), width),
      spans: [span(heart.box.min[0], heart.box.max[0], heartLevel), chest],
      bearsOn: LARGE_HEART,
      ...HEART_LIMITS[view],
    },
  ];
  const edges = mediastinalEdges(thorax, archLevel(thorax));
  if (edges) {
    ratios.push({
      name: 'mediastinal width',
      value: share(edges[1] - edges[0], width),
      spans: [span(...edges, archLevel(thorax)), chest],
      bearsOn: 'mediastinal widening',
      limit: MEDIASTINUM_LIMIT,
    });
  }
  return { ratios, remarks: [] };
}
