import type { Exam } from '../exam';
import { claims, screen } from './gate';
import { ontology } from './ontology';
import { read } from './read';
import { vocabulary } from './vocabulary';

export const chestXray: Exam = { id: 'chest-xray', ontology, vocabulary, claims, screen, read };
