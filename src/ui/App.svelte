<script lang="ts">
  import { fromEvent } from 'file-selector';
  import type { FileWithPath } from 'file-selector';
  import { t } from '../language/messages';
  import Assistant from './assistant/Assistant.svelte';
  import { handleKey } from './commands';
  import type { Controls } from './commands';
  import Problems from './Problems.svelte';
  import SeriesList from './SeriesList.svelte';
  import StartPage from './StartPage.svelte';
  import TopBar from './TopBar.svelte';
  import Viewer from './viewer/Viewer.svelte';
  import type { Workspace } from './workspace.svelte';

  const { workspace }: { workspace: Workspace } = $props();

  let filePicker: HTMLInputElement;
  let folderPicker: HTMLInputElement;
  let dragging = $state(false);

  const controls: Controls = $state({
    get workspace() {
      return workspace;
    },
    tool: 'window',
    boxes: true,
    openFiles: () => filePicker.click(),
    focusQuestion: () => document.getElementById('question')?.focus(),
  });

  async function open(event: Event): Promise<void> {
    event.preventDefault();
    dragging = false;
    const files = (await fromEvent(event)) as FileWithPath[];
    // Cleared so that the same file can be chosen again.
    filePicker.value = folderPicker.value = '';
    const inputs = files.map((file) => ({ file, path: file.path.replace(/^\.?\//, '') }));
    await workspace.open(
      inputs.sort((a, b) => a.path.localeCompare(b.path, 'en', { numeric: true })),
    );
  }

  function holdsFiles({ dataTransfer }: DragEvent): boolean {
    return dataTransfer?.types.includes('Files') ?? false;
  }

  function dragOver(event: DragEvent): void {
    dragging = holdsFiles(event);
    if (dragging) event.preventDefault();
  }
</script>

<svelte:window
  onkeydown={(event) => handleKey(event, controls)}
  ondragover={dragOver}
  ondragleave={({ relatedTarget }) => (dragging &&= relatedTarget !== null)}
  ondrop={(event) => holdsFiles(event) && open(event)}
/>

<input bind:this={filePicker} type="file" multiple hidden onchange={open} />
<input bind:this={folderPicker} type="file" webkitdirectory hidden onchange={open} />

<div class="app">
  <TopBar {controls} openFolder={() => folderPicker.click()} />
  {#if workspace.current}
    <main>
      <SeriesList {workspace} />
      <Viewer current={workspace.current} {controls} />
      {#key workspace.current}
        <Assistant current={workspace.current} retry={() => workspace.read()} />
      {/key}
    </main>
  {:else}
    <StartPage {workspace} openFiles={controls.openFiles} openFolder={() => folderPicker.click()} />
  {/if}
  <Problems {workspace} />
  {#if dragging}<div class="drop">{t('app.dropNow')}</div>{/if}
</div>

<style>
  .app {
    display: grid;
    grid-template: 48px minmax(0, 1fr) / minmax(0, 1fr);
    height: 100dvh;
    background: var(--room);
  }

  main {
    display: grid;
    /* Whole pixels, or the image would be resampled once more. */
    grid-template: minmax(0, 1fr) / 128px minmax(0, 1fr) clamp(340px, round(31vw, 1px), 460px);
  }

  .drop {
    position: fixed;
    inset: 8px;
    display: grid;
    place-items: center;
    border: 2px dashed var(--accent);
    border-radius: 16px;
    background: #0a0c0fd9;
    font-size: var(--title);
    pointer-events: none;
  }

  @media (max-width: 900px) {
    main {
      grid-template: minmax(0, 11fr) minmax(0, 10fr) / 104px minmax(0, 1fr);
    }

    main > :global(aside) {
      grid-column: 1 / -1;
      border-top: 1px solid var(--line);
    }
  }
</style>
