import type { Finding } from '../reasoning/evidence';
import type { Ontology } from '../reasoning/ontology';
import type { Remark } from '../reasoning/reading';
import { format, list } from './messages';
import type { Values } from './messages';
import type { Vocabulary } from './vocabulary';

/** What the language layer needs of an exam. */
export interface Subject {
  readonly ontology: Ontology;
  readonly vocabulary: Vocabulary;
}

export function labelOf({ vocabulary }: Subject, name: string): string {
  return vocabulary.terms[name].label;
}

export function labelsOf(subject: Subject, items: readonly { name: string }[]): string {
  return list(items.map(({ name }) => labelOf(subject, name)));
}

export function examMessage({ vocabulary }: Subject, key: string, values?: Values): string {
  return format(vocabulary.messages[key], values);
}

export function remarkText(subject: Subject, { key, values }: Remark): string {
  return examMessage(subject, key, values);
}

/** Names regions as a place, with left and right joined where both are meant. */
export function placeOf(
  { vocabulary }: Subject,
  regions: readonly string[],
  meaning: 'each' | 'either' = 'each',
): string {
  return list(
    regions.map((region) => {
      const pair = vocabulary.pairs.find(
        (each) => each.regions.includes(region) && each.regions.every((r) => regions.includes(r)),
      );
      if (!pair) return vocabulary.terms[region].place ?? '';
      return meaning === 'each' ? pair.place : pair.placeInEither;
    }),
  );
}

export function sideOf({ ontology }: Subject, findings: readonly Finding[]): string {
  const sides = new Set(findings.map(({ scope }) => ontology.regions[scope].side ?? 'none'));
  return sides.size > 1 ? 'both' : [...sides][0];
}
