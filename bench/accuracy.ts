import { writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { program } from 'commander';
import { settingsSchema } from '../src/exams/chest-xray/settings';
import type { ReadRecord } from '../src/exchange/readRecord';
import { data, MANIFEST, readManifest } from '../test/support/available';
import { read } from '../test/support/cli';
import * as figures from './figures';
import { bootstrap, mean, proportion } from './statistics';
import type { Estimate } from './statistics';
import { readNih, readWingspan } from './testSets';

const { wrong = [], write } = program
  .name('npm run bench:accuracy --')
  .description('Measure the chest X-ray reader on the test patients, through the built product.')
  .option('--wrong <folder...>', 'folders of images that must be refused')
  .option('--write', "put each finding's figures in the model's manifest, for the app to show")
  .parse()
  .opts<{ wrong?: string[]; write?: boolean }>();

const row = (...cells: unknown[]): void => console.log(`| ${cells.join(' | ')} |`);
const decimals = ({ value, low, high }: Estimate, digits = 2): string =>
  `${value.toFixed(digits)} (${low.toFixed(digits)} to ${high.toFixed(digits)})`;
const percent = ({ value, low, high }: Estimate): string =>
  `${(100 * value).toFixed(1)} % (${(100 * low).toFixed(0)} to ${(100 * high).toFixed(0)})`;
const counted = (hits: readonly boolean[]): string =>
  `${hits.filter(Boolean).length} of ${hits.length}`;
const independent = (hits: readonly boolean[]): string =>
  `${percent(proportion(hits))}, ${counted(hits)}`;
const byPatient = (hits: readonly figures.Hit[]): string =>
  `${percent(bootstrap(hits, figures.share))}, ${counted(hits.map(({ hit }) => hit))}`;
const refused = (records: readonly ReadRecord[]): string =>
  independent(records.map(({ exam }) => !exam));

const manifest = readManifest();
const [nih, wingspan] = [await readNih(), await readWingspan()];
const six = figures.callsOf(nih, figures.MAIN_SIX);
const errors = figures.ratioErrors(wingspan);

row('Mean AUROC of the six', decimals(bootstrap(six, figures.meanAuroc), 3));
row("Our box's centre in the radiologist's", byPatient(figures.centresInBoxes(nih)));
row('Labelled findings of the six called absent', byPatient(figures.misses(six)));
row('"No Finding" with something present', byPatient(figures.healthyWith(nih, 'present')));
row('"No Finding" with only something uncertain', byPatient(figures.healthyWith(nih, 'uncertain')));
row('Lung and heart boxes at IoU 0.7', independent(figures.anatomyFound(wingspan)));
row(
  'Cardiothoracic ratio, mean error',
  decimals(
    bootstrap(errors, (rows) => mean(rows.map(({ error }) => error))),
    3,
  ),
  `measured on ${errors.length} of ${wingspan.length}`,
);
row(
  'PA or AP',
  independent(nih.flatMap(({ record, view }) => (record.view ? record.view.name === view : []))),
);
row('Refused: NIH', refused(nih.map(({ record }) => record)));
row('Refused: Wingspan', refused(wingspan.map(({ record }) => record)));
for (const folder of [data('cxr/vqa-rad'), ...wrong]) {
  row(`Refused: ${basename(folder)}`, refused(await read(folder)));
}

console.log();
for (const origin of new Set(nih.map((each) => each.origin))) {
  const cases = nih.filter((each) => each.origin === origin);
  const each = figures.MAIN_SIX.map((name) => figures.meanAuroc(figures.callsOf(cases, [name])));
  row(origin, cases.length, ...each.map((value) => value.toFixed(2)));
}

console.log();
for (const { name, assessed } of settingsSchema.parse(manifest.settings).findings) {
  const calls = figures.callsOf(nih, [name]);
  const accuracy = (manifest.accuracy[name] = figures.accuracyOf(calls));
  const uncertain = mean(calls.map(({ status }) => Number(status === 'uncertain')));
  const statuses = [
    `${accuracy.missed} of ${accuracy.positives}`,
    `${accuracy.presentRight} of ${accuracy.presentCalls}`,
    `${(100 * uncertain).toFixed(0)} %`,
  ];
  row(
    name,
    decimals(bootstrap(calls, figures.meanAuroc)),
    ...(assessed ? statuses : ['not assessed']),
  );
}
if (write) writeFileSync(MANIFEST, `${JSON.stringify(manifest, null, 2)}\n`);
