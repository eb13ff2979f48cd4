import { hasData, hasModel } from './available';

/** Says what will be skipped and why. In CI nothing may be. */
export function setup(): void {
  const missing = [
    ...(hasData ? [] : ['the public test data (../shared, or RADIOLUCENT_DATA)']),
    ...(hasModel ? [] : ['the pretrained weights (npm run setup)']),
  ];
  for (const what of missing) {
    if (process.env.CI) throw new Error(`CI skips no test, and lacks ${what}.`);
    console.warn(`Skipped: the tests that need ${what}.`);
  }
}
