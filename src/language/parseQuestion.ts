import type { Side } from '../reasoning/ontology';
import { homesOf } from '../reasoning/ontology';
import type { Query } from '../reasoning/query';
import common from './locales/en.questions.json';
import type { Subject } from './wording';

type Meaning =
  | { readonly is: 'finding'; readonly name: string }
  | { readonly is: 'place'; readonly regions: readonly string[]; readonly approximates?: string }
  | { readonly is: 'side'; readonly side: Side }
  | { readonly is: 'each' | 'report' | 'abnormal' | 'filler' };

type Lexicon = ReadonlyMap<string, Meaning>;

const NOT_UNDERSTOOD: Query = { kind: 'not understood' };
const LONGEST_PHRASE = 6;
const MAX_LENGTH = 500;
const lexicons = new WeakMap<Subject, Lexicon>();

/** Phrases and questions lose their plurals in the same way, so the stems need not be words. */
function wordsOf(text: string): string[] {
  const words =
    text
      .normalize('NFKC')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.map((word) => word.replace(/ies$/, 'y').replace(/(?<=ss)es$|(?<=..[^s])s$/, ''));
}

function buildLexicon({ ontology, vocabulary }: Subject): Lexicon {
  const lexicon = new Map<string, Meaning>();
  const add = (phrases: readonly string[], meaning: Meaning): void =>
    phrases.forEach((phrase) => lexicon.set(wordsOf(phrase).join(' '), meaning));
  const phrasesFor = (name: string): string[] => {
    const { label, phrases = [] } = vocabulary.terms[name];
    return [name, label, ...phrases];
  };
  add([...common.filler, ...vocabulary.filler], { is: 'filler' });
  for (const is of ['each', 'report', 'abnormal'] as const) add(common[is], { is });
  for (const side of ['left', 'right'] as const) add(common[side], { is: 'side', side });
  for (const [name, { side }] of Object.entries(ontology.regions)) {
    if (!side) add(phrasesFor(name), { is: 'place', regions: [name] });
  }
  for (const { regions, phrases } of vocabulary.pairs) add(phrases, { is: 'place', regions });
  for (const { regions, phrases } of vocabulary.approximations) {
    add(phrases, { is: 'place', regions, approximates: phrases[0] });
  }
  for (const name of Object.keys(ontology.findings)) add(phrasesFor(name), { is: 'finding', name });
  return lexicon;
}

/** Longest phrase first. Unset if any word is unknown, since it might change the question. */
function meaningsOf(words: readonly string[], lexicon: Lexicon): Meaning[] | undefined {
  if (words.length === 0) return [];
  for (let length = Math.min(LONGEST_PHRASE, words.length); length > 0; length--) {
    const meaning = lexicon.get(words.slice(0, length).join(' '));
    const rest = meaning && meaningsOf(words.slice(length), lexicon);
    if (meaning) return rest && [meaning, ...rest];
  }
  return undefined;
}

function toQuery(meanings: readonly Meaning[], { ontology }: Subject): Query {
  const all = <Is extends Meaning['is']>(is: Is): (Meaning & { is: Is })[] =>
    meanings.filter((meaning): meaning is Meaning & { is: Is } => meaning.is === is);
  const findings = [...new Set(all('finding').map(({ name }) => name))];
  const sides = [...new Set(all('side').map(({ side }) => side))];
  const inEach = all('each').length > 0;
  // In "the apex of the left lung", the lung adds nothing to its part.
  const isParentOf = (whole: string, parts: readonly string[]): boolean =>
    parts.some((part) => ontology.regions[part].parent === whole);
  const places = all('place').filter(
    ({ regions }, _, others) =>
      !others.some((other) => regions.some((region) => isParentOf(region, other.regions))),
  );

  if (findings.length === 0) {
    if (places.length + sides.length > 0 || inEach) return NOT_UNDERSTOOD;
    if (all('abnormal').length > 0) return { kind: 'anything abnormal' };
    return all('report').length > 0 ? { kind: 'report' } : NOT_UNDERSTOOD;
  }
  const compound = findings.length > 1 || places.length > 1 || sides.length + Number(inEach) > 1;
  if (compound || all('report').length + all('abnormal').length > 0) return NOT_UNDERSTOOD;

  const [[finding], [side]] = [findings, sides];
  const place = places.at(0);
  if (!place && !side && !inEach) return { kind: 'verify', finding, regions: [] };
  const regions = (place?.regions ?? homesOf(ontology, finding)).filter((region) => {
    const own = ontology.regions[region].side;
    return side ? own === side : !inEach || own !== undefined;
  });
  if (regions.length === 0) return NOT_UNDERSTOOD;
  return { kind: 'verify', finding, regions, inEach, approximates: place?.approximates };
}

export function parseQuestion(text: string, subject: Subject): Query {
  if (text.length > MAX_LENGTH) return NOT_UNDERSTOOD;
  if (!lexicons.has(subject)) lexicons.set(subject, buildLexicon(subject));
  const abbreviations = new Map(Object.entries(subject.vocabulary.abbreviations));
  const words = wordsOf(text).flatMap((word) => abbreviations.get(word)?.split(' ') ?? [word]);
  const meanings = meaningsOf(words, lexicons.get(subject)!);
  return meanings ? toQuery(meanings, subject) : NOT_UNDERSTOOD;
}
