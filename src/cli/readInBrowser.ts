import type {} from '../exchange/headless';
import type { ReadEvent, ReadRequest } from '../exchange/readRecord';
import { launchBrowser } from './browser';
import { serveFolder } from './server';

/** Reads files with the built app in one headless browser. They reach it by its file input. */
export async function readInBrowser(
  appFolder: string,
  files: readonly string[],
  request: ReadRequest,
  onEvent: (event: ReadEvent) => void,
): Promise<void> {
  const browser = await launchBrowser();
  const server = await serveFolder(appFolder);
  try {
    const page = await browser.newPage();
    await page.exposeFunction('onReadEvent', onEvent);
    await page.goto(`${server.url}#headless`);
    await page.locator('input[type=file]').setInputFiles(files, { timeout: 0 });
    await page.evaluate(([paths, asked]) => window.radiolucent!.read(paths, asked), [
      files,
      request,
    ] as const);
  } finally {
    await browser.close();
    server.close();
  }
}
