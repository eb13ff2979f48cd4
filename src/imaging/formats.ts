import { FileProblem, MAX_FILE_BYTES } from './problems';

const SIGNATURES = [
  { format: 'DICOM', at: 128, bytes: [0x44, 0x49, 0x43, 0x4d] },
  { format: 'PNG', at: 0, bytes: [0x89, 0x50, 0x4e, 0x47] },
  { format: 'JPEG', at: 0, bytes: [0xff, 0xd8, 0xff] },
  { format: 'zip', at: 0, bytes: [0x50, 0x4b, 0x03, 0x04] },
] as const;

export type Format = (typeof SIGNATURES)[number]['format'];

export function checkBytes(count: number): void {
  if (count > MAX_FILE_BYTES) {
    throw new FileProblem('too many bytes', { limit: MAX_FILE_BYTES / 2 ** 30 });
  }
}

/** By content: files on patient CDs have no extension, and saved pictures often the wrong one. */
export async function formatOf(file: Blob): Promise<Format> {
  if (file.size === 0) throw new FileProblem('empty');
  checkBytes(file.size);
  const head = new Uint8Array(await file.slice(0, 132).arrayBuffer());
  const match = SIGNATURES.find(({ at, bytes }) => bytes.every((byte, i) => head[at + i] === byte));
  if (!match) throw new FileProblem('unknown format');
  return match.format;
}
