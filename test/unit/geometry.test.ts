import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { measure } from '../../src/exams/chest-xray/measurements';
import { placeRegions } from '../../src/exams/chest-xray/regions';
import { findThorax, rect } from '../../src/exams/chest-xray/thorax';
import { insideBorders } from '../../src/imaging/borders';
import type { Plane } from '../../src/imaging/frames';
import {
  boxToStored,
  boxToUpright,
  quarterTurns,
  setUpright,
  toStored,
  UPRIGHT,
} from '../../src/imaging/pose';
import { resample } from '../../src/imaging/resample';
import { centre, clip, intersectionOverUnion, size } from '../../src/reasoning/box';
import { layOutLabels } from '../../src/viewer/labelLayout';
import { draw } from '../support/files';
import { masks } from '../support/readings';

const ROUND_TRIP_DIGITS = 6;
const between = (min: number, max: number): fc.Arbitrary<number> => fc.integer({ min, max });
const boxes = fc
  .tuple(between(-50, 500), between(-50, 400), between(1, 300), between(1, 300))
  .map(([x, y, width, height]) => rect(x, y, x + width, y + height));
const poses = fc.constantFrom(
  ...quarterTurns(UPRIGHT),
  ...quarterTurns({ right: [-1, 0], down: [0, 1] }),
);

function plane(...args: Parameters<typeof draw>): Plane {
  const { width, height, values } = draw(...args);
  return { width, height, values: Float32Array.from(values) };
}

test('overlap is a third for half-shifted boxes, and none for boxes apart', () => {
  expect(intersectionOverUnion(rect(0, 0, 2, 2), rect(1, 0, 3, 2))).toBeCloseTo(1 / 3);
  expect(intersectionOverUnion(rect(0, 0, 2, 2), rect(5, 5, 6, 6))).toBe(0);
});

describe('poses', () => {
  test('a box comes back from the upright view unchanged', () => {
    fc.assert(
      fc.property(boxes, poses, boxes, (box, pose, window) => {
        const back = boxToStored(boxToUpright(box, pose, window), pose, window);
        expect(intersectionOverUnion(back, box)).toBeCloseTo(1, ROUND_TRIP_DIGITS);
      }),
    );
  });

  test('pixels and coordinates are turned alike', () => {
    const side = 6;
    const square = Float32Array.from({ length: side * side }, (_, index) => index);
    fc.assert(
      fc.property(poses, between(0, side - 1), between(0, side - 1), (pose, x, y) => {
        const middle = [(x + 0.5) / side, (y + 0.5) / side];
        const [column, row] = toStored(middle, pose, rect(0, 0, side, side)).map(Math.floor);
        expect(setUpright(square, pose)[y * side + x]).toBe(row * side + column);
      }),
    );
  });
});

describe('resampling', () => {
  test('keeps a ramp in place, whether it shrinks or enlarges', () => {
    const ramp = plane(120, 120, (x, y) => x + 0.5 + 2 * (y + 0.5));
    fc.assert(
      fc.property(between(20, 40), between(10, 60), between(8, 90), (from, length, count) => {
        const { values } = resample(ramp, rect(from, from, from + length, from + length), [
          count,
          count,
        ]);
        expect(Math.abs(values[0] / 3 - (from + length / count / 2))).toBeLessThan(0.1);
      }),
    );
  });

  test('averages fine stripes away, and marks what is outside', () => {
    const { values } = resample(
      plane(64, 64, (x) => x % 2),
      rect(0, 0, 128, 64),
      [8, 1],
    );
    expect(values[1]).toBeCloseTo(0.5);
    expect([...values.subarray(4)]).toEqual([NaN, NaN, NaN, NaN]);
  });
});

test('borders of any width and shade are cut away exactly', () => {
  const pad = between(0, 30);
  fc.assert(
    fc.property(
      pad,
      pad,
      pad,
      pad,
      fc.constantFrom(0, 90, 65535),
      (left, top, right, bottom, shade) => {
        const framed = plane(left + 40 + right, top + 30 + bottom, (x, y) => {
          const inside = x >= left && x < left + 40 && y >= top && y < top + 30;
          return inside ? 5 * (x - left) + 3 * (y - top) : shade;
        });
        expect(insideBorders(framed)).toEqual(rect(left, top, left + 40, top + 30));
      },
    ),
  );
});

describe('the chest', () => {
  const chests = fc.record({
    ratio: between(35, 70).map((percent) => percent / 100),
    lean: between(-12, 12).map((percent) => percent / 100),
  });

  test('has its right side on the left of the image, and its zones in order', () => {
    fc.assert(
      fc.property(chests, (chest) => {
        const regions = placeRegions(findThorax(masks(chest))!);
        const at = (name: string): readonly number[] => centre(regions[name].box);
        for (const [name, { box }] of Object.entries(regions)) {
          expect(size(box), name).toBeGreaterThan(0.001);
          if (!name.startsWith('left')) continue;
          expect(at(name.replace('left', 'right'))[0]).toBeLessThan(at(name)[0]);
        }
        const parts = ['apical zone', 'upper lung zone', 'mid lung zone', 'lower lung zone'];
        const levels = [...parts, 'costophrenic angle'].map((part) => at(`left ${part}`)[1]);
        expect(levels).toEqual(levels.toSorted());
      }),
    );
  });

  test('gives the ratio that it was drawn with', () => {
    fc.assert(
      fc.property(chests, ({ ratio }) => {
        const { ratios } = measure(findThorax(masks({ ratio }))!, 'PA', rect(0, 0, 1, 1));
        expect(ratios[0].value).toBe(ratio);
      }),
    );
  });

  test('is not measured when the film cuts off a lung', () => {
    const { ratios, remarks } = measure(findThorax(masks({}))!, 'PA', rect(0.1, 0, 1, 1));
    expect([ratios, remarks[0].values]).toEqual([[], { cause: 'cut' }]);
  });

  test('keeps the regions of a lung that is wholly opaque', () => {
    const { 'left lung': lung } = placeRegions(findThorax(masks({ leftLungWidth: 0.001 }))!);
    expect(lung.by).toBe('proportions');
    expect(centre(lung.box)[0]).toBeCloseTo(0.74);
  });
});

test('labels stay on the screen and never cover each other or the corner text', () => {
  const [screen, corner] = [rect(0, 0, 600, 500), rect(0, 0, 150, 40)];
  const requests = fc.array(
    fc.record({ anchor: boxes, size: fc.tuple(between(30, 200), fc.constant(20)) }),
  );
  fc.assert(
    fc.property(requests, (asked) => {
      const placed = [corner, ...layOutLabels(asked, screen, [corner]).filter((box) => !!box)];
      placed.forEach((label, index) => {
        expect(clip(label, screen)).toEqual(label);
        expect(placed.slice(index + 1).filter((other) => size(clip(label, other)) > 0)).toEqual([]);
      });
    }),
  );
  const same = { anchor: rect(200, 200, 400, 400), size: [100, 20] };
  expect(layOutLabels([same, same, same], screen)).not.toContain(undefined);
});
