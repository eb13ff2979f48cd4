import { cache, imageLoader, metaData, utilities } from '@cornerstonejs/core';
import type { Types } from '@cornerstonejs/core';
import type { Frame, Series } from '../imaging/series';

const SCHEME = 'frame';
/** Frames are already cached once, by `imaging`. */
const CACHE_BYTES = 768 * 2 ** 20;

const sources = new Map<string, { series: Series; index: number; frame?: Frame }>();
let nextId = 0;

/** World units for a column and a row: millimetres if known, else pixels. */
export function worldSteps({ tags }: Series): readonly [number, number] {
  return tags.spacing?.millimetres ?? [1, 1];
}

function describe(type: string, imageId: unknown): object | undefined {
  const source = sources.get(imageId as string);
  if (!source) return undefined;
  const { series, index, frame } = source;
  const [columnPixelSpacing, rowPixelSpacing] = worldSteps(series);
  const bits = 8 * (frame?.samples.BYTES_PER_ELEMENT ?? 2);
  const modules: Record<string, object> = {
    generalSeriesModule: { modality: 'OT' },
    imagePlaneModule: {
      frameOfReferenceUID: series.source,
      rows: frame?.height,
      columns: frame?.width,
      rowCosines: [1, 0, 0],
      columnCosines: [0, 1, 0],
      imageOrientationPatient: [1, 0, 0, 0, 1, 0],
      imagePositionPatient: [0, 0, index],
      rowPixelSpacing,
      columnPixelSpacing,
    },
    imagePixelModule: {
      samplesPerPixel: frame?.channels,
      photometricInterpretation: frame?.channels === 3 ? 'RGB' : 'MONOCHROME2',
      pixelRepresentation: Number(frame?.samples instanceof Int16Array),
      bitsAllocated: bits,
      bitsStored: bits,
      highBit: bits - 1,
    },
  };
  return modules[type];
}

async function load(imageId: string): Promise<Types.IImage> {
  const source = sources.get(imageId)!;
  const frame = await source.series.frame(source.index);
  const { width, height, channels, samples, window } = frame;
  // Only the frame's shape is kept, so that its pixels can leave the cache.
  source.frame = { ...frame, samples: samples.slice(0, 0) };
  const [columnPixelSpacing, rowPixelSpacing] = worldSteps(source.series);
  const image = {
    imageId,
    width,
    height,
    columns: width,
    rows: height,
    color: channels === 3,
    rgba: false,
    invert: false,
    numberOfComponents: channels,
    dataType: samples.constructor.name,
    minPixelValue: frame.min,
    maxPixelValue: frame.max,
    slope: 1,
    intercept: 0,
    ...utilities.windowLevel.toWindowLevel(...window),
    columnPixelSpacing,
    rowPixelSpacing,
    sizeInBytes: samples.byteLength,
    getPixelData: () => samples,
    voxelManager: utilities.VoxelManager.createImageVoxelManager({
      width,
      height,
      numberOfComponents: channels,
      scalarData: samples,
    }),
  };
  return image as Types.IImage;
}

/** Every format reaches Cornerstone as a decoded frame, so all are shown by the same rules. */
export function registerFrameSource(): void {
  imageLoader.registerImageLoader(SCHEME, (imageId) => ({ promise: load(imageId) }));
  metaData.addProvider(describe, 10_000);
  cache.setMaxCacheSize(CACHE_BYTES);
}

export function imageIdsFor(series: Series): string[] {
  return Array.from({ length: series.frameCount }, (_, index) => {
    const imageId = `${SCHEME}:${nextId++}`;
    sources.set(imageId, { series, index });
    return imageId;
  });
}

export function releaseImageIds(imageIds: readonly string[]): void {
  for (const imageId of imageIds) {
    sources.delete(imageId);
    if (cache.getImageLoadObject(imageId)) cache.removeImageLoadObject(imageId);
  }
}
