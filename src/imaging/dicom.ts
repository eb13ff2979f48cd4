import type { Types } from '@cornerstonejs/core';
import { init, wadouri } from '@cornerstonejs/dicom-image-loader';
import type { DataSet } from 'dicom-parser';
import { readHeader } from './dicomTags';
import type { Header } from './dicomTags';
import { createFrame, inverted } from './frames';
import { checkSize, decoding, FileProblem } from './problems';
import type { Frame, Samples } from './series';

// The newer metadata path cannot read deflated files, or JPEG fragments with no offset table.
init({ useLegacyMetadataProvider: true });

interface LookupTable {
  readonly firstValueMapped: number;
  readonly lut: readonly number[];
}

let nextKey = 0;

/** The loader finds a file's tags in its own cache, so the file stays there while it is in use. */
async function withDataSet<T>(
  file: Blob,
  use: (dataSet: DataSet, imageId: string) => T | Promise<T>,
): Promise<T> {
  const key = String(nextKey++);
  const imageId = `dicomfile:${key}`;
  try {
    return await decoding('DICOM', async () =>
      use(await wadouri.dataSetCacheManager.load(key, () => file.arrayBuffer(), imageId), imageId),
    );
  } finally {
    wadouri.dataSetCacheManager.unload(key);
  }
}

function lookUp(samples: Samples, table: LookupTable | undefined): Samples {
  if (!table) return samples;
  const { lut, firstValueMapped } = table;
  const mapped = new Uint16Array(samples.length);
  for (let index = 0; index < samples.length; index++) {
    const entry = Math.round(samples[index]) - firstValueMapped;
    mapped[index] = lut[Math.min(Math.max(entry, 0), lut.length - 1)];
  }
  return mapped;
}

function asSamples(pixels: Types.PixelDataTypedArray): Samples {
  if (pixels instanceof Uint8ClampedArray) return new Uint8Array(pixels.buffer);
  const supported =
    pixels instanceof Uint8Array || pixels instanceof Int16Array || pixels instanceof Uint16Array;
  return supported ? pixels : Float32Array.from(pixels);
}

function toFrame(image: Types.IImage): Frame {
  const [modalityTable, voiTable] = [image.modalityLUT, image.voiLUT] as (
    LookupTable | undefined
  )[];
  const samples = lookUp(lookUp(asSamples(image.getPixelData()), modalityTable), voiTable);
  if (samples.length < image.columns * image.rows) throw new Error('too few pixels');
  const [centre, width] = [Number(image.windowCenter), Number(image.windowWidth)];
  const hasWindow = width > 1 && !voiTable && !modalityTable;
  const window = hasWindow ? ([centre - width / 2, centre + width / 2] as const) : undefined;
  const frame = createFrame(image.columns, image.rows, samples, window);
  return image.invert ? inverted(frame) : frame;
}

export function parseDicom(file: Blob): Promise<Header> {
  return withDataSet(file, (dataSet) => {
    const header = readHeader(dataSet);
    if (!header.hasPixels) {
      throw new FileProblem('not an image', { modality: header.tags.modality ?? 'none' });
    }
    checkSize(header.width, header.height);
    return header;
  });
}

export function decodeDicom(file: Blob, frame: number): Promise<Frame> {
  return withDataSet(file, async (dataSet, imageId) => {
    const loading = wadouri.loadImageFromPromise(Promise.resolve(dataSet), imageId, frame, '', {});
    return toFrame(await loading.promise);
  });
}
