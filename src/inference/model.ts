import type { Manifest } from './manifest';

export type Backend = 'webgpu' | 'wasm';
/** `auto` takes WebGPU only on real hardware; `webgpu` accepts a software adapter too. */
export type BackendChoice = 'auto' | Backend;

export type Tensors = Readonly<Record<string, Float32Array>>;

/** All that a reader needs to know of inference. Input shapes come from the manifest. */
export interface Model {
  readonly manifest: Manifest;
  run(graph: string, inputs: Tensors): Promise<Tensors>;
}

export class ModelProblem extends Error {
  constructor(
    readonly reason: 'missing' | 'not set up' | 'corrupt',
    readonly file: string,
  ) {
    super(`${file}: ${reason}`);
  }
}
