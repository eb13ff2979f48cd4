import { expect, test } from 'vitest';
import { intersectionOverUnion } from '../../src/reasoning/box';
import { ofKind } from '../../src/reasoning/evidence';
import { CHEST_DICOM, EFFUSION, hasData, hasModel } from '../support/available';
import { read } from '../support/cli';

// Sessions on WebGPU are made with the CPU fallback switched off, so the name is the proof.
test.skipIf(!hasModel)('the whole model runs on WebGPU and agrees with WASM', async () => {
  const file = hasData ? CHEST_DICOM : EFFUSION;
  const [gpu] = await read(file, '--backend', 'webgpu');
  const [cpu] = await read(file, '--backend', 'wasm');
  expect([gpu.backend, gpu.gpuFailure, cpu.backend]).toEqual(['webgpu', undefined, 'wasm']);
  expect(gpu.traces[0].answer).toEqual(cpu.traces[0].answer);
  ofKind(cpu.evidence, 'finding').forEach(({ probability = 0 }, index) => {
    expect(ofKind(gpu.evidence, 'finding')[index].probability ?? 0).toBeCloseTo(probability, 3);
  });
  cpu.evidence.forEach(({ name, box }, index) => {
    expect(intersectionOverUnion(gpu.evidence[index].box, box), name).toBeGreaterThan(0.99);
  });
});
