import { svelte } from '@sveltejs/vite-plugin-svelte';
import { createLogger, defaultClientConditions, defineConfig } from 'vite';
import type { Plugin, UserConfig } from 'vite';
import { CONTENT_SECURITY_POLICY, HEADERS } from './src/cli/headers.ts';

/** In the page too, so that the policy holds on a host that sends no headers. */
const policyInPage: Plugin = {
  name: 'policy-in-page',
  transformIndexHtml: () => [
    {
      tag: 'meta',
      attrs: { 'http-equiv': 'Content-Security-Policy', content: CONTENT_SECURITY_POLICY },
    },
  ],
};

/** Cornerstone's codecs import Node's modules in branches that a browser never takes. */
const logger = createLogger('warn');
const warn = logger.warn;
logger.warn = (message, options) => {
  if (!/has been externalized.*node_modules/.test(message)) warn(message, options);
};

const app: UserConfig = {
  base: './',
  plugins: [svelte({ configFile: false }), policyInPage],
  // With its WASM bundled in, onnxruntime-web's threads hang silently in a worker.
  resolve: { conditions: ['onnxruntime-web-use-extern-wasm', ...defaultClientConditions] },
  worker: { format: 'es' },
  build: {
    outDir: 'dist/app',
    // The policy forbids scripts and fonts as data URLs.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 4000,
    reportCompressedSize: false,
  },
  server: { headers: HEADERS },
  optimizeDeps: {
    exclude: ['@cornerstonejs/dicom-image-loader'],
    include: [
      ...['dicom-parser', 'comlink', '@cornerstonejs/metadata'],
      ...['onnxruntime-web/webgpu', 'onnxruntime-web/wasm', '@cornerstonejs/codec-openjph/wasmjs'],
      ...['charls', 'libjpeg-turbo-8bit', 'openjpeg'].map(
        (codec) => `@cornerstonejs/codec-${codec}/decodewasmjs`,
      ),
    ],
  },
};

const commandLine: UserConfig = {
  publicDir: false,
  build: { outDir: 'dist/cli', target: 'node20' },
  ssr: { noExternal: ['intl-messageformat', /^@formatjs\//] },
};

export default defineConfig(({ command, isSsrBuild }) => ({
  ...(isSsrBuild ? commandLine : app),
  customLogger: command === 'build' ? logger : undefined,
}));
