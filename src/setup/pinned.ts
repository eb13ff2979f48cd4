import { createHash } from 'node:crypto';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';

/** A download that gets nothing for this long has stalled. */
const STALL_MS = 60_000;

export function sha256Of(bytes: Uint8Array): string {
  return createHash('sha256').update(bytes).digest('hex');
}

export function checked(bytes: Uint8Array, sha256: string, origin: string): Uint8Array {
  if (sha256Of(bytes) !== sha256) throw new Error(`${origin} does not have the pinned checksum`);
  return bytes;
}

export async function isInPlace(path: string, sha256: string): Promise<boolean> {
  const bytes = await readFile(path).catch(() => undefined);
  return bytes !== undefined && sha256Of(bytes) === sha256;
}

/** An interrupted write leaves no half file under the real name. */
export async function writeWhole(path: string, bytes: Uint8Array): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(`${path}.partial`, bytes);
  await rename(`${path}.partial`, path);
}

export async function download(
  url: string,
  onProgress: (bytes: number) => void = () => undefined,
): Promise<Uint8Array> {
  const stalled = new AbortController();
  const timer = setTimeout(() => stalled.abort(new Error('it stalled')), STALL_MS);
  try {
    const response = await fetch(url, { signal: stalled.signal });
    if (!response.ok || !response.body) throw new Error(`the answer was ${response.status}`);
    const chunks: Uint8Array[] = [];
    let received = 0;
    for await (const chunk of response.body) {
      timer.refresh();
      chunks.push(chunk);
      onProgress((received += chunk.length));
    }
    return Buffer.concat(chunks);
  } catch (error) {
    throw new Error(`${url} could not be downloaded: ${(error as Error).message}`, {
      cause: error,
    });
  } finally {
    clearTimeout(timer);
  }
}
