import type { Point } from './box';
import type { Evidence } from './evidence';

/** Words that an exam owns, as a key into its vocabulary. */
export interface Remark {
  readonly key: string;
  readonly values?: Readonly<Record<string, string | number>>;
  /** The finding whose reasoning this belongs to. Unset for a remark on the whole study. */
  readonly about?: string;
}

/** The patient's left and feet as directions in the stored image. */
export interface Sides {
  readonly left: Point;
  readonly feet: Point;
  readonly from: 'tag' | 'convention';
}

/** All that a reader saw. The reasoner is given nothing else. */
export interface Reading {
  readonly evidence: readonly Evidence[];
  readonly remarks: readonly Remark[];
  readonly view?: { readonly name: string; readonly from: 'tag' | 'model' };
  readonly sides?: Sides;
}
