import type { ReadRecord } from '../exchange/readRecord';
import type { WordedTrace } from '../language/answer';
import { t } from '../language/messages';

/** File names and tags may hold control characters, which a terminal would obey. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n]/gu, '\ufffd');
}

function traceText({ question, query, stages, answer }: WordedTrace): string {
  if (query.kind === 'report') return answer.text;
  const steps = stages.flatMap(({ stage, steps }) =>
    steps.map(({ text }, index) => `  ${(index ? '' : t(`stage.${stage}`)).padEnd(13)}${text}`),
  );
  return [question, ...steps].join('\n');
}

export function recordText({ source, refusal, backend, milliseconds, traces }: ReadRecord): string {
  const chip = backend && t('run.chip', { backend, seconds: (milliseconds ?? 0) / 1000 });
  const body = refusal ? [`${t('assistant.refused')}. ${refusal}`] : traces.map(traceText);
  return printable(`${[chip ? `${source}  (${chip})` : source, ...body].join('\n\n')}\n`);
}
