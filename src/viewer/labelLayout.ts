import { clip, size } from '../reasoning/box';
import type { Box, Point } from '../reasoning/box';

export interface LabelRequest {
  /** What the label names, on the screen. */
  readonly anchor: Box;
  readonly size: Point;
}

const GAP = 3;

/** Top left corners to try: above the anchor, below it, then down its inside. */
function candidates({ anchor, size: [width, height] }: LabelRequest, screen: Box): Point[] {
  const { min, max } = clip(anchor, screen);
  const lines = Array.from({ length: 6 }, (_, line) => min[1] + GAP + line * (height + GAP));
  const flat = min[1] === max[1];
  const xs = flat ? [(min[0] + max[0] - width) / 2, min[0]] : [min[0], max[0] - width];
  return [min[1] - height - GAP, max[1] + GAP, ...lines].flatMap((y) =>
    xs.map((x) => [Math.min(Math.max(x, screen.min[0]), screen.max[0] - width), y]),
  );
}

/** Places labels in order, clear of each other and of `reserved`. One with no room is left out. */
export function layOutLabels(
  requests: readonly LabelRequest[],
  screen: Box,
  reserved: readonly Box[] = [],
): (Box | undefined)[] {
  const taken = [...reserved];
  return requests.map((request) => {
    const { min, max } = request.anchor;
    if (min.some((low, axis) => low > screen.max[axis] || max[axis] < screen.min[axis])) return;
    const placed = candidates(request, screen)
      .map((corner): Box => {
        const far = corner.map((at, axis) => at + request.size[axis]);
        return { space: 'pixel', min: corner, max: far };
      })
      .find(
        (label) =>
          size(clip(label, screen)) > size(label) - 1 &&
          taken.every((other) => size(clip(label, other)) === 0),
      );
    if (placed) taken.push(placed);
    return placed;
  });
}
