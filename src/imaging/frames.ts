import type { Frame, Samples } from './series';

export function rangeOf(samples: Samples): [number, number] {
  let [min, max] = [Infinity, -Infinity];
  for (let index = 0; index < samples.length; index++) {
    const value = samples[index];
    if (value < min) min = value;
    if (value > max) max = value;
  }
  return [min, max];
}

export function createFrame(
  width: number,
  height: number,
  samples: Samples,
  window?: Frame['window'],
): Frame {
  const [min, max] = rangeOf(samples);
  const channels = samples.length >= 3 * width * height ? 3 : 1;
  return { width, height, channels, samples, min, max, window: window ?? [min, max] };
}

/** Swaps black and white within the frame's own range, so that the sample type still fits. */
export function inverted(frame: Frame): Frame {
  const sum = frame.min + frame.max;
  const samples = frame.samples.slice();
  for (let index = 0; index < samples.length; index++) samples[index] = sum - samples[index];
  return { ...frame, samples, window: [sum - frame.window[1], sum - frame.window[0]] };
}

/** One value a pixel. */
export interface Plane {
  readonly width: number;
  readonly height: number;
  readonly values: Samples;
}

export function greyPlane({ width, height, channels, samples }: Frame): Plane {
  if (channels === 1) return { width, height, values: samples };
  const values = new Float32Array(width * height);
  for (let pixel = 0, at = 0; pixel < values.length; pixel++, at += 3) {
    values[pixel] = 0.299 * samples[at] + 0.587 * samples[at + 1] + 0.114 * samples[at + 2];
  }
  return { width, height, values };
}
