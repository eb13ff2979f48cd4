<script lang="ts">
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import { t } from '../../language/messages';
  import IconButton from '../IconButton.svelte';

  const { examples, ask }: { examples: readonly string[]; ask: (question: string) => void } =
    $props();
  let question = $state('');

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    if (question.trim()) ask(question.trim());
    question = '';
  }
</script>

<footer>
  <ul>
    {#each examples as example (example)}
      <li><button class="caption" onclick={() => ask(example)}>{example}</button></li>
    {/each}
  </ul>
  <form onsubmit={submit}>
    <input
      id="question"
      bind:value={question}
      aria-label={t('command.ask')}
      placeholder={t('assistant.placeholder')}
      autocomplete="off"
      spellcheck="false"
      maxlength="500"
      onkeydown={({ key, currentTarget }) => key === 'Escape' && currentTarget.blur()}
    />
    <IconButton icon={ArrowUp} label={t('assistant.ask')} type="submit" />
  </form>
</footer>

<style>
  footer {
    padding: 10px 16px 12px;
    border-top: 1px solid var(--line);
  }

  /* As many as fit on one line. */
  ul {
    display: flex;
    flex-wrap: wrap;
    gap: 6px;
    height: 26px;
    margin-bottom: 8px;
    overflow: hidden;
  }

  li button {
    height: 26px;
    padding: 0 10px;
    border: 1px solid var(--line);
    border-radius: 13px;
  }

  li button:hover {
    background: var(--hover);
    color: var(--text);
  }

  form {
    display: flex;
    padding: 3px 3px 3px 12px;
    border: 1px solid var(--line);
    border-radius: 11px;
    background: var(--room);
  }

  form:focus-within {
    border-color: #82b4ff;
  }

  input {
    flex: 1;
    min-width: 0;
    outline: none;
  }

  input::placeholder {
    color: #737e8d;
  }
</style>
