import { expect, test } from 'vitest';
import { auroc, bootstrap, mean, proportion } from '../../bench/statistics';

test('AUROC counts ordered pairs, and a tie as half', () => {
  expect(auroc([0.35, 0.8], [0.1, 0.4])).toBe(0.75);
  expect(auroc([0.5], [0.5, 0.1])).toBe(0.75);
});

test('a proportion of all hits still has a lower bound', () => {
  expect(proportion(Array(10).fill(true)).low).toBeCloseTo(0.7225, 3);
});

test("repeating each patient's image does not narrow the interval", () => {
  const once = Array.from({ length: 30 }, (_, value) => ({ patient: `${value}`, value }));
  const interval = (rows: typeof once): object =>
    bootstrap(rows, (some) => mean(some.map(({ value }) => value)));
  expect(interval([...once, ...once])).toEqual(interval(once));
});
