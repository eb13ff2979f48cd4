import { fileURLToPath } from 'node:url';
import { program } from 'commander';
import { cases, credit } from '../../samples/teaching.json';
import { addTeachingCase } from './teachingCases';

const DESTINATION = fileURLToPath(new URL('../../samples/teaching', import.meta.url));

const { from } = program
  .name('npm run samples --')
  .description('Add the real teaching cases that samples/teaching.json lists to the start page.')
  .option('--from <folder>', 'copy them from a folder, and download nothing')
  .parse()
  .opts<{ from?: string }>();

let added = 0;
for (const teachingCase of cases) {
  try {
    await addTeachingCase(teachingCase, DESTINATION, from);
    console.log(`${teachingCase.file}: ${teachingCase.title}`);
    added++;
  } catch (error) {
    console.error(`${teachingCase.file} was not added: ${(error as Error).message}`);
    process.exitCode = 1;
  }
}
if (added > 0) console.log(`${credit}\nThe next "npm start" shows them.`);
if (added < cases.length) console.error('With no network, use: npm run samples -- --from FOLDER');
