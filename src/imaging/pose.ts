import { boxAround } from '../reasoning/box';
import type { Box, Point } from '../reasoning/box';

/** How an upright picture lies in the stored image: its rightwards and downwards directions. */
export interface Pose {
  readonly right: Point;
  readonly down: Point;
}

export const UPRIGHT: Pose = { right: [1, 0], down: [0, 1] };

export function isMirrored({ right, down }: Pose): boolean {
  return right[0] * down[1] < right[1] * down[0];
}

/** A pose and the three that a quarter turn at a time leads to. */
export function quarterTurns(pose: Pose): Pose[] {
  const turn = ({ right, down }: Pose): Pose => ({
    right: [0 - right[1], right[0]],
    down: [0 - down[1], down[0]],
  });
  return [pose, turn(pose), turn(turn(pose)), turn(turn(turn(pose)))];
}

/** From fractions of the upright picture that `window` holds, to the stored image. */
export function toStored([x, y]: Point, { right, down }: Pose, window: Box): Point {
  return window.min.map((low, axis) => {
    const fraction = 0.5 + (x - 0.5) * right[axis] + (y - 0.5) * down[axis];
    return low + fraction * (window.max[axis] - low);
  });
}

export function boxToStored(box: Box, pose: Pose, window: Box): Box {
  return boxAround([box.min, box.max].map((corner) => toStored(corner, pose, window)));
}

export function boxToUpright(box: Box, { right, down }: Pose, window: Box): Box {
  const corners = [box.min, box.max].map((corner) => {
    const [x, y] = window.min.map(
      (low, axis) => (corner[axis] - low) / (window.max[axis] - low) - 0.5,
    );
    return [right, down].map((direction) => 0.5 + x * direction[0] + y * direction[1]);
  });
  return boxAround(corners);
}

/** Rearranges a square of stored values so that it stands upright. */
export function setUpright(square: Float32Array, { right, down }: Pose): Float32Array {
  const side = Math.sqrt(square.length);
  const [stepRight, stepDown] = [right, down].map(([x, y]) => x + y * side);
  const origin = (square.length - 1 - (side - 1) * (stepRight + stepDown)) / 2;
  return square.map(
    (_, index) => square[origin + (index % side) * stepRight + Math.floor(index / side) * stepDown],
  );
}
