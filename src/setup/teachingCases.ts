import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { checked, download, isInPlace, sha256Of, writeWhole } from './pinned';

export interface TeachingCase {
  readonly file: string;
  readonly url: string;
  readonly sha256: string;
  /** Of the 512-pixel copy in the project's test data, which serves as well. */
  readonly reducedSha256: string;
}

/** Copies a case from `folder`, or with none, downloads it. Either way it must match its checksum. */
export async function addTeachingCase(
  { file, url, sha256, reducedSha256 }: TeachingCase,
  destination: string,
  folder?: string,
): Promise<void> {
  const path = join(destination, file);
  if (await isInPlace(path, sha256)) return;
  const origin = folder ? join(folder, file) : url;
  const bytes = await (folder ? readFile(origin) : download(origin));
  await writeWhole(
    path,
    sha256Of(bytes) === reducedSha256 ? bytes : checked(bytes, sha256, origin),
  );
}
