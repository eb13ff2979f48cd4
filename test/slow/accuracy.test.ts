import { describe, expect, test } from 'vitest';
import * as figures from '../../bench/figures';
import { mean } from '../../bench/statistics';
import { readNih, readWingspan } from '../../bench/testSets';
import { hasData, hasModel, readManifest } from '../support/available';

describe.skipIf(!hasModel || !hasData)('on the test patients', () => {
  test('the lungs and the heart are found, and the ratio is right', async () => {
    const cases = await readWingspan();
    expect(mean(figures.anatomyFound(cases).map(Number))).toBeGreaterThanOrEqual(0.97);
    expect(mean(figures.ratioErrors(cases).map(({ error }) => error))).toBeLessThanOrEqual(0.02);
  });

  test('the figures that the app shows are those of the model that it runs', async () => {
    const cases = await readNih();
    const { accuracy } = readManifest();
    for (const [name, shown] of Object.entries(accuracy)) {
      expect(figures.accuracyOf(figures.callsOf(cases, [name])), name).toEqual(shown);
    }
    expect(figures.share(figures.misses(figures.callsOf(cases, figures.MAIN_SIX)))).toBeLessThan(
      0.15,
    );
    expect(figures.share(figures.healthyWith(cases, 'present'))).toBeLessThan(0.25);
  });
});
