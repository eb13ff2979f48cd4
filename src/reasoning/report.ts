import { ofKind, strongest } from './evidence';
import type { Finding, Status } from './evidence';
import { isKindOf } from './ontology';
import type { Ontology, Section } from './ontology';
import type { Reading } from './reading';
import {
  byName,
  judgingSteps,
  measurementSteps,
  mostSpecific,
  regionsNamed,
  weighingSteps,
} from './steps';
import { step, stepIfAny } from './trace';
import type { Step, Trace } from './trace';

type Sorted = Record<Status, Finding[]>;

/** Files each finding under its strongest status, in the order of the report. */
function sortByStatus({ evidence }: Reading, ontology: Ontology): Sorted {
  const order = ontology.sections.flatMap(({ findings }) => findings);
  const sorted: Sorted = { present: [], uncertain: [], absent: [], 'not assessed': [] };
  const groups = byName(ofKind(evidence, 'finding'));
  for (const items of groups.sort(([a], [b]) => order.indexOf(a.name) - order.indexOf(b.name))) {
    const status = strongest(items.map((item) => item.status));
    sorted[status].push(...items.filter((item) => item.status === status));
  }
  return sorted;
}

function describeSection(section: Section, sorted: Sorted, reading: Reading): Step[] {
  const here = (items: readonly Finding[]): Finding[] =>
    items.filter(({ name }) => section.findings.includes(name));
  const otherSide = ofKind(reading.evidence, 'finding').filter(
    ({ name, status }) => status === 'uncertain' && sorted.present.some((it) => it.name === name),
  );
  return [
    ...byName(here(sorted.present)).flatMap((items) => [
      step({ says: 'seen', status: 'present' }, items),
      ...stepIfAny(
        { says: 'seen', status: 'uncertain' },
        otherSide.filter(({ name }) => name === items[0].name),
      ),
    ]),
    ...section.findings.flatMap((finding) => measurementSteps(reading, finding)),
    ...stepIfAny({ says: 'not detected' }, here(sorted.absent)),
  ];
}

function familySteps(present: readonly Finding[], specific: Finding[], ontology: Ontology): Step[] {
  return byName(present).flatMap(([{ name: family }]) =>
    stepIfAny(
      { says: 'kind of', family, status: 'present' },
      specific.filter(({ name }) => name !== family && isKindOf(ontology, name, family)),
    ),
  );
}

export function report(reading: Reading, ontology: Ontology): Trace & { status: Status } {
  const all = sortByStatus(reading, ontology);
  const present = mostSpecific(all.present, ontology);
  const uncertain = mostSpecific(all.uncertain, ontology);
  const surveyed = regionsNamed(
    reading,
    ontology.sections.flatMap(({ regions }) => regions),
  );
  const sections = ontology.sections
    .map((section) => ({
      name: section.name,
      steps: describeSection(section, { ...all, present }, reading),
    }))
    .filter(({ steps }) => steps.length > 0);
  const undecided = stepIfAny({ says: 'undecided' }, uncertain);
  const unassessed = byName(all['not assessed']).map(([{ name }]) => name);
  const named = ontology.mustMention.filter((name) => unassessed.includes(name));

  return {
    stages: {
      task: [step({ says: 'report task' }, surveyed)],
      observation: [...sections.flatMap(({ steps }) => steps), ...undecided],
      reason: [
        ...weighingSteps(reading, [...present, ...uncertain, ...all.absent]),
        ...judgingSteps(reading, present, 'present'),
        ...familySteps(all.present, present, ontology),
        ...judgingSteps(reading, uncertain, 'uncertain'),
        ...(present.length + uncertain.length ? [] : judgingSteps(reading, all.absent, 'absent')),
      ],
      answer: [
        present.length
          ? step({ says: 'impression' }, present)
          : step({ says: 'nothing called' }, surveyed),
        ...undecided,
        step({ says: 'not assessed', findings: named, more: unassessed.length - named.length }),
      ],
    },
    sections,
    answer: byName(all.present).map(([{ name }]) => name),
    status: strongest(ofKind(reading.evidence, 'finding').map(({ status }) => status)),
  };
}
