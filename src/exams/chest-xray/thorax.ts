import { shapesAbove, spanAt } from '../../imaging/masks';
import type { Shape } from '../../imaging/masks';
import { boxAround, centre, extent, union } from '../../reasoning/box';
import type { Box, Point } from '../../reasoning/box';
import type { Side } from '../../reasoning/ontology';

/** Coordinates are fractions of the reader's view, where the patient's right is on the left. */
export interface Structure {
  readonly outline: readonly Point[];
  readonly box: Box;
  /** False when the model found too little of it, and it was placed from the other structures. */
  readonly outlined: boolean;
}

export interface Thorax {
  readonly lungs: Readonly<Record<Side, Structure>>;
  readonly heart: Structure;
  readonly top: number;
  readonly width: number;
  readonly height: number;
  /** The body's axis at a height. It leans with the patient. */
  midline(y: number): number;
}

const LEAST_LUNG_AREA = 0.012;
const LEAST_HEART_AREA = 0.01;
const MOST_LEAN = 0.2;

export function rect(left: number, top: number, right: number, bottom: number): Box {
  return boxAround([
    [left, top],
    [right, bottom],
  ]);
}

function structure(outline: readonly Point[], outlined: boolean): Structure {
  return { outline, box: boxAround(outline), outlined };
}

function found(shape: Shape | undefined, leastArea: number): Structure | undefined {
  return shape && shape.area >= leastArea ? structure(shape.outline, true) : undefined;
}

function reflected({ outline }: Structure): Structure {
  return structure(
    outline.map(([x, y]) => [1 - x, y]),
    false,
  );
}

function between({ right, left }: Thorax['lungs']): Structure {
  const { min, max } = union([right.box, left.box]);
  const corners = [
    [centre(right.box)[0], (min[1] + max[1]) / 2],
    [centre(left.box)[0], max[1]],
  ];
  return structure(corners, false);
}

/** A line through the points half way between the two chest walls, in the upper chest. */
function fitMidline({ right, left }: Thorax['lungs'], whole: Box): Thorax['midline'] {
  const [upper, lower] = [0.15, 0.6].map((share) => {
    const y = whole.min[1] + share * extent(whole, 1);
    const [from, to] = [spanAt(right.outline, y)?.[0], spanAt(left.outline, y)?.[1]];
    return { y, x: from === undefined || to === undefined ? centre(whole)[0] : (from + to) / 2 };
  });
  const lean = Math.max(-MOST_LEAN, Math.min(MOST_LEAN, (lower.x - upper.x) / (lower.y - upper.y)));
  return (y) => upper.x + (y - upper.y) * lean;
}

/** From the model's three masks of logits. Unset if it found neither lung. */
export function findThorax(logits: Float32Array): Thorax | undefined {
  const count = logits.length / 3;
  const side = Math.sqrt(count);
  const [rightLung, leftLung, heart] = [LEAST_LUNG_AREA, LEAST_LUNG_AREA, LEAST_HEART_AREA].map(
    (leastArea, index) => {
      const values = logits.subarray(index * count, (index + 1) * count);
      return found(shapesAbove({ width: side, height: side, values }, 0)[0], leastArea);
    },
  );
  const eitherLung = rightLung ?? leftLung;
  if (!eitherLung) return undefined;
  const lungs = {
    right: rightLung ?? reflected(eitherLung),
    left: leftLung ?? reflected(eitherLung),
  };
  const whole = union([lungs.right.box, lungs.left.box]);
  return {
    lungs,
    heart: heart ?? between(lungs),
    top: whole.min[1],
    width: extent(whole, 0),
    height: extent(whole, 1),
    midline: fitMidline(lungs, whole),
  };
}

/** The carina lies about a third of the way down, but a shallow breath shortens only the bases. */
export function carinaLevel({ top, width, height }: Thorax): number {
  return top + (0.36 * height + 0.3 * width) / 2;
}

export function archLevel(thorax: Thorax): number {
  return carinaLevel(thorax) - 0.045 * thorax.width;
}

/** Where each lung meets the mediastinum at a height. */
export function mediastinalEdges({ lungs }: Thorax, y: number): [number, number] | undefined {
  const [right, left] = [spanAt(lungs.right.outline, y), spanAt(lungs.left.outline, y)];
  return right && left && [right[1], left[0]];
}
