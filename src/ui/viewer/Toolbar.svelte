<script lang="ts">
  import Contrast from '@lucide/svelte/icons/contrast';
  import FlipHorizontal from '@lucide/svelte/icons/carets-to-axis-dashed-vertical';
  import FlipVertical from '@lucide/svelte/icons/carets-to-axis-dashed-horizontal';
  import Move from '@lucide/svelte/icons/move';
  import RotateRight from '@lucide/svelte/icons/rotate-cw-square';
  import Boxes from '@lucide/svelte/icons/square-dashed';
  import Sun from '@lucide/svelte/icons/sun-medium';
  import Undo from '@lucide/svelte/icons/undo-2';
  import ZoomIn from '@lucide/svelte/icons/zoom-in';
  import type { Component } from 'svelte';
  import { t } from '../../language/messages';
  import { COMMANDS, keyOf } from '../commands';
  import type { CommandName, Controls } from '../commands';
  import IconButton from '../IconButton.svelte';

  const { controls, inverted }: { controls: Controls; inverted: boolean } = $props();

  const groups: [CommandName, Component, boolean?][][] = $derived([
    [
      ['window', Sun, controls.tool === 'window'],
      ['pan', Move, controls.tool === 'pan'],
      ['zoom', ZoomIn, controls.tool === 'zoom'],
    ],
    [
      ['rotateRight', RotateRight],
      ['flipHorizontal', FlipHorizontal],
      ['flipVertical', FlipVertical],
      ['invert', Contrast, inverted],
      ['reset', Undo],
    ],
    [['boxes', Boxes, controls.boxes]],
  ]);
</script>

<div class="bar" role="group" aria-label={t('viewer.tools')}>
  {#each groups as group, index (index)}
    <div class="group">
      {#each group as [name, icon, pressed] (name)}
        <IconButton
          {icon}
          label={t('command.withKey', { name: t(`command.${name}`), key: keyOf(name) })}
          aria-pressed={pressed}
          onclick={() => COMMANDS[name].run(controls)}
        />
      {/each}
    </div>
  {/each}
</div>

<style>
  .bar {
    display: flex;
    justify-content: center;
    padding: 6px 0;
    border-bottom: 1px solid var(--line);
    background: var(--room);
  }

  .group {
    display: flex;
    gap: 2px;
    padding: 0 8px;
  }

  .group + .group {
    border-left: 1px solid var(--line);
  }
</style>
