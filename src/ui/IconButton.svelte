<script lang="ts">
  import type { Component } from 'svelte';
  import type { HTMLButtonAttributes } from 'svelte/elements';

  const {
    icon: Icon,
    label,
    ...rest
  }: { icon: Component; label: string } & HTMLButtonAttributes = $props();
</script>

<button type="button" class="button quiet icon" title={label} aria-label={label} {...rest}>
  <Icon />
</button>
