import { chestXray } from '../../src/exams/chest-xray';
import { toEvidence } from '../../src/exams/chest-xray/evidence';
import { locate } from '../../src/exams/chest-xray/locate';
import { measure } from '../../src/exams/chest-xray/measurements';
import type { View } from '../../src/exams/chest-xray/measurements';
import { placeRegions } from '../../src/exams/chest-xray/regions';
import { findThorax, rect } from '../../src/exams/chest-xray/thorax';
import { UPRIGHT } from '../../src/imaging/pose';
import type { Manifest } from '../../src/inference/manifest';
import type { Point } from '../../src/reasoning/box';
import type { Reading } from '../../src/reasoning/reading';
import { reconcile } from '../../src/reasoning/reconcile';
import { draw } from './files';

export const SCORED = [
  ...['enlarged cardiac silhouette', 'pleural effusion', 'pneumothorax', 'consolidation'],
  ...['atelectasis', 'mass/nodule (not otherwise specified)', 'lung opacity'],
];
export const PRESENT = 0.8;
export const UNCERTAIN = 0.25;
export const RIGHT_BASE = [0.24, 0.72];
export const LEFT_APEX = [0.7, 0.2];

export interface Chest {
  readonly ratio?: number;
  readonly view?: View;
  /** A finding's probability and the places where its heat peaks. Others score 1 %. */
  readonly findings?: Readonly<Record<string, readonly [number, ...Point[]]>>;
  readonly leftLungWidth?: number;
  readonly lean?: number;
}

function field(side: number, at: (x: number, y: number) => number): Float32Array {
  return Float32Array.from(
    draw(side, side, (x, y) => at((x + 0.5) / side, (y + 0.5) / side)).values,
  );
}

/** Masks of a chest made of ellipses, 0.8 wide. */
export function masks({ ratio = 0.42, leftLungWidth = 0.32, lean = 0 }: Chest): Float32Array {
  const ellipse = (cx: number, cy: number, width: number, height: number): Float32Array =>
    field(64, (x, y) => {
      const across = (x - cx - lean * (y - 0.5)) / (width / 2);
      return 1 - Math.hypot(across, (y - cy) / (height / 2));
    });
  return Float32Array.of(
    ...ellipse(0.26, 0.5, 0.32, 0.76),
    ...ellipse(0.9 - leftLungWidth / 2, 0.5, leftLungWidth, 0.76),
    ...ellipse(0.55, 0.68, ratio * 0.8, 0.32),
  );
}

/** What the reader makes of given model outputs, on an image 1000 pixels square. */
export function readingOf(chest: Chest = {}): Reading {
  const thorax = findThorax(masks(chest))!;
  const regions = placeRegions(thorax);
  const { ratios, remarks } = measure(thorax, chest.view ?? 'PA', rect(0, 0, 1, 1));
  const located = SCORED.map((name) => {
    const [probability, ...peaks] = chest.findings?.[name] ?? [0.01, RIGHT_BASE];
    const values = field(32, (x, y) =>
      Math.max(
        1e-4,
        ...peaks.map(([px, py]) => Math.exp(-((x - px) ** 2 + (y - py) ** 2) / 0.006)),
      ),
    );
    const detector = { name, assessed: true, absentBelow: 0.1, presentFrom: 0.5, boxLevel: 0.5 };
    const logit = Math.log(probability / (1 - probability));
    const heat = { width: 32, height: 32, values };
    return [name, locate({ detector, logit, heat }, thorax, regions)] as const;
  });
  const counts = { auroc: 0.8, positives: 40, missed: 4, presentCalls: 20, presentRight: 10 };
  const accuracy = Object.fromEntries(SCORED.map((name) => [name, counts]));
  const content = rect(0, 0, 1000, 1000);
  const evidence = toEvidence(
    { regions, ratios, findings: Object.fromEntries(located) },
    {
      content,
      framing: { window: content, pose: UPRIGHT, inverted: false },
      manifest: { name: 'test', accuracy } as Manifest,
    },
  );
  return { evidence: reconcile(evidence, chestXray.ontology), remarks };
}
