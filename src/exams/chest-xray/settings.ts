import * as z from 'zod/mini';

const detector = z.object({
  name: z.string(),
  /** False when it did too poorly on validation patients to be given a status. */
  assessed: z.boolean(),
  absentBelow: z.number(),
  presentFrom: z.number(),
  /** A box holds the heat map from this share of its peak upwards. */
  boxLevel: z.number(),
});
export type Detector = z.infer<typeof detector>;

/** The part of the model's manifest that this reader owns. `training/` writes it. */
export const settingsSchema = z.object({
  /** The scout's second look, in thoraxes. */
  secondLook: z.number(),
  /** The side of the reader's view over the longer side of the thorax. */
  margin: z.number(),
  gate: z.object({ kinds: z.array(z.string()), leastChest: z.number(), mostNovelty: z.number() }),
  /** In the order of the graph's outputs. */
  findings: z.array(detector),
});
export type Settings = z.infer<typeof settingsSchema>;
