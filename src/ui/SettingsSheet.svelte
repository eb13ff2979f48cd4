<script lang="ts">
  import { t } from '../language/messages';
  import { COMMANDS, keyOf } from './commands';
  import type { CommandName } from './commands';
  import type { Workspace } from './workspace.svelte';

  const { workspace }: { workspace: Workspace } = $props();

  const SWITCHES = [
    { setting: 'useGpu', label: t('settings.gpu') },
    { setting: 'outlines', label: t('settings.outlines') },
  ] as const;
</script>

<div id="settings" popover>
  <h2 class="heading">{t('settings.title')}</h2>
  {#each SWITCHES as { setting, label } (setting)}
    {const on = $derived(workspace.settings[setting])}
    <button role="switch" aria-checked={on} onclick={() => workspace.change({ [setting]: !on })}>
      {label}<span class="track"></span>
    </button>
  {/each}
  <h2 class="heading">{t('settings.keys')}</h2>
  <ul>
    {#each Object.keys(COMMANDS) as CommandName[] as name (name)}
      <li>{t(`command.${name}`)}<kbd>{keyOf(name)}</kbd></li>
    {/each}
    <li class="wide">{t('keys.arrows')}<kbd>{t('keys.shiftArrows')}</kbd></li>
  </ul>
</div>

<style>
  [popover] {
    inset: 52px 8px auto auto;
    width: min(440px, 100vw - 16px);
    max-height: calc(100dvh - 60px);
    padding: 16px;
    border: 1px solid var(--line);
    border-radius: 12px;
    background: var(--raised);
    box-shadow: 0 12px 40px #000a;
    color: inherit;
  }

  h2:not(:first-child) {
    margin: 14px 0 4px;
  }

  button,
  li {
    display: flex;
    align-items: center;
    justify-content: space-between;
    width: 100%;
    min-height: 28px;
  }

  button {
    min-height: 36px;
  }

  .track {
    width: 32px;
    height: 18px;
    border-radius: 9px;
    background: radial-gradient(circle at 9px, var(--muted) 6px, #0000 7px) var(--room);
  }

  [aria-checked='true'] .track {
    background: radial-gradient(circle at 23px, var(--room) 6px, #0000 7px) var(--accent);
  }

  ul {
    display: grid;
    grid-template-columns: 1fr 1fr;
    column-gap: 24px;
  }

  .wide {
    grid-column: 1 / -1;
  }

  kbd {
    min-width: 22px;
    padding: 0 6px;
    border-radius: 4px;
    background: var(--hover);
    color: var(--muted);
    font: inherit;
    font-size: var(--small);
    text-align: center;
  }
</style>
