import type { Evidence, Status } from './evidence';
import type { Remark } from './reading';

export const STAGES = ['task', 'observation', 'reason', 'answer'] as const;
export type Stage = (typeof STAGES)[number];

/** How a measurement and a score stand to each other. */
export type Weighing =
  | 'agree present'
  | 'agree absent'
  | 'measurement settles'
  | 'measurement clears'
  | 'measurement too weak'
  | 'measurement cannot settle'
  | 'score undecided'
  | 'only measurement'
  | 'only score';

/** What a step says. Its subjects are the evidence that it cites, so words and boxes agree. */
export type Statement =
  | { readonly says: 'report task' }
  | { readonly says: 'look for'; readonly finding: string; readonly regions: readonly string[] }
  | { readonly says: 'approximated'; readonly asked: string; readonly regions: readonly string[] }
  | { readonly says: 'context'; readonly text: string }
  | { readonly says: 'remark'; readonly remark: Remark }
  | { readonly says: 'measured' }
  | { readonly says: 'seen'; readonly status: Status; readonly within?: readonly string[] }
  | { readonly says: 'undecided' }
  | { readonly says: 'not detected'; readonly within?: readonly string[] }
  | { readonly says: 'elsewhere' }
  | { readonly says: 'no detector'; readonly findings: readonly string[] }
  | { readonly says: 'cannot occur'; readonly finding: string; readonly regions: readonly string[] }
  | { readonly says: 'judged'; readonly status: Status }
  | { readonly says: 'weighed'; readonly weighing: Weighing }
  | { readonly says: 'kind of'; readonly family: string; readonly status: Status }
  | { readonly says: 'not in each' }
  | {
      readonly says: 'verdict';
      readonly status: Status;
      readonly finding: string;
      readonly regions: readonly string[];
      readonly inEach: boolean;
    }
  | { readonly says: 'impression' }
  | { readonly says: 'nothing called' }
  | { readonly says: 'not assessed'; readonly findings: readonly string[]; readonly more: number }
  | { readonly says: 'not understood' };

export interface Step {
  readonly statement: Statement;
  readonly evidence: readonly string[];
}

export type AnswerValue =
  'yes' | 'no' | 'uncertain' | 'not assessed' | 'not understood' | number | readonly string[];

export interface Trace {
  readonly stages: Readonly<Record<Stage, readonly Step[]>>;
  readonly answer: AnswerValue;
  /** The report's Findings, by heading. Its Impression is the answer stage. */
  readonly sections?: readonly { readonly name: string; readonly steps: readonly Step[] }[];
}

export const ANSWERS = {
  present: 'yes',
  absent: 'no',
  uncertain: 'uncertain',
  'not assessed': 'not assessed',
} as const satisfies Record<Status, AnswerValue>;

export function step(statement: Statement, cited: readonly Evidence[] = []): Step {
  return { statement, evidence: [...new Set(cited.map((item) => item.id))] };
}

/** A step about `cited`, or none when there is nothing to say it of. */
export function stepIfAny(statement: Statement, cited: readonly Evidence[]): Step[] {
  return cited.length > 0 ? [step(statement, cited)] : [];
}
