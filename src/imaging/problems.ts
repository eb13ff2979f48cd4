export const MAX_SIDE = 8192;
export const MAX_FILE_BYTES = 2 ** 30;

export type Cause =
  | 'empty'
  | 'unknown format'
  | 'not an image'
  | 'broken'
  | 'too many pixels'
  | 'too many bytes'
  | 'unreadable';

/** Why a file cannot be opened, as data that the language layer puts into words. */
export class FileProblem extends Error {
  constructor(
    readonly reason: Cause,
    readonly values: Readonly<Record<string, string | number>> = {},
  ) {
    super(reason);
  }
}

export function checkSize(width: number, height: number): void {
  if (Math.max(width, height) > MAX_SIDE) {
    throw new FileProblem('too many pixels', { width, height, limit: MAX_SIDE });
  }
}

/** Decoders fail in their own ways; to the user each means that the file is damaged. */
export async function decoding<T>(format: string, decode: () => T | Promise<T>): Promise<T> {
  try {
    return await decode();
  } catch (error) {
    throw error instanceof FileProblem ? error : new FileProblem('broken', { format });
  }
}
