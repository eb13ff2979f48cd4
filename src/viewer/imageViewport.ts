import * as core from '@cornerstonejs/core';
import * as tools from '@cornerstonejs/tools';
import type { Series } from '../imaging/series';
import { boxAround, centre, contains } from '../reasoning/box';
import type { Box, Point } from '../reasoning/box';
import { imageIdsFor, registerFrameSource, releaseImageIds, worldSteps } from './frameSource';
import { toScreen } from './view';
import type { Tool, View } from './view';

const { MouseBindings } = tools.Enums;
const TOOLS = { window: tools.WindowLevelTool, pan: tools.PanTool, zoom: tools.ZoomTool };
const ZOOM_RANGE = [0.25, 32] as const;
const VIEWPORT_ID = 'image';

core.init({ ...core.getConfiguration(), rendering: { webGlContextCount: 1 } });
tools.init();
[...Object.values(TOOLS), tools.StackScrollTool].forEach(tools.addTool);
registerFrameSource();

let nextId = 0;

/** One Cornerstone stack viewport with its mouse and touch tools. */
export class ImageViewport {
  private readonly engine = new core.RenderingEngine(`engine-${nextId++}`);
  private readonly tools = tools.ToolGroupManager.createToolGroup(this.engine.id)!;
  private readonly viewport: core.StackViewport;
  private readonly resizing = new ResizeObserver(() => this.engine.resize(true, true));
  private series?: Series;
  private imageIds: string[] = [];
  private tool: Tool = 'window';

  constructor(
    private readonly element: HTMLDivElement,
    onRender: (view: View, series: Series) => void,
  ) {
    const type = core.Enums.ViewportType.STACK;
    this.engine.enableElement({ viewportId: VIEWPORT_ID, type, element });
    this.viewport = this.engine.getViewport<core.StackViewport>(VIEWPORT_ID);
    for (const { toolName } of [...Object.values(TOOLS), tools.StackScrollTool]) {
      this.tools.addTool(toolName);
    }
    this.tools.addViewport(VIEWPORT_ID, this.engine.id);
    this.resizing.observe(element);
    element.addEventListener(core.Enums.Events.IMAGE_RENDERED, () => {
      if (this.series) onRender(this.view(), this.series);
    });
  }

  async show(series: Series): Promise<void> {
    const [previous, imageIds] = [this.imageIds, imageIdsFor(series)];
    [this.series, this.imageIds] = [undefined, imageIds];
    await this.viewport.setStack(imageIds, Math.floor(series.frameCount / 2));
    releaseImageIds(previous);
    if (this.imageIds !== imageIds) return;
    this.series = series;
    this.useTool(this.tool);
    await this.reset();
  }

  /** The left button or one finger takes the tool; the middle button pans and the right zooms. */
  useTool(chosen: Tool): void {
    this.tool = chosen;
    const wheel = { mouseButton: MouseBindings.Wheel };
    const scrolls = (this.series?.frameCount ?? 1) > 1;
    const primary = (tool: Tool): tools.Types.IToolBinding[] =>
      tool === chosen ? [{ mouseButton: MouseBindings.Primary }] : [];
    const bind = (toolName: string, bindings: tools.Types.IToolBinding[]): void => {
      this.tools.setToolPassive(toolName, { removeAllBindings: true });
      if (bindings.length > 0) this.tools.setToolActive(toolName, { bindings });
    };
    bind(TOOLS.window.toolName, primary('window'));
    bind(TOOLS.pan.toolName, [...primary('pan'), { mouseButton: MouseBindings.Auxiliary }]);
    bind(TOOLS.zoom.toolName, [
      ...primary('zoom'),
      ...(scrolls ? [] : [wheel]),
      { mouseButton: MouseBindings.Secondary },
      { numTouchPoints: 2 },
    ]);
    bind(tools.StackScrollTool.toolName, scrolls ? [wheel] : []);
  }

  zoomBy(factor: number): void {
    const [least, most] = ZOOM_RANGE;
    this.viewport.setZoom(Math.min(most, Math.max(least, this.viewport.getZoom() * factor)));
    this.viewport.render();
  }

  panBy([x, y]: Point): void {
    const [panX, panY] = this.viewport.getPan();
    this.viewport.setPan([panX + x, panY + y]);
    this.viewport.render();
  }

  /** Widens and raises the window by shares of its width. */
  windowBy([widen, raise]: Point): void {
    const [low, high] = this.view().window;
    const [growth, shift] = [widen / 2, raise].map((share) => share * (high - low));
    const voiRange = { lower: low - growth + shift, upper: high + growth + shift };
    this.viewport.setProperties({ voiRange });
    this.viewport.render();
  }

  rotateBy(degrees: number): void {
    const presentation = this.viewport.getViewPresentation();
    const rotation = ((presentation.rotation ?? 0) + degrees + 360) % 360;
    this.viewport.setViewPresentation({ ...presentation, rotation });
    this.viewport.render();
  }

  flip(axis: 'flipHorizontal' | 'flipVertical'): void {
    this.viewport.setCamera({ [axis]: !this.viewport.getCamera()[axis] });
    this.viewport.render();
  }

  invert(): void {
    this.viewport.setProperties({ invert: !this.viewport.getProperties().invert });
    this.viewport.render();
  }

  scrollBy(frames: number): void {
    this.viewport.scroll(frames);
  }

  /** Pans to a box if zooming or panning has taken it off the screen. */
  reveal(box: Box): void {
    if (!this.series) return;
    const view = this.view();
    const [screen, middle] = [boxAround([[0, 0], view.size]), toScreen(view, centre(box))];
    if (!contains(screen, middle)) this.panBy(centre(screen).map((at, axis) => at - middle[axis]));
  }

  async reset(): Promise<void> {
    const frame = await this.series?.frame(this.viewport.getCurrentImageIdIndex());
    if (!frame) return;
    const [lower, upper] = frame.window;
    this.viewport.setProperties({ invert: false, voiRange: { lower, upper } });
    this.viewport.resetCamera();
    this.viewport.render();
  }

  destroy(): void {
    this.resizing.disconnect();
    tools.ToolGroupManager.destroyToolGroup(this.engine.id);
    this.engine.destroy();
    releaseImageIds(this.imageIds);
    [this.series, this.imageIds] = [undefined, []];
  }

  private view(): View {
    const [columnStep, rowStep] = worldSteps(this.series!);
    const frame = this.viewport.getCurrentImageIdIndex();
    // Cornerstone's world has the first pixel's centre at zero, and boxes count from its corner.
    const project = (x: number, y: number): Point =>
      this.viewport.worldToCanvas([(x - 0.5) * columnStep, (y - 0.5) * rowStep, frame]);
    const origin = project(0, 0);
    // A long baseline keeps single-precision error out of the steps.
    const stepTo = (far: Point): Point => far.map((at, axis) => (at - origin[axis]) / 1000);
    const { voiRange, invert = false } = this.viewport.getProperties();
    return {
      size: [this.element.clientWidth, this.element.clientHeight],
      origin,
      column: stepTo(project(1000, 0)),
      row: stepTo(project(0, 1000)),
      zoom: this.viewport.getZoom(),
      window: [voiRange?.lower ?? 0, voiRange?.upper ?? 0],
      inverted: invert,
      frame,
    };
  }
}
