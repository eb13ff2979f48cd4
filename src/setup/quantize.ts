/** Where one pretrained tensor goes in the file that a graph names as its external data. */
export interface Slot {
  readonly name: string;
  readonly offset: number;
  /** Set for a tensor that is stored as int8, with one float32 scale a row at `scalesOffset`. */
  readonly rows?: number;
  readonly scalesOffset?: number;
}

interface TensorEntry {
  readonly dtype: string;
  readonly data_offsets: readonly [number, number];
}

const LENGTH_BYTES = 8;

/** A safetensors file is the length of a JSON header, the header, then the tensors' bytes. */
export function openSafetensors(file: Uint8Array): (name: string) => Float32Array {
  const dataAt =
    LENGTH_BYTES + Number(new DataView(file.buffer, file.byteOffset).getBigUint64(0, true));
  const json = new TextDecoder().decode(file.subarray(LENGTH_BYTES, dataAt));
  const header = JSON.parse(json) as Record<string, TensorEntry | undefined>;
  return (name) => {
    const entry = header[name];
    if (entry?.dtype !== 'F32') throw new Error(`the weights hold no float32 tensor ${name}`);
    const [from, to] = entry.data_offsets.map((offset) => file.byteOffset + dataAt + offset);
    return new Float32Array(file.buffer.slice(from, to));
  };
}

/** Symmetric int8, a scale a row. The heads were trained on exactly these values. */
export function quantize(
  weights: Float32Array,
  rows: number,
): { values: Int8Array; scales: Float32Array } {
  const columns = weights.length / rows;
  const [values, scales] = [new Int8Array(weights.length), new Float32Array(rows)];
  for (let row = 0; row < rows; row++) {
    const [start, end] = [row * columns, (row + 1) * columns];
    let largest = 1e-12;
    for (let at = start; at < end; at++) largest = Math.max(largest, Math.abs(weights[at]));
    scales[row] = largest / 127;
    for (let at = start; at < end; at++) values[at] = Math.floor(weights[at] / scales[row] + 0.5);
  }
  return { values, scales };
}

export function pack(safetensors: Uint8Array, layout: readonly Slot[], bytes: number): Uint8Array {
  const tensor = openSafetensors(safetensors);
  const packed = new Uint8Array(bytes);
  const put = ({ buffer }: ArrayBufferView, at: number): void =>
    packed.set(new Uint8Array(buffer), at);
  for (const { name, offset, rows, scalesOffset } of layout) {
    if (rows === undefined || scalesOffset === undefined) {
      put(tensor(name), offset);
    } else {
      const { values, scales } = quantize(tensor(name), rows);
      put(values, offset);
      put(scales, scalesOffset);
    }
  }
  return packed;
}
