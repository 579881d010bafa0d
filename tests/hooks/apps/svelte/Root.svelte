<script>
  import { useTools } from 'docs:tools.svelte.js';
  import Probe from './Probe.svelte';

  let probes = $state.raw([]);
  const tools = useTools();
  window.drive = (json) => (probes = JSON.parse(json));
</script>

<p id="tools">{tools.current.map((tool) => tool.name).join(' ')}</p>
{#each probes as probe (probe.id)}<Probe {...probe} />{/each}
