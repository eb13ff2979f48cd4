import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { manifestSchema } from '../inference/manifest';
import type { Pretrained } from '../inference/manifest';
import { checked, download, isInPlace, writeWhole } from './pinned';
import { pack } from './quantize';
import type { Slot } from './quantize';

export interface WeightSource {
  /** A folder that holds the pretrained file, in place of the hub. */
  readonly folder?: string;
  readonly hub: string;
}

async function readJson(path: string): Promise<unknown> {
  return JSON.parse(await readFile(path, 'utf8'));
}

function addressOf({ hubId, revision, file }: Pretrained, hub: string): string {
  return `${hub}/${hubId}/resolve/${revision}/${file}`;
}

async function obtain(
  pretrained: Pretrained,
  source: WeightSource,
  log: (line: string) => void,
): Promise<Uint8Array> {
  if (source.folder) {
    const path = join(source.folder, pretrained.file);
    return checked(await readFile(path), pretrained.sha256, path);
  }
  const url = addressOf(pretrained, source.hub);
  log(`Downloading ${pretrained.hubId} (${Math.round(pretrained.bytes / 1e6)} MB), once.`);
  let tenths = 0;
  const bytes = await download(url, (received) => {
    const now = Math.floor((10 * received) / pretrained.bytes);
    if (now > tenths) log(`  ${10 * (tenths = now)} %`);
  });
  return checked(bytes, pretrained.sha256, url);
}

/** Writes the quantized pretrained weights that a model folder lacks. Does nothing if it has them. */
export async function setUpWeights(
  modelFolder: string,
  source: WeightSource,
  log: (line: string) => void,
): Promise<void> {
  const { pretrained } = manifestSchema.parse(await readJson(join(modelFolder, 'manifest.json')));
  if (!pretrained) return;
  const { file, bytes, sha256 } = pretrained.output;
  const path = join(modelFolder, file);
  if (await isInPlace(path, sha256)) return;
  const original = await obtain(pretrained, source, log).catch((error: unknown) => {
    const advice =
      `Get ${addressOf(pretrained, source.hub)} on any machine, put it in a folder, ` +
      'and run: npm run setup -- --from FOLDER';
    throw new Error(`${(error as Error).message}.\n${advice}`, { cause: error });
  });
  const layout = (await readJson(join(modelFolder, pretrained.layout))) as Slot[];
  await writeWhole(path, checked(pack(original, layout, bytes), sha256, `the quantized ${file}`));
  log(`Quantized to int8: ${file} (${Math.round(bytes / 1e6)} MB).`);
}
