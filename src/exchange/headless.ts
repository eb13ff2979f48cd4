import { Reader } from '../exams/reader';
import { openFiles } from '../imaging/open';
import { whyNotRead, whySkipped } from './explain';
import { readRecord } from './readRecord';
import type { ReadEvent, ReadRequest } from './readRecord';

/** The page as the command line drives it: the same opening and reading, with no screen. */
export interface Headless {
  /** `paths` name the files that were put in the page's file input, in order. */
  read(paths: readonly string[], request: ReadRequest): Promise<void>;
}

declare global {
  interface Window {
    radiolucent?: Headless;
    onReadEvent(event: ReadEvent): Promise<void>;
  }
}

export function startHeadless(): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
  window.radiolucent = {
    async read(paths, request) {
      const reader = new Reader(request.backend);
      reader.warmUp();
      const inputs = Array.from(input.files!, (file, index) => ({ file, path: paths[index] }));
      for await (const opened of openFiles(inputs)) {
        if ('problem' in opened) {
          await window.onReadEvent({ skipped: whySkipped(opened) });
          continue;
        }
        const outcome = await reader.read(opened);
        await window.onReadEvent(
          outcome.kind === 'failed'
            ? { failed: `${opened.source}: ${whyNotRead(outcome)}` }
            : { record: readRecord(opened.source, outcome, request) },
        );
      }
    },
  };
  document.body.append(input);
}
