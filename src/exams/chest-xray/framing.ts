import { rangeOf } from '../../imaging/frames';
import type { Plane } from '../../imaging/frames';
import { boxToStored, isMirrored, quarterTurns, setUpright, UPRIGHT } from '../../imaging/pose';
import type { Pose } from '../../imaging/pose';
import { resample } from '../../imaging/resample';
import { sidesFromTags } from '../../imaging/series';
import type { Tags } from '../../imaging/series';
import type { Model } from '../../inference/model';
import { centre, clip, extent } from '../../reasoning/box';
import type { Box } from '../../reasoning/box';
import type { Settings } from './settings';

/** The square that the reader sees: upright, with the patient's right on its left. */
export interface Framing {
  readonly window: Box;
  readonly pose: Pose;
  readonly inverted: boolean;
}

/** An image and the part of it that is not border. */
export interface Film {
  readonly plane: Plane;
  readonly content: Box;
}

const MIRRORED: Pose = { right: [-1, 0], down: [0, 1] };

function inputSide(model: Model, graph: string): number {
  return model.manifest.graphs[graph].inputs.pixels[3];
}

/** Values from 0 to 1, with black outside the film. */
function present(square: Float32Array, pose: Pose, inverted: boolean): Float32Array {
  const [low, high] = rangeOf(square);
  const scale = 1 / (high - low || 1);
  return setUpright(square, pose).map(
    (value) => (inverted ? high - value : value - low) * scale || 0,
  );
}

/** The scout is shown all eight poses, so a turned or inverted copy gets the very same view. */
async function scout(
  { plane, content }: Film,
  window: Box,
  start: Pose,
  model: Model,
): Promise<Framing> {
  const side = inputSide(model, 'scout');
  const square = resample(plane, window, [side, side], content).values;
  const candidates = [false, true].flatMap((inverted) =>
    quarterTurns(start).map((pose) => ({ pose, inverted })),
  );
  const pixels = new Float32Array(candidates.length * square.length);
  candidates.forEach(({ pose, inverted }, index) =>
    pixels.set(present(square, pose, inverted), index * square.length),
  );
  const { upright, thorax } = await model.run('scout', { pixels });
  const best = upright.indexOf(Math.max(...upright));
  const [left, top, right, bottom] = thorax.subarray(best * 4);
  const box: Box = { space: 'pixel', min: [left, top], max: [right, bottom] };
  return { ...candidates[best], window: boxToStored(box, candidates[best].pose, window) };
}

function around(box: Box, sides: readonly number[]): Box {
  const middle = centre(box);
  return {
    space: 'pixel',
    min: middle.map((value, axis) => value - sides[axis] / 2),
    max: middle.map((value, axis) => value + sides[axis] / 2),
  };
}

export async function frameThorax(
  film: Film,
  tags: Tags,
  model: Model,
  { secondLook, margin }: Settings,
): Promise<Framing> {
  // Pixels show how an image is turned, but only the tag can tell a mirror image from dextrocardia.
  const tagged = sidesFromTags(tags);
  const start =
    tagged && isMirrored({ right: tagged.left, down: tagged.feet }) ? MIRRORED : UPRIGHT;
  const first = await scout(film, film.content, start, model);
  const reach = [0, 1].map(
    (axis) => secondLook * Math.max(extent(first.window, axis), extent(film.content, axis) / 10),
  );
  const second = await scout(film, clip(around(first.window, reach), film.content), start, model);
  const spacing = tags.spacing?.millimetres ?? [1, 1];
  const side =
    margin * Math.max(...spacing.map((step, axis) => step * extent(second.window, axis)));
  return { ...second, window: around(second.window, [side / spacing[0], side / spacing[1]]) };
}

export function readerView({ plane, content }: Film, framing: Framing, model: Model): Float32Array {
  const side = inputSide(model, 'reader');
  const square = resample(plane, framing.window, [side, side], content).values;
  return present(square, framing.pose, framing.inverted);
}
