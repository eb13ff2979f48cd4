import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Browser } from 'playwright-core';

const COMMANDS = [
  ...['google-chrome', 'google-chrome-stable', 'chromium', 'chromium-browser'],
  ...['microsoft-edge', 'microsoft-edge-stable'],
];
const MAC_APPS = ['Google Chrome', 'Microsoft Edge', 'Chromium'];
const WINDOWS_APPS = [
  'Google/Chrome/Application/chrome.exe',
  'Microsoft/Edge/Application/msedge.exe',
];

export function findBrowser(env: NodeJS.ProcessEnv = process.env): string {
  const named = env.RADIOLUCENT_BROWSER;
  const folders = (env.PATH ?? '').split(delimiter);
  const programFolders = [env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA];
  const usual = [
    ...COMMANDS.flatMap((command) => folders.map((folder) => join(folder, command))),
    ...MAC_APPS.map((app) => `/Applications/${app}.app/Contents/MacOS/${app}`),
    ...WINDOWS_APPS.flatMap((app) => programFolders.flatMap((at) => (at ? [join(at, app)] : []))),
  ];
  const found = (named ? [named] : usual).find((path) => existsSync(path));
  if (found) return found;
  throw new Error(
    named
      ? `RADIOLUCENT_BROWSER names ${named}, which does not exist.`
      : 'No Chrome, Edge or Chromium was found. Install one, or set RADIOLUCENT_BROWSER to its path.',
  );
}

export async function launchBrowser(): Promise<Browser> {
  const executablePath = findBrowser();
  const { chromium } = await import('playwright-core');
  return chromium.launch({
    executablePath,
    // Headless browsers otherwise leave the GPU alone, and offer no software adapter.
    args: ['--enable-gpu', '--enable-unsafe-webgpu', '--disable-quic'],
    // Chromium cannot sandbox itself as root.
    chromiumSandbox: process.getuid?.() !== 0,
  });
}
