import { isSeen, ofKind, strongest, weakest } from './evidence';
import type { Finding, Status } from './evidence';
import { canOccurIn, homesOf, isKindOf, isWithin, partsOf } from './ontology';
import type { Ontology } from './ontology';
import type { VerifyQuery } from './query';
import type { Reading } from './reading';
import {
  byName,
  judgingSteps,
  measurementSteps,
  mostSpecific,
  regionsNamed,
  weighingSteps,
} from './steps';
import { ANSWERS, step, stepIfAny } from './trace';
import type { Step, Trace } from './trace';

/** One item's word on one of the regions in question. */
interface Look {
  readonly item: Finding;
  readonly region: string;
  readonly status: Status;
}

function statusIn(item: Finding, region: string, ontology: Ontology): Status {
  if (isWithin(ontology, item.scope, region)) return item.status;
  return item.parts?.[region] ?? 'not assessed';
}

function itemsWith(looks: readonly Look[], status: Status): Finding[] {
  return [...new Set(looks.filter((look) => look.status === status).map(({ item }) => item))];
}

function observe(looks: readonly Look[], ontology: Ontology): Step[] {
  const regionsOf = (items: readonly Finding[], status: Status): string[] => [
    ...new Set(
      looks
        .filter((look) => look.status === status && items.includes(look.item))
        .map(({ region }) => region),
    ),
  ];
  const seen = (status: Status) => (items: readonly Finding[]) =>
    step({ says: 'seen', status, within: regionsOf(items, status) }, items);
  const present = mostSpecific(itemsWith(looks, 'present'), ontology);
  const uncertain = byName(mostSpecific(itemsWith(looks, 'uncertain'), ontology));
  const absent = itemsWith(looks, 'absent');
  const seenHere = looks.filter((look) => isSeen(look.status)).map(({ item }) => item.name);
  // With one kind found, listing every other kind that was not would bury it.
  const worthDenying = absent.filter(
    ({ name }) => seenHere.length === 0 || seenHere.includes(name),
  );
  return [
    ...byName(present).map(seen('present')),
    ...(uncertain.length > 1
      ? [step({ says: 'undecided' }, uncertain.flat())]
      : uncertain.map(seen('uncertain'))),
    ...stepIfAny({ says: 'not detected', within: regionsOf(worthDenying, 'absent') }, worthDenying),
    ...stepIfAny(
      { says: 'elsewhere' },
      mostSpecific(absent, ontology).filter(({ status }) => status === 'present'),
    ),
  ];
}

function locate(
  query: VerifyQuery,
  regions: string[],
  reading: Reading,
  ontology: Ontology,
): Step[] {
  const { finding, approximates } = query;
  const parts = regions.length === 1 ? partsOf(ontology, regions[0]) : [];
  const located = [...regions, ...parts.filter((part) => canOccurIn(ontology, finding, part))];
  return [
    step({ says: 'look for', finding, regions }, regionsNamed(reading, located)),
    ...(approximates ? [step({ says: 'approximated', asked: approximates, regions })] : []),
  ];
}

/** Why nothing can be said, and what a broader detector saw meanwhile. */
function explainUnassessed(
  { finding }: VerifyQuery,
  regions: string[],
  reading: Reading,
  ontology: Ontology,
): Step[] {
  if (!regions.some((region) => canOccurIn(ontology, finding, region))) {
    return [step({ says: 'cannot occur', finding, regions })];
  }
  const broader = ofKind(reading.evidence, 'finding').filter(
    (item) =>
      ontology.findings[finding].parents?.includes(item.name) &&
      regions.some((region) => statusIn(item, region, ontology) === 'present'),
  );
  return [
    step({ says: 'no detector', findings: [finding] }, regionsNamed(reading, regions)),
    ...byName(broader).map((items) => step({ says: 'seen', status: 'present' }, items)),
  ];
}

/** "Is there X (in Y)?": locate the regions, observe each, reason from kinds to family, answer. */
export function verifyQuestion(query: VerifyQuery, reading: Reading, ontology: Ontology): Trace {
  const { finding, inEach = false } = query;
  const family = ofKind(reading.evidence, 'finding').filter(({ name }) =>
    isKindOf(ontology, name, finding),
  );
  const assessed = family.filter(({ status }) => status !== 'not assessed');
  const searched = assessed.length
    ? assessed.map(({ scope }) => scope)
    : homesOf(ontology, finding);
  const regions = [...new Set(query.regions.length ? query.regions : searched)];
  const looks = regions.flatMap((region) =>
    assessed.map((item) => ({ item, region, status: statusIn(item, region, ontology) })),
  );
  const perRegion = regions.map((region) =>
    strongest(looks.filter((look) => look.region === region).map((look) => look.status)),
  );
  const status = inEach ? weakest(perRegion) : strongest(perRegion);
  const task = locate(query, regions, reading, ontology);
  // "Not in both" is said of the side that lacks it, since the other side may have it.
  const spokenOf = inEach ? regions.filter((_, at) => perRegion[at] === status) : query.regions;
  const verdict = { says: 'verdict', status, finding, regions: spokenOf, inEach } as const;

  if (status === 'not assessed') {
    const places = regionsNamed(reading, regions);
    const observation = [
      ...explainUnassessed(query, regions, reading, ontology),
      ...measurementSteps(reading, finding),
    ];
    const reason = [step({ says: 'judged', status }, places)];
    const stages = { task, observation, reason, answer: [step(verdict, places)] };
    return { stages, answer: ANSWERS[status] };
  }

  const deciding = itemsWith(looks, status);
  const specific = mostSpecific(deciding, ontology);
  const kinds = specific.filter(({ name }) => name !== finding);
  const own = deciding.filter(({ name }) => name === finding);
  const unassessedKinds = family.filter(
    (item) => !assessed.includes(item) && item.name !== finding,
  );
  const reason = [
    ...weighingSteps(reading, specific),
    ...judgingSteps(reading, specific, status),
    ...stepIfAny({ says: 'kind of', family: finding, status }, kinds),
    ...(inEach && new Set(perRegion).size > 1 ? [step({ says: 'not in each' }, deciding)] : []),
  ];
  const caveat =
    status === 'absent' && kinds.length > 0 && unassessedKinds.length > 0
      ? [step({ says: 'no detector', findings: byName(unassessedKinds).map(([{ name }]) => name) })]
      : [];
  return {
    stages: {
      task,
      observation: [...measurementSteps(reading, finding), ...observe(looks, ontology)],
      reason,
      answer: [step(verdict, own.length ? own : specific), ...caveat],
    },
    answer: ANSWERS[status],
  };
}
