import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { checked, download, isInPlace, writeWhole } from './pinned';

export interface TeachingCase {
  readonly file: string;
  readonly url: string;
  readonly sha256: string;
}

/** Copies a case from `folder`, or with none, downloads it. Either way it must match its checksum. */
export async function addTeachingCase(
  { file, url, sha256 }: TeachingCase,
  destination: string,
  folder?: string,
): Promise<void> {
  const path = join(destination, file);
  if (await isInPlace(path, sha256)) return;
  const origin = folder ? join(folder, file) : url;
  const bytes = await (folder ? readFile(origin) : download(origin));
  await writeWhole(path, checked(bytes, sha256, origin));
}
