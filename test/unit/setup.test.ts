import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { afterAll, beforeEach, describe, expect, test } from 'vitest';
import { serveFolder } from '../../src/cli/server';
import { ontology } from '../../src/exams/chest-xray/ontology';
import { settingsSchema } from '../../src/exams/chest-xray/settings';
import { manifestSchema } from '../../src/inference/manifest';
import { sha256Of } from '../../src/setup/pinned';
import { openSafetensors, quantize } from '../../src/setup/quantize';
import { addTeachingCase } from '../../src/setup/teachingCases';
import { setUpWeights } from '../../src/setup/weights';
import { hasModel, MODEL, readManifest } from '../support/available';
import { scratch } from '../support/files';

function safetensors(tensors: Record<string, Float32Array>): Buffer {
  let end = 0;
  const entries = Object.entries(tensors).map(([name, { byteLength }]) => [
    name,
    { dtype: 'F32', data_offsets: [end, (end += byteLength)] },
  ]);
  const header = Buffer.from(JSON.stringify(Object.fromEntries(entries)));
  const bodies = Object.values(tensors).map(({ buffer }) => Buffer.from(buffer));
  return Buffer.concat([
    Buffer.from(BigUint64Array.of(BigInt(header.length)).buffer),
    header,
    ...bodies,
  ]);
}

const floats = (length?: number): fc.Arbitrary<Float32Array> =>
  fc.float32Array({ min: -100, max: 100, noNaN: true, minLength: length, maxLength: length });

test('any tensor comes back from a safetensors file', () => {
  fc.assert(
    fc.property(floats(), floats(), fc.string(), (first, second, name) => {
      const tensor = openSafetensors(safetensors({ first, [`é${name}`]: second }));
      expect([tensor('first'), tensor(`é${name}`)]).toEqual([first, second]);
    }),
  );
});

test('quantizing moves no weight by more than half a step', () => {
  fc.assert(
    fc.property(floats(12), (weights) => {
      const { values, scales } = quantize(weights, 3);
      weights.forEach((weight, index) => {
        const step = scales[Math.floor(index / 4)];
        expect(Math.abs(values[index] * step - weight)).toBeLessThanOrEqual(step / 2);
      });
    }),
  );
});

describe('setting up', async () => {
  const { folder, save } = scratch();
  const server = await serveFolder(folder);
  afterAll(() => server.close());
  const hub = server.url.slice(0, -1);
  const quiet = (): void => undefined;

  const original = safetensors({ w: Float32Array.of(127, -64, 0, 1) });
  const packed = Uint8Array.of(127, 192, 0, 1, 0, 0, 0x80, 0x3f);
  const output = join(folder, 'packed.bin');
  mkdirSync(join(folder, 'maker/net/resolve/abc'), { recursive: true });
  save('maker/net/resolve/abc/model.safetensors', original);
  save('layout.json', JSON.stringify([{ name: 'w', offset: 0, rows: 1, scalesOffset: 4 }]));
  const pretrained = {
    ...{ hubId: 'maker/net', revision: 'abc', licence: 'MIT', layout: 'layout.json' },
    ...{ file: 'model.safetensors', bytes: original.length, sha256: sha256Of(original) },
    output: { file: 'packed.bin', bytes: packed.length, sha256: sha256Of(packed) },
  };
  const rest = { name: '', licence: '', sources: [], graphs: {}, settings: {}, accuracy: {} };
  save('manifest.json', JSON.stringify({ formatVersion: 1, pretrained, ...rest }));
  beforeEach(() => rmSync(output, { force: true }));

  test('downloads once with progress, and then needs no hub', async () => {
    const lines: string[] = [];
    await setUpWeights(folder, { hub }, (line) => lines.push(line));
    expect(lines).toContain('  100 %');
    await setUpWeights(folder, { hub: `${hub}/gone` }, quiet);
    expect(new Uint8Array(readFileSync(output))).toEqual(packed);
  });

  test('replaces a corrupt file from a folder', async () => {
    save('packed.bin', 'spoilt');
    const from = join(folder, 'maker/net/resolve/abc');
    await setUpWeights(folder, { hub: `${hub}/gone`, folder: from }, quiet);
    expect(new Uint8Array(readFileSync(output))).toEqual(packed);
  });

  test('says how to supply the file when the hub lacks it', async () => {
    await expect(setUpWeights(folder, { hub: `${hub}/gone` }, quiet)).rejects.toThrow(
      /404[^]*--from FOLDER/,
    );
  });

  test('refuses other weights and writes nothing', async () => {
    save('model.safetensors', safetensors({ w: Float32Array.of(1, 2, 3, 4) }));
    await expect(setUpWeights(folder, { hub, folder }, quiet)).rejects.toThrow(/pinned checksum/);
    expect(existsSync(output)).toBe(false);
  });

  test('adds a teaching case by address or from a folder, only with its checksum', async () => {
    save('case.jpg', 'pixels');
    const sha256 = sha256Of(Buffer.from('pixels'));
    const pinned = { file: 'case.jpg', url: `${hub}/case.jpg`, sha256, reducedSha256: '' };
    await addTeachingCase(pinned, join(folder, 'fetched'));
    await addTeachingCase({ ...pinned, url: '' }, join(folder, 'copied'), folder);
    for (const place of ['fetched', 'copied']) {
      expect(readFileSync(join(folder, place, 'case.jpg'), 'utf8')).toBe('pixels');
    }
    const other = addTeachingCase({ ...pinned, sha256: 'other' }, join(folder, 'refused'));
    await expect(other).rejects.toThrow(/pinned checksum/);
  });
});

describe('the bundled model', () => {
  const manifest = manifestSchema.parse(readManifest());

  test.skipIf(!hasModel)('is at most 25 MB', () => {
    const sizes = readdirSync(MODEL).map((file) => statSync(join(MODEL, file)).size);
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(25e6);
  });

  test('has a place in the report and a measured accuracy for each finding that it scores', () => {
    const { findings } = settingsSchema.parse(manifest.settings);
    expect(findings).toHaveLength(14);
    for (const { name, absentBelow, presentFrom } of findings) {
      expect(ontology.sections.flatMap((section) => section.findings)).toContain(name);
      expect(manifest.accuracy[name].positives).toBeGreaterThan(0);
      expect(absentBelow).toBeLessThan(presentFrom);
    }
  });
});
