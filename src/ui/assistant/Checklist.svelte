<script lang="ts">
  import { capitalized, t } from '../../language/messages';
  import { labelOf, labelsOf } from '../../language/wording';
  import type { Subject } from '../../language/wording';
  import { ofKind, strongest } from '../../reasoning/evidence';
  import type { Reading } from '../../reasoning/reading';
  import { byName } from '../../reasoning/steps';

  interface Props {
    reading: Reading;
    subject: Subject;
    ask: (question: string) => void;
  }
  const { reading, subject, ask }: Props = $props();

  const rows = $derived(
    byName(ofKind(reading.evidence, 'finding')).map((items) => ({
      name: items[0].name,
      accuracy: items[0].accuracy,
      status: strongest(items.map(({ status }) => status)),
      probability: Math.max(...items.map(({ probability = 0 }) => probability)),
    })),
  );
  const unassessed = $derived(rows.filter(({ status }) => status === 'not assessed'));
</script>

<ul>
  {#each ['present', 'uncertain', 'absent'] as const as status (status)}
    {#each rows.filter((row) => row.status === status) as { name, accuracy, probability } (name)}
      {const label = $derived(capitalized(labelOf(subject, name)))}
      <li>
        <button onclick={() => ask(t('assistant.askAbout', { finding: label }))}>
          <span>{label}</span>
          <span class={status}>{t(`status.${status}`)}</span>
          <span class="caption">
            {accuracy ? t('accuracy.row', { ...accuracy }) : t('accuracy.unmeasured')}
          </span>
          <span class="caption">{t('accuracy.probability', { probability })}</span>
        </button>
      </li>
    {/each}
  {/each}
</ul>
<p class="caption">{t('accuracy.about')}</p>
<h3 class="heading">{t('accuracy.notAssessed', { count: unassessed.length })}</h3>
<p class="caption">{capitalized(labelsOf(subject, unassessed))}</p>

<style>
  ul {
    margin: 0 -8px;
  }

  button {
    display: grid;
    grid-template-columns: 1fr auto;
    column-gap: 8px;
    width: 100%;
    padding: 6px 8px;
    border-radius: var(--radius);
    font-variant-numeric: tabular-nums;
  }

  button:hover {
    background: var(--raised);
  }

  span:nth-child(even) {
    text-align: end;
  }

  .present {
    color: var(--accent);
    font-weight: 600;
  }

  .absent {
    color: var(--muted);
  }

  p {
    margin-top: 8px;
  }

  h3 {
    margin-top: 16px;
  }
</style>
