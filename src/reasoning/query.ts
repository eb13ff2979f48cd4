export interface VerifyQuery {
  readonly kind: 'verify';
  readonly finding: string;
  /** Empty for anywhere. */
  readonly regions: readonly string[];
  /** It must be in each region, as for "bilateral", and not just in one. */
  readonly inEach?: boolean;
  /** The user's own word for a place that the exam can only approximate with `regions`. */
  readonly approximates?: string;
}

export type Query =
  | VerifyQuery
  | { readonly kind: 'report' }
  | { readonly kind: 'anything abnormal' }
  | { readonly kind: 'not understood' };
