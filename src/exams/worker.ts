import { expose } from 'comlink';
import { LoadedModel } from '../inference/loadedModel';
import { ModelProblem } from '../inference/model';
import type { Backend, BackendChoice } from '../inference/model';
import { reconcile } from '../reasoning/reconcile';
import type { ReaderInput, ReaderResult } from './exam';
import { EXAMS } from './registry';

export interface Job {
  readonly exam: string;
  readonly modelFolder: string;
  readonly backend: BackendChoice;
}

export interface Progress {
  readonly phase: 'loading' | 'reading';
  readonly done: number;
}

export interface Run {
  readonly backend: Backend;
  readonly milliseconds: number;
  readonly gpuFailure?: string;
}

export interface Failure {
  readonly reason: ModelProblem['reason'] | 'failed';
  readonly detail: string;
}

export type JobResult = (ReaderResult & { readonly run: Run }) | { readonly failure: Failure };

const models = new Map<string, Promise<LoadedModel>>();

function modelFor({ modelFolder, backend }: Job): Promise<LoadedModel> {
  if (!models.has(modelFolder)) {
    const loading = LoadedModel.load(modelFolder, backend);
    models.set(modelFolder, loading);
    loading.catch(() => models.delete(modelFolder));
  }
  return models.get(modelFolder)!;
}

const api = {
  /** A failure here is reported by the reading that needs the model. */
  async warmUp(job: Job): Promise<void> {
    await modelFor(job).catch(() => undefined);
  },

  async read(job: Job, input: ReaderInput, report: (now: Progress) => void): Promise<JobResult> {
    try {
      const exam = EXAMS.find(({ id }) => id === job.exam)!;
      const model = await modelFor(job);
      const started = performance.now();
      report({ phase: 'reading', done: 0 });
      const result = await exam.read(input, model, (done) => report({ phase: 'reading', done }));
      const { backend, gpuFailure } = model;
      const run = { backend, gpuFailure, milliseconds: performance.now() - started };
      if ('refusal' in result) return { ...result, run };
      const evidence = reconcile(result.reading.evidence, exam.ontology);
      return { reading: { ...result.reading, evidence }, run };
    } catch (error) {
      return error instanceof ModelProblem
        ? { failure: { reason: error.reason, detail: error.file } }
        : { failure: { reason: 'failed', detail: String(error) } };
    }
  },
};

export type WorkerApi = typeof api;
expose(api);
