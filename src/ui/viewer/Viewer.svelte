<script lang="ts">
  import { onMount } from 'svelte';
  import type { Series } from '../../imaging/series';
  import { t } from '../../language/messages';
  import { union } from '../../reasoning/box';
  import type { View } from '../../viewer/view';
  import type { Case } from '../case.svelte';
  import type { Controls } from '../commands';
  import { marksFor } from '../marks';
  import Corners from './Corners.svelte';
  import Overlay from './Overlay.svelte';
  import Toolbar from './Toolbar.svelte';

  const { current, controls }: { current: Case; controls: Controls } = $props();

  let element: HTMLDivElement;
  let rendered = $state.raw<{ view: View; series: Series }>();
  let failure = $state<string>();

  // Until its own first render, a series must not get boxes over another's pixels.
  const view = $derived(rendered?.series === current.series ? rendered.view : undefined);
  const read = $derived(current.outcome?.kind === 'read' ? current.outcome : undefined);
  const marks = $derived(
    read && current.tour ? marksFor(current.tour.shown, read.reading, read.exam) : [],
  );

  function fail(error: unknown): void {
    failure = t('viewer.failed', { detail: String(error) });
  }

  onMount(() => {
    let mounted = true;
    import('../../viewer/imageViewport')
      .then(({ ImageViewport }) => {
        if (!mounted) return;
        controls.viewport = new ImageViewport(element, (view, series) => {
          rendered = { view, series };
        });
      })
      .catch(fail);
    return () => {
      mounted = false;
      controls.viewport?.destroy();
      controls.viewport = undefined;
    };
  });

  $effect(() => {
    failure = undefined;
    controls.viewport?.show(current.series).catch(fail);
  });
  $effect(() => controls.viewport?.useTool(controls.tool));
  $effect(() => {
    if (current.tour?.step && marks.length > 0) {
      controls.viewport?.reveal(union(marks.map(({ box }) => box)));
    }
  });
</script>

<section aria-label={t('viewer.label')}>
  <Toolbar {controls} inverted={view?.inverted ?? false} />
  <div class="stage" data-testid="viewport">
    <div class={['canvas', { waiting: !view }]} bind:this={element}></div>
    {#if view}
      <Corners {view} {current} reading={read?.reading} />
      {#if current.tour && controls.boxes}
        <Overlay
          {view}
          {marks}
          tour={current.tour}
          outlines={controls.workspace.settings.outlines}
        />
      {/if}
    {/if}
    {#if failure}<p role="alert">{failure}</p>{/if}
  </div>
</section>

<svelte:document
  oncontextmenu={(event) => element.contains(event.target as Node) && event.preventDefault()}
/>

<style>
  section {
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
    background: #000;
  }

  .stage {
    position: relative;
    overflow: hidden;
    user-select: none;
  }

  .canvas {
    position: absolute;
    inset: 0;
    touch-action: none;
  }

  .waiting {
    opacity: 0;
  }

  p {
    position: absolute;
    inset: 45% 24px auto;
    color: var(--danger);
    text-align: center;
  }
</style>
