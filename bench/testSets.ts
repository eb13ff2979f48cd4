import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parse } from 'csv-parse/sync';
import type { ReadRecord } from '../src/exchange/readRecord';
import { boxAround } from '../src/reasoning/box';
import type { Box } from '../src/reasoning/box';
import { data } from '../test/support/available';
import { read } from '../test/support/cli';
import { fromPng } from '../test/support/files';

const NIH_NAMES: Record<string, string | undefined> = {
  Cardiomegaly: 'enlarged cardiac silhouette',
  Effusion: 'pleural effusion',
  Edema: 'pulmonary edema/hazy opacity',
  Infiltrate: 'infiltration',
  Mass: 'mass/nodule (not otherwise specified)',
  Nodule: 'mass/nodule (not otherwise specified)',
  Pleural_Thickening: 'pleural/parenchymal scarring',
  Emphysema: 'copd/emphysema',
  Fibrosis: 'increased reticular markings/ild pattern',
};
const MASK_VALUES = { 'right lung': 1, 'left lung': 2, 'cardiac silhouette': 3 };

export interface Case {
  readonly patient: string;
  readonly record: ReadRecord;
  readonly boxes: readonly { readonly name: string; readonly box: Box }[];
}

export interface LabelledCase extends Case {
  /** Empty for NIH's "No Finding". */
  readonly labels: readonly string[];
  readonly view: string;
  /** The repository that its copy came from. */
  readonly origin: string;
}

function table(path: string): Record<string, string>[] {
  return parse(readFileSync(data(path)), { columns: true });
}

function ontologyName(label: string): string {
  return NIH_NAMES[label] ?? label.toLowerCase();
}

export async function readNih(): Promise<LabelledCase[]> {
  const [labels, boxes, sources] = ['labels', 'boxes', 'sources'].map((name) =>
    table(`cxr/nih-test-${name}.csv`),
  );
  return (await read(data('cxr/nih-test'))).map((record) => {
    const file = basename(record.source);
    const isOurs = (row: Record<string, string>): boolean => row['Image Index'] === file;
    const row = labels.find(isOurs)!;
    return {
      record,
      patient: row['Patient ID'],
      view: row['View Position'],
      origin: sources.find(({ id }) => file.startsWith(id))?.repo ?? 'unknown',
      labels: row['Finding Labels']
        .split('|')
        .filter((label) => label !== 'No Finding')
        .map(ontologyName),
      boxes: boxes.filter(isOurs).map(({ x, y, w, h, 'Finding Label': label }) => ({
        name: ontologyName(label),
        box: boxAround([
          [+x, +y],
          [+x + +w, +y + +h],
        ]),
      })),
    };
  });
}

function maskBoxes(path: string): Case['boxes'] {
  const { width, values } = fromPng(path);
  return Object.entries(MASK_VALUES).map(([name, label]) => {
    let [left, top, right, bottom] = [Infinity, Infinity, 0, 0];
    for (let index = 0; index < values.length; index++) {
      if (values[index] !== label) continue;
      const [x, y] = [index % width, Math.floor(index / width)];
      [left, top] = [Math.min(left, x), Math.min(top, y)];
      [right, bottom] = [Math.max(right, x + 1), y + 1];
    }
    return { name, box: { space: 'pixel', min: [left, top], max: [right, bottom] } };
  });
}

export async function readWingspan(): Promise<(Case & { ratio: number })[]> {
  const [folder, ratios] = [data('cxr/wingspan-test'), table('cxr/wingspan-ctr.csv')];
  const images = readdirSync(folder).filter((file) => file.endsWith('.jpg'));
  return (await read(...images.map((file) => join(folder, file)))).map((record) => ({
    record,
    patient: record.source,
    boxes: maskBoxes(record.source.replace(/\.jpg$/, '-mask.png')),
    ratio: Number(ratios.find(({ file }) => basename(file) === basename(record.source))!.ctr),
  }));
}
