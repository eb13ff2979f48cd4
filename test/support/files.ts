import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { decode, encode } from 'fast-png';
import { afterAll } from 'vitest';

export interface Grey {
  readonly width: number;
  readonly height: number;
  readonly values: ArrayLike<number>;
}

/** A folder that goes when the test file ends, and a way to put files in it. */
export function scratch(): {
  folder: string;
  save(name: string, bytes: Uint8Array | string): string;
} {
  const folder = mkdtempSync(join(tmpdir(), 'radiolucent-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  return {
    folder,
    save(name, bytes) {
      writeFileSync(join(folder, name), bytes);
      return join(folder, name);
    },
  };
}

export function draw(width: number, height: number, at: (x: number, y: number) => number): Grey {
  const values = Array.from({ length: width * height }, (_, i) =>
    at(i % width, Math.floor(i / width)),
  );
  return { width, height, values };
}

export function pixelOf({ width, values }: Grey, x: number, y: number): number {
  return values[y * width + x];
}

export function fromPng(source: string | Uint8Array): Grey {
  const { width, height, channels, data } = decode(
    typeof source === 'string' ? readFileSync(source) : source,
  );
  return draw(width, height, (x, y) => data[(y * width + x) * channels]);
}

export function png({ width, height, values }: Grey, depth: 8 | 16 = 8): Uint8Array {
  const data = depth === 8 ? Uint8Array.from(values) : Uint16Array.from(values);
  return encode({ width, height, data, depth, channels: 1 });
}

const TAGS = {
  TransferSyntaxUID: [0x0002, 0x0010, 'UI'],
  SpecificCharacterSet: [0x0008, 0x0005, 'CS'],
  Modality: [0x0008, 0x0060, 'CS'],
  PatientName: [0x0010, 0x0010, 'PN'],
  PatientAge: [0x0010, 0x1010, 'AS'],
  BodyPartExamined: [0x0018, 0x0015, 'CS'],
  ImagerPixelSpacing: [0x0018, 0x1164, 'DS'],
  ViewPosition: [0x0018, 0x5101, 'CS'],
  PatientOrientation: [0x0020, 0x0020, 'CS'],
  SamplesPerPixel: [0x0028, 0x0002, 'US'],
  PhotometricInterpretation: [0x0028, 0x0004, 'CS'],
  Rows: [0x0028, 0x0010, 'US'],
  Columns: [0x0028, 0x0011, 'US'],
  PixelSpacing: [0x0028, 0x0030, 'DS'],
  BitsAllocated: [0x0028, 0x0100, 'US'],
  BitsStored: [0x0028, 0x0101, 'US'],
  HighBit: [0x0028, 0x0102, 'US'],
  PixelRepresentation: [0x0028, 0x0103, 'US'],
  WindowCenter: [0x0028, 0x1050, 'DS'],
  WindowWidth: [0x0028, 0x1051, 'DS'],
} as const;

export type DicomTags = Partial<Record<keyof typeof TAGS, string | number>>;

const shorts = (values: ArrayLike<number>): Buffer => Buffer.from(Uint16Array.from(values).buffer);

/** An uncompressed 16-bit radiograph in explicit little endian. */
export function dicom({ width, height, values }: Grey, tags: DicomTags = {}): Uint8Array {
  const all: DicomTags = {
    ...{ TransferSyntaxUID: '1.2.840.10008.1.2.1', Modality: 'DX', Rows: height, Columns: width },
    ...{ SamplesPerPixel: 1, PhotometricInterpretation: 'MONOCHROME2', PixelRepresentation: 0 },
    ...{ BitsAllocated: 16, BitsStored: 16, HighBit: 15 },
    ...tags,
  };
  const elements = Object.entries(TAGS).flatMap(([name, [group, element, vr]]) => {
    const value = all[name as keyof DicomTags];
    if (value === undefined) return [];
    const body = vr === 'US' ? shorts([Number(value)]) : Buffer.from(String(value));
    const padding = Buffer.alloc(body.length % 2, vr === 'UI' ? 0 : ' ');
    const length = shorts([body.length + padding.length]);
    return [shorts([group, element]), Buffer.from(vr), length, body, padding];
  });
  const pixels = shorts(values);
  const pixelHeader = [shorts([0x7fe0, 0x0010]), Buffer.from('OW\0\0')];
  const length = Buffer.from(Uint32Array.of(pixels.length).buffer);
  return Buffer.concat([
    Buffer.alloc(128),
    Buffer.from('DICM'),
    ...elements,
    ...pixelHeader,
    length,
    pixels,
  ]);
}
