import { contours } from 'd3-contour';
import { polygonArea } from 'd3-polygon';
import type { Point } from '../reasoning/box';
import type { Plane } from './frames';

export interface Shape {
  /** As fractions of the plane's width and height. */
  readonly outline: readonly Point[];
  readonly area: number;
}

/** The outer outline of each piece of the plane from `level` upwards, largest first. */
export function shapesAbove({ width, height, values }: Plane, level: number): Shape[] {
  const { coordinates } = contours()
    .size([width, height])
    .contour(values as unknown as number[], level);
  return coordinates
    .map(([outer]) => outer.map(([x, y]): [number, number] => [x / width, y / height]))
    .map((outline) => ({ outline, area: Math.abs(polygonArea(outline)) }))
    .sort((a, b) => b.area - a.area);
}

/** Where a horizontal line first enters and last leaves an outline. */
export function spanAt(outline: readonly Point[], y: number): [number, number] | undefined {
  const crossings = outline.flatMap(([x1, y1], index) => {
    const [x2, y2] = outline[(index + 1) % outline.length];
    return y1 <= y !== y2 <= y ? [x1 + ((y - y1) / (y2 - y1)) * (x2 - x1)] : [];
  });
  return crossings.length > 0 ? [Math.min(...crossings), Math.max(...crossings)] : undefined;
}
