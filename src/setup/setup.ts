import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { program } from 'commander';
import { setUpWeights } from './weights';

const MODELS = fileURLToPath(new URL('../../public/models', import.meta.url));

const { from, optional } = program
  .name('npm run setup --')
  .description('Download the pretrained weights, or take them from a folder, and quantize them.')
  .option('--from <folder>', 'a folder that holds the weights', process.env.RADIOLUCENT_WEIGHTS)
  .option('--optional', 'go on without the weights if they cannot be had')
  .parse()
  .opts<{ from?: string; optional?: boolean }>();

const source = { folder: from, hub: process.env.HF_ENDPOINT ?? 'https://huggingface.co' };

for (const model of await readdir(MODELS, { withFileTypes: true })) {
  if (!model.isDirectory()) continue;
  await setUpWeights(join(MODELS, model.name), source, console.error).catch((error: unknown) => {
    console.error(`The ${model.name} model is not set up: ${(error as Error).message}`);
    if (optional) console.error('Until then the viewer works, and the assistant does not.');
    else process.exitCode = 1;
  });
}
