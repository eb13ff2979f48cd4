import { whySkipped } from '../exchange/explain';
import { Reader } from '../exams/reader';
import { openFiles } from '../imaging/open';
import type { InputFile } from '../imaging/open';
import { t } from '../language/messages';
import { saveSettings } from '../storage/settings';
import type { Settings } from '../storage/settings';
import { Case } from './case.svelte';
import { thumbnailOf } from './thumbnail';

/** Everything that is open, and which of it is on the screen. */
export class Workspace {
  cases = $state.raw<readonly Case[]>([]);
  current = $state.raw<Case>();
  problems = $state.raw<readonly string[]>([]);
  /** How many drops or picks are still being opened. */
  opening = $state(0);
  settings: Settings;
  private reader: Reader;
  private closings = 0;

  constructor(settings: Settings) {
    this.settings = $state.raw(settings);
    this.reader = this.startReader();
  }

  /** Shows the first new series as soon as it is decoded. `note` says what a sample is. */
  async open(inputs: readonly InputFile[], note?: string): Promise<void> {
    const closings = this.closings;
    let shown = false;
    this.problems = [];
    this.opening++;
    try {
      for await (const opened of openFiles(inputs)) {
        if (closings !== this.closings) return;
        if ('problem' in opened) {
          this.problems = [...this.problems, whySkipped(opened)];
          continue;
        }
        const added = new Case(opened, thumbnailOf(await opened.frame(0)), note);
        this.cases = [...this.cases, added];
        if (!shown) this.show(added);
        shown = true;
      }
      if (!shown && this.problems.length === 0) this.problems = [t('file.none')];
    } finally {
      this.opening--;
    }
  }

  show(chosen: Case): void {
    this.current?.tour?.pause();
    this.current = chosen;
    if (!chosen.outcome) this.read();
  }

  showNeighbour(offset: number): void {
    const neighbour = this.current && this.cases[this.cases.indexOf(this.current) + offset];
    if (neighbour) this.show(neighbour);
  }

  read(): void {
    const { current } = this;
    // A series that is no longer on the screen must not hold up the one that is.
    void current?.read(this.reader, () => this.current === current);
  }

  closeAll(): void {
    this.closings++;
    for (const each of this.cases) each.cancel();
    [this.cases, this.current, this.problems] = [[], undefined, []];
  }

  async change(changes: Partial<Settings>): Promise<void> {
    this.settings = { ...this.settings, ...changes };
    if ('useGpu' in changes) {
      for (const each of this.cases) each.cancel();
      this.reader.stop();
      this.reader = this.startReader();
    }
    await saveSettings(this.settings).catch(() => (this.problems = [t('settings.notSaved')]));
  }

  private startReader(): Reader {
    const reader = new Reader(this.settings.useGpu ? 'auto' : 'wasm');
    reader.warmUp();
    return reader;
  }
}
