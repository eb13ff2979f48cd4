import { unzipSync } from 'fflate';
import { LRUCache } from 'lru-cache';
import type { Header } from './dicomTags';
import { checkBytes, formatOf } from './formats';
import { decodePicture } from './picture';
import { decoding, FileProblem } from './problems';
import type { Frame, Series, Tags } from './series';

export interface InputFile {
  readonly path: string;
  readonly file: Blob;
}

export interface Skipped {
  readonly path: string;
  readonly problem: FileProblem;
}

type Decode = () => Promise<Frame>;
type Slice = InputFile & { readonly header: Header };

/** Other modalities put unrelated pictures, such as a frontal and a lateral, in one series. */
const STACKED_MODALITIES = new Set(['CT', 'MR', 'PT']);
const SYSTEM_FILE = /(^|[/\\])(\.DS_Store|Thumbs\.db|desktop\.ini|DICOMDIR|\._[^/\\]*)$/i;

const decoded = new LRUCache<Decode, Frame>({
  maxSize: 512 * 2 ** 20,
  sizeCalculation: (frame) => frame.samples.byteLength,
  fetchMethod: (decode) => decode(),
  ignoreFetchAbort: true,
});

/** Decodes the first frame now, so that a damaged file is reported and never listed. */
async function createSeries(source: string, tags: Tags, decoders: Decode[]): Promise<Series> {
  const frame = (index: number): Promise<Frame> => decoded.forceFetch(decoders[index]);
  await frame(0);
  return { source, tags, frameCount: decoders.length, frame };
}

async function dicomSeries(slices: Slice[]): Promise<Series> {
  const { decodeDicom } = await import('./dicom');
  slices.sort((a, b) => a.header.instanceNumber - b.header.instanceNumber);
  const decoders = slices.flatMap(({ file, header }) =>
    Array.from({ length: header.frameCount }, (_, frame) => () => decodeDicom(file, frame)),
  );
  const [{ path, header }] = slices;
  const folder = path.replace(/[/\\][^/\\]*$/, '');
  return createSeries(slices.length > 1 ? folder : path, header.tags, decoders);
}

function unzip({ path, file }: InputFile): Promise<InputFile[]> {
  return decoding('zip', async () => {
    let total = 0;
    const entries = unzipSync(new Uint8Array(await file.arrayBuffer()), {
      filter: ({ name, originalSize }) => {
        checkBytes((total += originalSize));
        return !name.endsWith('/');
      },
    });
    return Object.entries(entries).map(([name, bytes]) => ({
      path: `${path}/${name}`,
      file: new Blob([bytes as Uint8Array<ArrayBuffer>]),
    }));
  });
}

function skipped(path: string, error: unknown): Skipped {
  return { path, problem: error instanceof FileProblem ? error : new FileProblem('unreadable') };
}

async function* openEach(
  inputs: readonly InputFile[],
  stacks: Map<string, Slice[]>,
  inArchive: boolean,
): AsyncGenerator<Series | Skipped> {
  for (const input of inputs) {
    const { path, file } = input;
    if (inputs.length > 1 && SYSTEM_FILE.test(path)) continue;
    try {
      const format = await formatOf(file);
      if (format === 'zip') {
        if (inArchive) throw new FileProblem('unknown format');
        yield* openEach(await unzip(input), stacks, true);
      } else if (format === 'DICOM') {
        const header = await (await import('./dicom')).parseDicom(file);
        const slice = { ...input, header };
        if (header.seriesUid && STACKED_MODALITIES.has(header.tags.modality ?? '')) {
          stacks.set(header.seriesUid, [...(stacks.get(header.seriesUid) ?? []), slice]);
        } else {
          yield await dicomSeries([slice]);
        }
      } else {
        yield await createSeries(path, {}, [() => decodePicture(file, format)]);
      }
    } catch (error) {
      yield skipped(path, error);
    }
  }
}

/** Single images come as soon as they are decoded, stacks after the last file. */
export async function* openFiles(inputs: readonly InputFile[]): AsyncGenerator<Series | Skipped> {
  const stacks = new Map<string, Slice[]>();
  yield* openEach(inputs, stacks, false);
  for (const slices of stacks.values()) {
    yield await dicomSeries(slices).catch((error: unknown) => skipped(slices[0].path, error));
  }
}
