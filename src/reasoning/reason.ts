import type { Ontology } from './ontology';
import type { Query } from './query';
import type { Reading } from './reading';
import { report } from './report';
import { remarksAbout } from './steps';
import { ANSWERS, step } from './trace';
import type { Trace } from './trace';
import { verifyQuestion } from './verifyQuestion';

function answer(query: Query, reading: Reading, ontology: Ontology): Trace {
  switch (query.kind) {
    case 'verify':
      return verifyQuestion(query, reading, ontology);
    case 'report':
    case 'anything abnormal': {
      const { status, ...trace } = report(reading, ontology);
      return query.kind === 'report' ? trace : { ...trace, answer: ANSWERS[status] };
    }
    case 'not understood': {
      const admission = [step({ says: 'not understood' })];
      const stages = { task: [], observation: [], reason: [], answer: admission };
      return { stages, answer: 'not understood' };
    }
  }
}

export function reason(query: Query, reading: Reading, ontology: Ontology, context = ''): Trace {
  const trace = answer(query, reading, ontology);
  const task = [
    ...trace.stages.task,
    ...(context ? [step({ says: 'context', text: context })] : []),
    ...remarksAbout(reading),
  ];
  return { ...trace, stages: { ...trace.stages, task } };
}
