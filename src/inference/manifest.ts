import * as z from 'zod/mini';

const checkedFile = z.object({ file: z.string(), bytes: z.number(), sha256: z.string() });
export type CheckedFile = z.infer<typeof checkedFile>;

/** Someone else's weights: set-up downloads them and writes `output`, which the graphs refer to. */
const pretrained = z.extend(checkedFile, {
  hubId: z.string(),
  revision: z.string(),
  licence: z.string(),
  layout: z.string(),
  output: checkedFile,
});
export type Pretrained = z.infer<typeof pretrained>;

const graph = z.extend(checkedFile, {
  inputs: z.record(z.string(), z.array(z.number())),
  externalData: z.optional(checkedFile),
});

const accuracy = z.object({
  auroc: z.number(),
  positives: z.number(),
  missed: z.number(),
  presentCalls: z.number(),
  presentRight: z.number(),
});

export const manifestSchema = z.object({
  formatVersion: z.literal(1),
  name: z.string(),
  licence: z.string(),
  sources: z.array(z.string()),
  graphs: z.record(z.string(), graph),
  pretrained: z.optional(pretrained),
  /** Thresholds and the like, which only the exam's reader understands. */
  settings: z.unknown(),
  /** By finding, measured through the product on test patients. */
  accuracy: z.record(z.string(), accuracy),
});
export type Manifest = z.infer<typeof manifestSchema>;
