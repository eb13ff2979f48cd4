<script lang="ts">
  import { t } from '../language/messages';
  import type { Workspace } from './workspace.svelte';

  const { workspace }: { workspace: Workspace } = $props();

  const draw = (picture: ImageData) => (canvas: HTMLCanvasElement) =>
    canvas.getContext('2d')!.putImageData(picture, 0, 0);
</script>

<nav aria-label={t('series.list')}>
  {#each workspace.cases as each (each)}
    {const { picture, width, height } = $derived(each.thumbnail)}
    {const chosen = $derived(each === workspace.current)}
    <button
      aria-current={chosen}
      title={each.series.source}
      onclick={() => workspace.show(each)}
      {@attach (button) => void (chosen && button.scrollIntoView({ block: 'nearest' }))}
    >
      <canvas width={picture.width} height={picture.height} {@attach draw(picture)}></canvas>
      <span class="clipped">{each.series.tags.description ?? each.name}</span>
      <span class="caption clipped">
        {t('series.size', {
          width: `${width}`,
          height: `${height}`,
          frames: each.series.frameCount,
        })}
      </span>
    </button>
  {/each}
</nav>

<style>
  nav {
    padding: 8px;
    overflow-y: auto;
    border-right: 1px solid var(--line);
    background: var(--panel);
  }

  button {
    display: grid;
    width: 100%;
    margin-bottom: 4px;
    padding: 6px;
    border-radius: var(--radius);
    font-size: var(--small);
  }

  button:hover,
  button[aria-current='true'] {
    background: var(--hover);
  }

  canvas {
    width: 100%;
    margin-bottom: 6px;
    aspect-ratio: 1;
    border-radius: 4px;
    background: #000;
    object-fit: contain;
    opacity: 0.75;
  }
</style>
