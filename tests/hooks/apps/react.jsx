import { StrictMode, useEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { useTool, useTools } from 'webmcp-wasm/react';

function Probe({ id, name, description, schema, asks, on, value }) {
  const tool = { name, description, inputSchema: JSON.parse(schema), confirm: asks, execute: (input) => window.work(value, input) };
  const { registered, running, lastError } = useTool(on ? tool : null);
  useEffect(() => window.effect(value), [value]);
  return <p id={id}>{`${value} ${registered} ${running} ${lastError?.code ?? 'none'}`}</p>;
}

function Root() {
  const [probes, setProbes] = useState([]);
  useEffect(() => void (window.drive = (json) => setProbes(JSON.parse(json))), []);
  return (
    <>
      <p id="tools">{useTools().map((tool) => tool.name).join(' ')}</p>
      {probes.map((probe) => <Probe key={probe.id} {...probe} />)}
    </>
  );
}

createRoot(document.getElementById('root')).render(<StrictMode><Root /></StrictMode>);
