import type { Page } from 'playwright-core';
import { beforeAll, describe, expect, test } from 'vitest';
import type { ReadRecord } from '../../src/exchange/readRecord';
import { boxAround, centre, clip, extent, size } from '../../src/reasoning/box';
import type { Box, Point } from '../../src/reasoning/box';
import { CHEST_DICOM, EFFUSION, hasData, hasModel } from '../support/available';
import { named, read } from '../support/cli';
import { pixelOf } from '../support/files';
import type { Grey } from '../support/files';
import { answerText, drawn, drop, screenPixels, stageButton, useApp } from '../support/page';

const visit = useApp();
const SCREEN_TOLERANCE = 2;

/** Where the image is, from the screenshot alone: whatever is not the black background. */
function litArea(screen: Grey): Box {
  const lit = (length: number, other: number, at: (a: number, b: number) => number): number[] =>
    Array.from({ length }, (_, a) => a).filter((a) =>
      Array.from({ length: other }, (_, b) => at(a, b)).some((value) => value > 0),
    );
  const columns = lit(screen.width, screen.height, (x, y) => pixelOf(screen, x, y));
  const rows = lit(screen.height, screen.width, (y, x) => pixelOf(screen, x, y));
  return boxAround([
    [columns[0], rows[0]],
    [columns.at(-1)! + 1, rows.at(-1)! + 1],
  ]);
}

/** Compares the grey at a grid of places in the image, on two screenshots. */
function greyDifference(image: Point, ...screens: [Grey, (at: Point) => Point][]): number {
  const places = Array.from({ length: 400 }, (_, index) => [
    image[0] * (0.3 + (index % 20) / 50),
    image[1] * (0.3 + Math.floor(index / 20) / 50),
  ]);
  const differences = places.map((place) => {
    const [first, second] = screens.map(([screen, toScreen]) => {
      const [x, y] = toScreen(place).map(Math.floor);
      return pixelOf(screen, x, y);
    });
    return Math.abs(first - second);
  });
  return differences.reduce((sum, value) => sum + value) / places.length;
}

describe.skipIf(!hasModel).each([
  { name: 'a sample', file: EFFUSION, image: [512, 512], skip: false },
  { name: 'a MONOCHROME1 DICOM', file: CHEST_DICOM, image: [1841, 1955], skip: !hasData },
])('$name, dropped on the page', ({ file, image, skip }) => {
  let record: ReadRecord;
  beforeAll(async () => {
    if (!skip) [record] = await read(file, '--backend', 'wasm');
  });

  async function expectBoxes(page: Page, toScreen: (at: Point) => Point): Promise<void> {
    const expected = (id: string): Box => {
      const item = record.evidence.find((each) => each.id === id)!;
      return boxAround([item.box.min, item.box.max].map(toScreen));
    };
    for (const { stage, steps } of record.traces[0].stages) {
      await stageButton(page, stage).click();
      const [shapes, cited] = [await drawn(page), steps.flatMap(({ evidence }) => evidence)];
      const distinct = (ids: string[]): Set<string> =>
        new Set(ids.map((id) => JSON.stringify(expected(id))));
      expect(shapes.length, stage).toBeGreaterThan(0);
      expect(distinct(shapes.map(([id]) => id)), stage).toEqual(distinct(cited));
      for (const [id, box] of await drawn(page, '[data-evidence] > rect.line')) {
        const [got, wanted] = [box, expected(id)].map(({ min, max }) => [...min, ...max]);
        const error = Math.max(...got.map((edge, index) => Math.abs(edge - wanted[index])));
        expect(error, `${stage} ${id}`).toBeLessThan(SCREEN_TOLERANCE);
      }
      const labels = (await drawn(page, '.label rect')).map(([, box]) => box);
      expect(labels.filter((a) => labels.some((b) => a !== b && size(clip(a, b)) > 0))).toEqual([]);
    }
  }

  test.skipIf(skip)(
    "has each stage's boxes on the right pixels, after zoom, flip and turn",
    async () => {
      const page = await visit();
      await drop(page, file);
      await answerText(page);
      const before = await screenPixels(page);
      const area = litArea(before);
      const [middle, scale] = [centre(area), extent(area, 0) / image[0]];
      const moved =
        (move: (x: number, y: number) => Point) =>
        ([x, y]: Point): Point =>
          move((x - image[0] / 2) * scale, (y - image[1] / 2) * scale).map(
            (at, axis) => at + middle[axis],
          );
      const plain = moved((x, y) => [x, y]);
      await expectBoxes(page, plain);

      const greyIn = (region: string): number => {
        const [x, y] = plain(centre(named(record, 'region', region)[0].box)).map(Math.round);
        return pixelOf(before, x, y);
      };
      expect(greyIn('cardiac silhouette') - greyIn('right upper lung zone')).toBeGreaterThan(30);
      expect(await page.locator('[data-edge=west]').innerText()).toBe('R');

      const stages = [
        { keys: ['+', 'h'], rightIsAt: 'east', toScreen: moved((x, y) => [-1.25 * x, 1.25 * y]) },
        { keys: ['r'], rightIsAt: 'south', toScreen: moved((x, y) => [-1.25 * y, -1.25 * x]) },
        {
          keys: ['v', 'm', 'Shift+ArrowRight'],
          rightIsAt: 'north',
          toScreen: moved((x, y) => [40 - 1.25 * y, 1.25 * x]),
        },
      ];
      for (const { keys, rightIsAt, toScreen } of stages) {
        for (const key of keys) await page.keyboard.press(key);
        expect(
          greyDifference(image, [before, plain], [await screenPixels(page), toScreen]),
        ).toBeLessThan(3);
        await expectBoxes(page, toScreen);
        expect(await page.locator(`[data-edge=${rightIsAt}]`).innerText()).toBe('R');
      }

      await page.getByRole('button', { name: 'Reset the view' }).click();
      await page.setViewportSize({ width: 1500, height: 900 });
      await expect
        .poll(async () => (await screenPixels(page)).height)
        .toBeGreaterThan(before.height);
      const larger = litArea(await screenPixels(page));
      await expectBoxes(page, (at) =>
        at.map((value, axis) => larger.min[axis] + (value / image[axis]) * extent(larger, axis)),
      );
    },
  );
});
