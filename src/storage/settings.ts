import { get, set } from 'idb-keyval';
import * as z from 'zod/mini';

const KEY = 'settings';

const record = z.object({ version: z.literal(1), useGpu: z.boolean(), outlines: z.boolean() });

export type Settings = Omit<z.infer<typeof record>, 'version'>;

export const DEFAULT_SETTINGS: Settings = { useGpu: true, outlines: true };

/** The defaults when nothing is stored, or storage is closed to the page. */
export async function loadSettings(): Promise<Settings> {
  try {
    const { useGpu, outlines } = record.parse(await get(KEY));
    return { useGpu, outlines };
  } catch {
    return DEFAULT_SETTINGS;
  }
}

export async function saveSettings(settings: Settings): Promise<void> {
  await set(KEY, { ...settings, version: 1 } satisfies z.infer<typeof record>);
}
