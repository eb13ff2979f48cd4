import { ofKind } from './evidence';
import type { Finding, Region, Status } from './evidence';
import { isKindOf } from './ontology';
import type { Ontology } from './ontology';
import type { Reading } from './reading';
import { measurementFor, weigh } from './reconcile';
import { step, stepIfAny } from './trace';
import type { Step } from './trace';

export function regionsNamed({ evidence }: Reading, names: readonly string[]): Region[] {
  const regions = ofKind(evidence, 'region');
  return names.flatMap((name) => regions.filter((region) => region.name === name));
}

export function byName(findings: readonly Finding[]): Finding[][] {
  const names = new Set(findings.map(({ name }) => name));
  return [...names].map((name) => findings.filter((finding) => finding.name === name));
}

/** Drops a parent that one of its own kinds already accounts for. */
export function mostSpecific(findings: readonly Finding[], ontology: Ontology): Finding[] {
  return findings.filter(
    (parent) =>
      !findings.some(
        ({ name, scope }) =>
          name !== parent.name && scope === parent.scope && isKindOf(ontology, name, parent.name),
      ),
  );
}

export function remarksAbout({ remarks }: Reading, finding?: string): Step[] {
  return remarks
    .filter(({ about }) => about === finding)
    .map((remark) => step({ says: 'remark', remark }));
}

export function measurementSteps(reading: Reading, finding: string): Step[] {
  const measurement = measurementFor(reading.evidence, finding);
  return [
    ...stepIfAny({ says: 'measured' }, measurement ? [measurement] : []),
    ...remarksAbout(reading, finding),
  ];
}

/** The steps that hold a finding's score against its measurement, for findings that have both. */
export function weighingSteps({ evidence }: Reading, findings: readonly Finding[]): Step[] {
  return findings.flatMap((finding) => {
    const measurement = measurementFor(evidence, finding.name);
    if (!measurement || !finding.scoredAs) return [];
    const weighing = weigh(finding.scoredAs, measurement);
    return [step({ says: 'weighed', weighing }, [finding, measurement])];
  });
}

/** Judges by score alone those findings that have no measurement to weigh. */
export function judgingSteps(
  { evidence }: Reading,
  findings: readonly Finding[],
  status: Status,
): Step[] {
  const unmeasured = findings.filter(({ name }) => !measurementFor(evidence, name));
  return stepIfAny({ says: 'judged', status }, unmeasured);
}
