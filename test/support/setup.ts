import { configureGlobal } from 'fast-check';

configureGlobal({ seed: 20270102, numRuns: 150 });
