import type { Outcome, Reader } from '../exams/reader';
import type { Progress } from '../exams/worker';
import type { Series } from '../imaging/series';
import { answer } from '../language/answer';
import type { WordedTrace } from '../language/answer';
import type { Thumbnail } from './thumbnail';
import { Tour } from './tour.svelte';

/** One open series, with its reading and the questions asked of it. */
export class Case {
  outcome = $state.raw<Outcome>();
  progress = $state.raw<Progress>();
  report = $state.raw<WordedTrace>();
  tour = $state.raw<Tour>();
  private cancelling?: AbortController;

  constructor(
    readonly series: Series,
    readonly thumbnail: Thumbnail,
    readonly note?: string,
  ) {}

  get name(): string {
    return this.series.source.split('/').at(-1)!;
  }

  async read(reader: Reader, isStillWanted: () => boolean): Promise<void> {
    if (this.cancelling) return;
    this.cancelling = new AbortController();
    const { signal } = this.cancelling;
    [this.outcome, this.progress] = [undefined, { phase: 'loading', done: 0 }];
    const outcome = await reader.read(this.series, {
      signal,
      isStillWanted,
      onProgress: (progress) => (this.progress = progress),
    });
    this.cancelling = undefined;
    // One that was passed over is read when it is next shown.
    this.outcome = outcome.kind === 'cancelled' && !signal.aborted ? undefined : outcome;
    this.ask();
    this.report = this.tour?.trace;
  }

  cancel(): void {
    this.cancelling?.abort();
    this.tour?.pause();
  }

  /** With no question, the full report. */
  ask(question?: string): void {
    if (this.outcome?.kind !== 'read') return;
    this.tour?.pause();
    this.tour = new Tour(answer(question, this.outcome.reading, this.outcome.exam));
  }
}
