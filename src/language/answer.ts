import type { Evidence } from '../reasoning/evidence';
import type { Query } from '../reasoning/query';
import type { Reading } from '../reasoning/reading';
import { reason } from '../reasoning/reason';
import { STAGES } from '../reasoning/trace';
import type { AnswerValue, Stage, Step } from '../reasoning/trace';
import { capitalized, t } from './messages';
import { parseQuestion } from './parseQuestion';
import { sentenceFor } from './sentences';
import { labelOf } from './wording';
import type { Subject } from './wording';

export interface WordedStep {
  readonly text: string;
  readonly evidence: readonly string[];
}

export interface Report {
  readonly findings: readonly { readonly heading: string; readonly text: string }[];
  readonly impression: readonly string[];
}

/** A trace in words: what the screen shows and the command line prints. */
export interface WordedTrace {
  readonly question: string;
  readonly query: Query;
  readonly stages: readonly { readonly stage: Stage; readonly steps: readonly WordedStep[] }[];
  readonly answer: { readonly value: AnswerValue; readonly text: string };
  readonly report?: Report;
}

export function citedBy(step: Pick<Step, 'evidence'>, reading: Reading): Evidence[] {
  return step.evidence.flatMap((id) => reading.evidence.filter((item) => item.id === id));
}

function reportText({ findings, impression }: Report): string {
  return t('report.whole', {
    findings: findings.map((section) => t('report.section', section)).join('\n'),
    impression: impression.join('\n'),
  });
}

/** Answers a typed question, or with none, writes the full report. */
export function answer(
  question: string | undefined,
  reading: Reading,
  subject: Subject,
  context?: string,
): WordedTrace {
  const query: Query =
    question === undefined ? { kind: 'report' } : parseQuestion(question, subject);
  const trace = reason(query, reading, subject.ontology, context);
  const word = (step: Step): string => sentenceFor(step.statement, citedBy(step, reading), subject);
  const conclusion = trace.stages.answer.map(word);
  const report = trace.sections && {
    findings: trace.sections.map(({ name, steps }) => ({
      heading: capitalized(labelOf(subject, name)),
      text: steps.map(word).join(' '),
    })),
    impression: conclusion,
  };
  return {
    question: question ?? t('report.question'),
    query,
    stages: STAGES.map((stage) => ({
      stage,
      steps: trace.stages[stage].map((step) => ({ text: word(step), evidence: step.evidence })),
    })),
    answer: { value: trace.answer, text: report ? reportText(report) : conclusion.join(' ') },
    report,
  };
}
