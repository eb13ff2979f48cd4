import type { Sides } from '../reasoning/reading';

export type Samples = Uint8Array | Int16Array | Uint16Array | Float32Array;

/** One decoded image, ready to show: rescaled, through its lookup tables, and brighter is denser. */
export interface Frame {
  readonly width: number;
  readonly height: number;
  readonly channels: 1 | 3;
  readonly samples: Samples;
  readonly min: number;
  readonly max: number;
  /** The range that the file asks to have shown from black to white. */
  readonly window: readonly [number, number];
}

export interface Spacing {
  /** Millimetres between columns, then between rows. */
  readonly millimetres: readonly [number, number];
  /** Measured on the detector, so anatomy is somewhat smaller. */
  readonly atDetector: boolean;
}

/** What the file says of itself. A PNG or JPEG says nothing. */
export interface Tags {
  readonly modality?: string;
  readonly bodyPart?: string;
  readonly viewPosition?: string;
  /** The patient directions of a row and of a column, such as L and F. */
  readonly orientation?: readonly [string, string];
  readonly spacing?: Spacing;
  readonly species?: string;
  readonly ageInYears?: number;
  readonly sex?: string;
  readonly patientName?: string;
  readonly studyDate?: string;
  readonly description?: string;
}

export interface Series {
  readonly source: string;
  readonly tags: Tags;
  readonly frameCount: number;
  frame(index: number): Promise<Frame>;
}

const AXES = [
  [1, 0],
  [0, 1],
] as const;

/** Unset unless the tag describes a frontal plane. */
export function sidesFromTags({ orientation }: Tags): Sides | undefined {
  const direction = (towards: string, away: string): number[] | undefined => {
    const axis = orientation?.findIndex((letter) => letter === towards || letter === away) ?? -1;
    if (!orientation || axis < 0) return undefined;
    return AXES[axis].map((unit) => (orientation[axis] === towards ? unit : 0 - unit));
  };
  const [left, feet] = [direction('L', 'R'), direction('F', 'H')];
  return left && feet && { left, feet, from: 'tag' };
}
