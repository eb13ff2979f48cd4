import { ontology } from '../src/exams/chest-xray/ontology';
import { centre, contains, intersectionOverUnion } from '../src/reasoning/box';
import { isSeen, ofKind, strongest } from '../src/reasoning/evidence';
import type { Accuracy, Status } from '../src/reasoning/evidence';
import { isKindOf } from '../src/reasoning/ontology';
import { named, statusOf, topFinding } from '../test/support/cli';
import { auroc, mean } from './statistics';
import type { Case, LabelledCase } from './testSets';

export const MAIN_SIX = [
  ...['enlarged cardiac silhouette', 'pleural effusion', 'pulmonary edema/hazy opacity'],
  ...['consolidation', 'atelectasis', 'pneumothorax'],
];

/** One finding on one image. A refused image has no score, and counts as zero. */
export interface Call {
  readonly patient: string;
  readonly name: string;
  readonly labelled: boolean;
  readonly score: number;
  readonly status: Status;
}

/** NIH has no label for lung opacity, so any of its kinds counts, and pneumonia. */
function isLabelled({ labels }: LabelledCase, name: string): boolean {
  return labels.some(
    (label) =>
      isKindOf(ontology, label, name) || (name === 'lung opacity' && label === 'pneumonia'),
  );
}

export function callsOf(cases: readonly LabelledCase[], names: readonly string[]): Call[] {
  return cases.flatMap((each) =>
    names.map((name) => ({
      patient: each.patient,
      name,
      labelled: isLabelled(each, name),
      score: topFinding(each.record, name)?.probability ?? 0,
      status: statusOf(each.record, name),
    })),
  );
}

export function meanAuroc(calls: readonly Call[]): number {
  const scores = (name: string, labelled: boolean): number[] =>
    calls
      .filter((call) => call.name === name && call.labelled === labelled)
      .map(({ score }) => score);
  const names = [...new Set(calls.map(({ name }) => name))];
  return mean(names.map((name) => auroc(scores(name, true), scores(name, false))));
}

export function accuracyOf(calls: readonly Call[]): Accuracy {
  const positives = calls.filter(({ labelled }) => labelled);
  const present = calls.filter(({ status }) => status === 'present');
  return {
    auroc: Number(meanAuroc(calls).toFixed(3)),
    positives: positives.length,
    missed: positives.filter(({ status }) => status === 'absent').length,
    presentCalls: present.length,
    presentRight: present.filter(({ labelled }) => labelled).length,
  };
}

export interface Hit {
  readonly patient: string;
  readonly hit: boolean;
}

export function share(hits: readonly Hit[]): number {
  return mean(hits.map(({ hit }) => Number(hit)));
}

export function misses(calls: readonly Call[]): Hit[] {
  return calls
    .filter((call) => call.labelled)
    .map(({ patient, status }) => ({ patient, hit: status === 'absent' }));
}

/** Judged by the highest-scoring item alone, so that a box on each side earns nothing. */
export function centresInBoxes(cases: readonly Case[]): Hit[] {
  return cases.flatMap(({ patient, record, boxes }) =>
    boxes
      .filter(({ name }) => isSeen(statusOf(record, name)))
      .map(({ name, box }) => ({
        patient,
        hit: contains(box, centre(topFinding(record, name)!.box)),
      })),
  );
}

/** Over "No Finding" images: whether the strongest call on the image is `status`. */
export function healthyWith(cases: readonly LabelledCase[], status: Status): Hit[] {
  return cases
    .filter(({ labels }) => labels.length === 0)
    .map(({ patient, record }) => ({
      patient,
      hit: strongest(ofKind(record.evidence, 'finding').map((item) => item.status)) === status,
    }));
}

export function anatomyFound(cases: readonly Case[]): boolean[] {
  return cases.flatMap(({ record, boxes }) =>
    boxes.map(({ name, box }) =>
      named(record, 'region', name).some((region) => intersectionOverUnion(region.box, box) >= 0.7),
    ),
  );
}

export function ratioErrors(
  cases: readonly (Case & { ratio: number })[],
): { patient: string; error: number }[] {
  return cases.flatMap(({ patient, record, ratio }) =>
    named(record, 'measurement', 'cardiothoracic ratio').map(({ value }) => ({
      patient,
      error: Math.abs(value - ratio),
    })),
  );
}
