import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Manifest } from '../../src/inference/manifest';

export const ROOT = resolve(import.meta.dirname, '../..');
export const APP = join(ROOT, 'dist/app');
export const MODEL = join(ROOT, 'public/models/chest-xray');
export const MANIFEST = join(MODEL, 'manifest.json');
export const NORMAL = join(ROOT, 'samples/averages/normal-average.png');
export const EFFUSION = join(ROOT, 'samples/averages/effusion-average.png');

const DATA = process.env.RADIOLUCENT_DATA ?? join(ROOT, '../shared');

export function data(path: string): string {
  return join(DATA, path);
}

export function readManifest(): Manifest {
  return JSON.parse(readFileSync(MANIFEST, 'utf8')) as Manifest;
}

export const CHEST_DICOM = data('formats/dicom/xray/cr_chest_mono1.dcm');
export const hasData = existsSync(CHEST_DICOM);
export const hasModel = existsSync(join(MODEL, 'backbone.bin'));
