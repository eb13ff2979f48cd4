import type { Manifest } from './manifest';
import { ModelProblem } from './model';
import type { Backend, BackendChoice, Model, Tensors } from './model';
import { fetchGraph, fetchManifest } from './modelFiles';
import { chooseBackend, loadGraph } from './runtime';
import type { RunGraph } from './runtime';

/** A model folder's graphs on one back end. If the GPU fails at any point, it goes on with WASM. */
export class LoadedModel implements Model {
  /** Why the GPU was given up, if it was. */
  gpuFailure?: string;
  private graphs = new Map<string, RunGraph>();

  private constructor(
    private readonly folder: string,
    readonly manifest: Manifest,
    public backend: Backend,
  ) {}

  static async load(folder: string, choice: BackendChoice): Promise<LoadedModel> {
    const [manifest, backend] = await Promise.all([fetchManifest(folder), chooseBackend(choice)]);
    const model = new LoadedModel(folder, manifest, backend);
    await model.loadGraphs().catch((error: unknown) => model.leaveGpu(error));
    return model;
  }

  async run(graph: string, inputs: Tensors): Promise<Tensors> {
    try {
      return await this.graphs.get(graph)!(inputs);
    } catch (error) {
      await this.leaveGpu(error);
      return this.run(graph, inputs);
    }
  }

  private async loadGraphs(): Promise<void> {
    for (const [name, { inputs }] of Object.entries(this.manifest.graphs)) {
      const files = await fetchGraph(this.folder, this.manifest, name);
      this.graphs.set(name, await loadGraph(this.backend, files, inputs));
    }
  }

  private async leaveGpu(error: unknown): Promise<void> {
    if (this.backend === 'wasm' || error instanceof ModelProblem) throw error;
    this.gpuFailure = error instanceof Error ? error.message : String(error);
    this.backend = 'wasm';
    await this.loadGraphs();
  }
}
