<script lang="ts">
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import X from '@lucide/svelte/icons/x';
  import { t } from '../language/messages';
  import IconButton from './IconButton.svelte';
  import type { Workspace } from './workspace.svelte';

  const { workspace }: { workspace: Workspace } = $props();
</script>

{#if workspace.problems.length > 0}
  <div role="alert">
    <span class="sign"><TriangleAlert /></span>
    <ul>
      {#each workspace.problems as problem, index (index)}<li>{problem}</li>{/each}
    </ul>
    <IconButton icon={X} label={t('app.dismiss')} onclick={() => (workspace.problems = [])} />
  </div>
{/if}

<style>
  div {
    position: fixed;
    bottom: 72px;
    left: 16px;
    display: flex;
    gap: 10px;
    max-width: min(560px, 100vw - 32px);
    padding: 6px 6px 6px 14px;
    border: 1px solid #5b3733;
    border-radius: 12px;
    background: var(--raised);
    box-shadow: 0 12px 40px #000a;
  }

  .sign {
    padding-top: 8px;
    color: var(--danger);
  }

  ul {
    display: grid;
    gap: 4px;
    max-height: 30vh;
    padding: 6px 0;
    overflow-y: auto;
    overflow-wrap: anywhere;
  }
</style>
