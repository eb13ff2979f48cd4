import type { Outcome } from '../exams/reader';
import type { Skipped } from '../imaging/open';
import { t } from '../language/messages';
import { remarkText } from '../language/wording';

export function whySkipped({ path, problem }: Skipped): string {
  return t(`file.${problem.reason}`, { ...problem.values, path });
}

export function whyNotRead(outcome: Exclude<Outcome, { kind: 'read' }>): string {
  switch (outcome.kind) {
    case 'refused':
      return remarkText(outcome.exam, outcome.refusal);
    case 'no reader':
      return t('outcome.noReader', { modality: outcome.modality });
    case 'failed':
      return t(`failure.${outcome.failure.reason}`, { detail: outcome.failure.detail });
    case 'cancelled':
      return t('outcome.cancelled');
  }
}
