import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

/** A value with its 95 % interval. */
export interface Estimate {
  readonly value: number;
  readonly low: number;
  readonly high: number;
}

const RESAMPLES = 2000;
const Z = 1.96;

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export function quantile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.round(share * (values.length - 1))];
}

/** The chance that a positive outscores a negative, with ties counted as half. */
export function auroc(positives: readonly number[], negatives: readonly number[]): number {
  return mean(positives.map((p) => mean(negatives.map((n) => (1 + Math.sign(p - n)) / 2))));
}

/** Resamples whole patients, since one patient's images are alike. */
export function bootstrap<Row extends { patient: string }>(
  rows: readonly Row[],
  statistic: (rows: readonly Row[]) => number,
): Estimate {
  const random = xoroshiro128plus(1);
  const patients = [...new Set(rows.map(({ patient }) => patient))].map((id) =>
    rows.filter(({ patient }) => patient === id),
  );
  const resampled = Array.from({ length: RESAMPLES }, () =>
    statistic(patients.flatMap(() => patients[uniformInt(random, 0, patients.length - 1)])),
  ).filter(Number.isFinite);
  return {
    value: statistic(rows),
    low: quantile(resampled, 0.025),
    high: quantile(resampled, 0.975),
  };
}

/** Wilson's interval, which stays honest when every case, or none, is a hit. */
export function proportion(hits: readonly boolean[]): Estimate {
  const [count, value] = [hits.length, mean(hits.map(Number))];
  const [middle, scale] = [value + Z ** 2 / (2 * count), 1 + Z ** 2 / count];
  const reach = Z * Math.sqrt((value * (1 - value)) / count + Z ** 2 / (4 * count ** 2));
  return { value, low: (middle - reach) / scale, high: (middle + reach) / scale };
}
