import { proxy, wrap } from 'comlink';
import type { Remote } from 'comlink';
import type { Series } from '../imaging/series';
import type { BackendChoice } from '../inference/model';
import type { Reading, Remark } from '../reasoning/reading';
import type { Exam } from './exam';
import { EXAMS } from './registry';
import type { Failure, Job, Progress, Run, WorkerApi } from './worker';

export type Outcome =
  | { readonly kind: 'read'; readonly exam: Exam; readonly reading: Reading; readonly run: Run }
  | { readonly kind: 'refused'; readonly exam: Exam; readonly refusal: Remark; readonly run?: Run }
  | { readonly kind: 'no reader'; readonly modality: string }
  | { readonly kind: 'failed'; readonly failure: Failure }
  | { readonly kind: 'cancelled' };

export interface ReadOptions {
  readonly onProgress?: (progress: Progress) => void;
  readonly signal?: AbortSignal;
  /** Asked when the series' turn comes. */
  readonly isStillWanted?: () => boolean;
}

interface Thread {
  readonly api: Remote<WorkerApi>;
  /** Settles when the worker ends, since calls that it had begun never do. */
  readonly ended: Promise<Outcome>;
  end(outcome: Outcome): void;
}

/** Finds the exam for a series and reads it in a worker, one series at a time. */
export class Reader {
  private thread?: Thread;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly backend: BackendChoice) {}

  /** Loads the first exam's model while the user is still choosing a file. */
  warmUp(): void {
    void this.startThread().api.warmUp(this.jobFor(EXAMS[0]));
  }

  async read(series: Series, options: ReadOptions = {}): Promise<Outcome> {
    const exam = EXAMS.find((candidate) => candidate.claims(series.tags));
    if (!exam) return { kind: 'no reader', modality: series.tags.modality ?? '' };
    const refusal = exam.screen(series.tags, series.frameCount);
    if (refusal) return { kind: 'refused', exam, refusal };
    const turn = this.queue.then(() => this.readNow(exam, series, options));
    this.queue = turn;
    return turn;
  }

  /** Ending the worker is the only way to stop a graph that is running. */
  stop(): void {
    this.thread?.end({ kind: 'cancelled' });
  }

  private async readNow(
    exam: Exam,
    series: Series,
    { onProgress = () => undefined, signal, isStillWanted }: ReadOptions,
  ): Promise<Outcome> {
    if (signal?.aborted || isStillWanted?.() === false) return { kind: 'cancelled' };
    const { api, ended } = this.startThread();
    const work = async (): Promise<Outcome> => {
      const frames = await Promise.all(
        Array.from({ length: series.frameCount }, (_, index) => series.frame(index)),
      );
      const input = { tags: series.tags, frames };
      const result = await api.read(this.jobFor(exam), input, proxy(onProgress));
      if ('failure' in result) return { kind: 'failed', ...result };
      return 'refusal' in result
        ? { kind: 'refused', exam, ...result }
        : { kind: 'read', exam, ...result };
    };
    const stop = (): void => this.stop();
    signal?.addEventListener('abort', stop);
    try {
      return await Promise.race([work(), ended]);
    } catch (error) {
      return { kind: 'failed', failure: { reason: 'failed', detail: String(error) } };
    } finally {
      signal?.removeEventListener('abort', stop);
    }
  }

  private jobFor({ id }: Exam): Job {
    const modelFolder = new URL(`models/${id}/`, document.baseURI).href;
    return { exam: id, modelFolder, backend: this.backend };
  }

  private startThread(): Thread {
    if (this.thread) return this.thread;
    const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    const { promise: ended, resolve } = Promise.withResolvers<Outcome>();
    const end = (outcome: Outcome): void => {
      worker.terminate();
      this.thread = undefined;
      resolve(outcome);
    };
    worker.onerror = ({ message }) =>
      end({ kind: 'failed', failure: { reason: 'failed', detail: message || 'worker stopped' } });
    this.thread = { api: wrap<WorkerApi>(worker), ended, end };
    return this.thread;
  }
}
