<script lang="ts">
  import { sidesFromTags } from '../../imaging/series';
  import { formatDate, t } from '../../language/messages';
  import type { Reading } from '../../reasoning/reading';
  import { directionOnScreen } from '../../viewer/view';
  import type { View } from '../../viewer/view';
  import type { Case } from '../case.svelte';

  const { view, current, reading }: { view: View; current: Case; reading?: Reading } = $props();

  const LONGEST_BAR = 130;
  const BAR_LENGTHS = [1000, 500, 200, 100, 50, 20, 10, 5, 2, 1];

  const { tags, frameCount } = $derived(current.series);
  const sides = $derived(reading?.sides ?? sidesFromTags(tags));

  const letters = $derived.by(() => {
    if (!sides) return [];
    const pairs = [
      [sides.left, t('viewer.left'), t('viewer.right')],
      [sides.feet, t('viewer.feet'), t('viewer.head')],
    ] as const;
    return pairs.flatMap(([direction, towards, away]) => {
      const [x, y] = directionOnScreen(view, direction);
      const edges = Math.abs(x) > Math.abs(y) ? ['east', 'west'] : ['south', 'north'];
      if (x + y < 0) edges.reverse();
      return [towards, away].map((letter, index) => ({ letter, edge: edges[index] }));
    });
  });

  const bar = $derived.by(() => {
    const perUnit = Math.hypot(...view.column) / (tags.spacing?.millimetres[0] ?? 1);
    const length = BAR_LENGTHS.find((units) => units * perUnit <= LONGEST_BAR) ?? 1;
    const unit = tags.spacing ? (tags.spacing.atDetector ? 'detector' : 'mm') : 'px';
    return { width: length * perUnit, text: t('viewer.scale', { length, unit }) };
  });

  const joined = (...parts: (string | undefined)[]): string => parts.filter(Boolean).join(' · ');
  const age = $derived(
    tags.ageInYears === undefined
      ? undefined
      : t('viewer.age', { age: Math.floor(tags.ageInYears) }),
  );
  const projection = $derived(
    reading?.view
      ? t('viewer.view', { view: reading.view.name, from: reading.view.from })
      : tags.viewPosition,
  );
  const [low, high] = $derived(view.window);
</script>

<div class="corners">
  <div class="top start" data-keep-clear>
    <p class="clipped">{tags.patientName ?? current.name}</p>
    <p>{current.note ?? joined(age, tags.sex)}</p>
  </div>
  <div class="top end" data-keep-clear>
    <p>{joined(tags.modality, projection)}</p>
    <p>{formatDate(tags.studyDate) ?? ''}</p>
  </div>
  <div class="bottom start" data-keep-clear>
    {#if frameCount > 1}<p>
        {t('viewer.frame', { index: view.frame + 1, count: frameCount })}
      </p>{/if}
    {#if sides}<p>{t('viewer.sides', { from: sides.from })}</p>{/if}
    <p data-testid="window">
      {joined(
        t('viewer.window', { width: high - low, level: (high + low) / 2 }),
        t('viewer.zoom', { zoom: view.zoom }),
      )}
    </p>
  </div>
  <div class="bottom end" data-keep-clear>
    <p>{bar.text}</p>
    <div class="bar" style:width="{bar.width}px"></div>
  </div>
  {#each letters as { letter, edge } (edge)}
    <span class={edge} data-edge={edge} data-keep-clear>{letter}</span>
  {/each}
</div>

<style>
  .corners {
    position: absolute;
    inset: 8px 10px;
    color: #c3cad4;
    font-size: var(--small);
    font-variant-numeric: tabular-nums;
    pointer-events: none;
  }

  .corners > * {
    position: absolute;
    max-width: 44%;
    padding: 1px 6px;
    border-radius: 4px;
    background: #000a;
  }

  .top,
  .north {
    top: 0;
  }

  .bottom,
  .south {
    bottom: 0;
  }

  .start,
  .west {
    left: 0;
  }

  .end,
  .east {
    right: 0;
    text-align: right;
  }

  .north,
  .south {
    left: 50%;
    translate: -50% 0;
  }

  .east,
  .west {
    top: 50%;
    translate: 0 -50%;
  }

  span {
    font-size: var(--body);
    font-weight: 600;
  }

  .bar {
    height: 6px;
    margin: 0 0 4px auto;
    border: solid currentColor;
    border-width: 0 1px 1px;
  }
</style>
