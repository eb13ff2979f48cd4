import type { Frame, Tags } from '../imaging/series';
import type { Model } from '../inference/model';
import type { Vocabulary } from '../language/vocabulary';
import type { Ontology } from '../reasoning/ontology';
import type { Reading, Remark } from '../reasoning/reading';

export interface ReaderInput {
  readonly tags: Tags;
  readonly frames: readonly Frame[];
}

export type ReaderResult = { readonly reading: Reading } | { readonly refusal: Remark };

export interface Exam {
  /** Also the name of its folder under `public/models`. */
  readonly id: string;
  readonly ontology: Ontology;
  readonly vocabulary: Vocabulary;
  /** Whether a series of this modality is this exam's to read or refuse. */
  claims(tags: Tags): boolean;
  /** A reason to refuse that needs no model. */
  screen(tags: Tags, frameCount: number): Remark | undefined;
  /** Runs in the worker. Progress goes from 0 to 1. */
  read(input: ReaderInput, model: Model, onProgress: (done: number) => void): Promise<ReaderResult>;
}
