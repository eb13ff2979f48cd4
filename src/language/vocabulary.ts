export interface Term {
  readonly label: string;
  /** For a label on the image, where room is short. */
  readonly short?: string;
  /** A region as a place, such as "at the left apex". */
  readonly place?: string;
  /** Other ways in which people ask for it. */
  readonly phrases?: readonly string[];
}

export interface RegionPhrases {
  readonly regions: readonly string[];
  readonly phrases: readonly string[];
}

/** An exam's own words, in one language. */
export interface Vocabulary {
  /** By the ontology's name of a finding, region, measurement or section. */
  readonly terms: Readonly<Record<string, Term>>;
  /** Left and right together. A side in the question picks one of them. */
  readonly pairs: readonly (RegionPhrases & {
    readonly place: string;
    readonly placeInEither: string;
  })[];
  /** Places that the exam cannot tell apart, with the regions that stand in for them. */
  readonly approximations: readonly RegionPhrases[];
  readonly abbreviations: Readonly<Record<string, string>>;
  /** Words for the study itself, which change no question. */
  readonly filler: readonly string[];
  readonly examples: readonly string[];
  /** ICU messages for its remarks, refusals and measurements. */
  readonly messages: Readonly<Record<string, string>>;
}
