import type { Box } from '../reasoning/box';
import type { Plane } from './frames';

interface Taps {
  readonly first: number;
  readonly weights: Float32Array;
}

/** A triangle filter, widened when shrinking so that fine detail does not alias. */
function tapsAlong(from: number, to: number, count: number, low: number, high: number): Taps[] {
  const stride = (to - from) / count;
  const reach = Math.max(1, stride);
  return Array.from({ length: count }, (_, index) => {
    const centre = from + (index + 0.5) * stride;
    if (centre < low || centre > high) return { first: 0, weights: new Float32Array(0) };
    const first = Math.max(low, Math.round(centre - reach));
    const last = Math.min(high, Math.round(centre + reach));
    const weights = Float32Array.from({ length: last - first }, (_, tap) =>
      Math.max(0, 1 - Math.abs(first + tap + 0.5 - centre) / reach),
    );
    const total = weights.reduce((sum, weight) => sum + weight, 0);
    return { first, weights: weights.map((weight) => weight / total) };
  });
}

export function wholeOf({ width, height }: Pick<Plane, 'width' | 'height'>): Box {
  return { space: 'pixel', min: [0, 0], max: [width, height] };
}

/** Resamples `window` to `width` by `height`. What lies outside `bounds` becomes NaN. */
export function resample(
  plane: Plane,
  window: Box,
  [width, height]: readonly [number, number],
  bounds: Box = wholeOf(plane),
): Plane & { values: Float32Array } {
  const [across, down] = [width, height].map((count, axis) =>
    tapsAlong(window.min[axis], window.max[axis], count, bounds.min[axis], bounds.max[axis]),
  );
  const [left, right] = [bounds.min[0], bounds.max[0]];
  const source = plane.values;
  const row = new Float64Array(plane.width);
  const values = new Float32Array(width * height).fill(NaN);
  down.forEach((vertical, y) => {
    if (vertical.weights.length === 0) return;
    row.fill(0);
    vertical.weights.forEach((weight, tap) => {
      const start = (vertical.first + tap) * plane.width;
      for (let x = left; x < right; x++) row[x] += weight * source[start + x];
    });
    across.forEach(({ first, weights }, x) => {
      if (weights.length === 0) return;
      let sum = 0;
      for (let tap = 0; tap < weights.length; tap++) sum += weights[tap] * row[first + tap];
      values[y * width + x] = sum;
    });
  });
  return { width, height, values };
}

export function enlarged(values: Float32Array, side: number): Plane & { values: Float32Array } {
  const from = Math.sqrt(values.length);
  const plane = { width: from, height: from, values };
  return resample(plane, wholeOf(plane), [side, side]);
}
