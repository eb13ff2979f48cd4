import type { ImageViewport } from '../viewer/imageViewport';
import type { Tool } from '../viewer/view';
import type { Workspace } from './workspace.svelte';

/** What commands act on. */
export interface Controls {
  readonly workspace: Workspace;
  viewport?: ImageViewport;
  tool: Tool;
  boxes: boolean;
  openFiles(): void;
  focusQuestion(): void;
}

interface Command {
  /** As `KeyboardEvent.key` gives them; the first is the one shown. They follow OHIF's. */
  readonly keys: readonly string[];
  run(controls: Controls): unknown;
}

const ZOOM_STEP = 1.25;
const PAN_STEP = 40;
const WINDOW_STEP = 0.05;

export const COMMANDS = {
  window: { keys: ['w'], run: (controls) => (controls.tool = 'window') },
  pan: { keys: ['m'], run: (controls) => (controls.tool = 'pan') },
  zoom: { keys: ['z'], run: (controls) => (controls.tool = 'zoom') },
  zoomIn: { keys: ['+', '='], run: ({ viewport }) => viewport?.zoomBy(ZOOM_STEP) },
  zoomOut: { keys: ['-'], run: ({ viewport }) => viewport?.zoomBy(1 / ZOOM_STEP) },
  rotateRight: { keys: ['r'], run: ({ viewport }) => viewport?.rotateBy(90) },
  rotateLeft: { keys: ['l'], run: ({ viewport }) => viewport?.rotateBy(-90) },
  flipHorizontal: { keys: ['h'], run: ({ viewport }) => viewport?.flip('flipHorizontal') },
  flipVertical: { keys: ['v'], run: ({ viewport }) => viewport?.flip('flipVertical') },
  invert: { keys: ['i'], run: ({ viewport }) => viewport?.invert() },
  reset: { keys: [' '], run: ({ viewport }) => viewport?.reset() },
  boxes: { keys: ['b'], run: (controls) => (controls.boxes = !controls.boxes) },
  play: { keys: ['p'], run: ({ workspace }) => workspace.current?.tour?.togglePlay() },
  nextStep: { keys: ['ArrowRight'], run: ({ workspace }) => workspace.current?.tour?.move(1) },
  previousStep: { keys: ['ArrowLeft'], run: ({ workspace }) => workspace.current?.tour?.move(-1) },
  nextFrame: { keys: ['ArrowDown'], run: ({ viewport }) => viewport?.scrollBy(1) },
  previousFrame: { keys: ['ArrowUp'], run: ({ viewport }) => viewport?.scrollBy(-1) },
  nextSeries: { keys: ['PageDown'], run: ({ workspace }) => workspace.showNeighbour(1) },
  previousSeries: { keys: ['PageUp'], run: ({ workspace }) => workspace.showNeighbour(-1) },
  ask: { keys: ['/'], run: (controls) => controls.focusQuestion() },
  open: { keys: ['o'], run: (controls) => controls.openFiles() },
} satisfies Record<string, Command>;

export type CommandName = keyof typeof COMMANDS;

const ARROWS: Record<string, { glyph: string; direction: number[] } | undefined> = {
  ArrowLeft: { glyph: '←', direction: [-1, 0] },
  ArrowRight: { glyph: '→', direction: [1, 0] },
  ArrowUp: { glyph: '↑', direction: [0, -1] },
  ArrowDown: { glyph: '↓', direction: [0, 1] },
};

export function keyOf(name: CommandName): string {
  const [key] = COMMANDS[name].keys;
  if (key === ' ') return 'Space';
  return ARROWS[key]?.glyph ?? (key.length === 1 ? key.toUpperCase() : key);
}

/** Shift and an arrow do what a drag would. */
function nudge({ viewport, tool }: Controls, direction: number[]): void {
  if (tool === 'window') viewport?.windowBy(direction.map((unit) => unit * WINDOW_STEP));
  else viewport?.panBy(direction.map((unit) => unit * PAN_STEP));
}

export function handleKey(event: KeyboardEvent, controls: Controls): void {
  const { key, target } = event;
  const typing = target instanceof HTMLInputElement;
  const pressing = key === ' ' && target instanceof Element && target.matches('button, summary');
  if (typing || pressing || event.ctrlKey || event.metaKey || event.altKey) return;
  const arrow = event.shiftKey ? ARROWS[key] : undefined;
  const pressed = key.length === 1 ? key.toLowerCase() : key;
  const command = Object.values<Command>(COMMANDS).find(({ keys }) => keys.includes(pressed));
  if (!command) return;
  event.preventDefault();
  if (arrow) nudge(controls, arrow.direction);
  else command.run(controls);
}
