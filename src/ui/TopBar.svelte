<script lang="ts">
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import ImageUp from '@lucide/svelte/icons/image-up';
  import Settings from '@lucide/svelte/icons/settings-2';
  import X from '@lucide/svelte/icons/x';
  import { t } from '../language/messages';
  import type { Controls } from './commands';
  import IconButton from './IconButton.svelte';
  import SettingsSheet from './SettingsSheet.svelte';

  const { controls, openFolder }: { controls: Controls; openFolder: () => void } = $props();
  const { workspace } = $derived(controls);
</script>

<header>
  <img src="./icon.svg" alt="" width="22" height="22" />
  <span class="name">{t('app.name')}</span>
  <span class="caption clipped">{t('app.disclaimer')}</span>
  <span class="caption opening" role="status">{workspace.opening ? t('app.opening') : ''}</span>
  {#if workspace.current}
    <button class="button quiet" onclick={controls.openFiles}>
      <ImageUp />{t('start.openFiles')}
    </button>
    <button class="button quiet" onclick={openFolder}><FolderOpen />{t('start.openFolder')}</button>
    <IconButton icon={X} label={t('app.close')} onclick={() => workspace.closeAll()} />
  {/if}
  <IconButton icon={Settings} label={t('settings.title')} popovertarget="settings" />
  <SettingsSheet {workspace} />
</header>

<style>
  header {
    display: flex;
    gap: 4px;
    align-items: center;
    padding: 0 10px 0 16px;
    border-bottom: 1px solid var(--line);
    background: var(--panel);
  }

  .name {
    margin: 0 12px 0 6px;
    font-size: var(--lead);
    font-weight: 600;
    letter-spacing: -0.01em;
  }

  .opening {
    margin: 0 8px 0 auto;
  }
</style>
