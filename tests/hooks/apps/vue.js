import { useTool, useTools } from 'docs:vue-tools.js';
import { createApp, h, shallowRef, watch } from 'vue';

const Probe = {
  props: ['id', 'name', 'description', 'schema', 'asks', 'on', 'value'],
  setup(props) {
    const state = useTool(() => {
      const { name, description, schema, asks, on, value } = props;
      return on ? { name, description, inputSchema: JSON.parse(schema), confirm: asks, execute: (input) => window.work(value, input) } : null;
    });
    watch(() => props.value, (value) => window.effect(value), { immediate: true, flush: 'post' });
    return () => h('p', { id: props.id }, `${props.value} ${state.value.registered} ${state.value.running} ${state.value.lastError?.code ?? 'none'}`);
  },
};

createApp({
  setup() {
    const [probes, tools] = [shallowRef([]), useTools()];
    window.drive = (json) => (probes.value = JSON.parse(json));
    return () => [h('p', { id: 'tools' }, tools.value.map((tool) => tool.name).join(' ')), probes.value.map((probe) => h(Probe, { key: probe.id, ...probe }))];
  },
}).mount('#root');
