<script>
  import { useTool } from 'docs:tools.svelte.js';

  const { id, name, description, schema, asks, on, value } = $props();
  const status = useTool(() => {
    const captured = value;
    return on ? { name, description, inputSchema: JSON.parse(schema), confirm: asks, execute: (input) => window.work(captured, input) } : null;
  });
  const distinct = $derived(value);
  $effect(() => window.effect(distinct));
</script>

<p {id}>{value} {status.registered} {status.running} {status.lastError?.code ?? 'none'}</p>
