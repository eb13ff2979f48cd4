import type { Box } from '../reasoning/box';
import { rangeOf } from './frames';
import type { Plane } from './frames';
import { resample, wholeOf } from './resample';

/** Compression leaves a border this uneven, as a share of the image's range. */
const BORDER_NOISE = 0.02;

function trim({ width, values }: Plane, from: Box, tolerance: number): Box {
  let [left, top, right, bottom] = [...from.min, ...from.max];
  const isFlat = (start: number, stride: number, count: number): boolean => {
    let [low, high] = [values[start], values[start]];
    for (let index = 1; index < count && high - low <= tolerance; index++) {
      low = Math.min(low, values[start + index * stride]);
      high = Math.max(high, values[start + index * stride]);
    }
    return high - low <= tolerance;
  };
  const flatRow = (y: number): boolean => isFlat(y * width + left, 1, right - left);
  const flatColumn = (x: number): boolean => isFlat(top * width + x, width, bottom - top);
  while (left < right && top < bottom) {
    if (flatRow(top)) top++;
    else if (flatRow(bottom - 1)) bottom--;
    else if (flatColumn(left)) left++;
    else if (flatColumn(right - 1)) right--;
    else break;
  }
  return { space: 'pixel', min: [left, top], max: [right, bottom] };
}

/** What is left once plain borders of any shade are cut away; empty for a blank image. */
export function insideBorders(plane: Plane): Box {
  const exact = trim(plane, wholeOf(plane), 0);
  if (exact.min.some((low, axis) => low === exact.max[axis])) return exact;
  // Taken after the first cut, since a white border can be far brighter than any anatomy.
  const [darkest, brightest] = rangeOf(resample(plane, exact, [32, 32], exact).values);
  return trim(plane, exact, (brightest - darkest) * BORDER_NOISE);
}
