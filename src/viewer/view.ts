import type { Point } from '../reasoning/box';

export type Tool = 'window' | 'pan' | 'zoom';

/** What is on the screen after a render. Screen positions are CSS pixels in the viewport. */
export interface View {
  readonly size: Point;
  /** Where the stored image's top left corner is, and how far one column and one row lead. */
  readonly origin: Point;
  readonly column: Point;
  readonly row: Point;
  readonly zoom: number;
  readonly window: readonly [number, number];
  readonly inverted: boolean;
  readonly frame: number;
}

export function directionOnScreen({ column, row }: View, [x, y]: Point): Point {
  return [0, 1].map((axis) => x * column[axis] + y * row[axis]);
}

export function toScreen(view: View, pixel: Point): Point {
  return directionOnScreen(view, pixel).map((offset, axis) => view.origin[axis] + offset);
}
