// The React apps of `bench hooks`: a counter with no tool, with one of ours, and with one of the peer's.
import { serveBundle } from '../../hooks/bundle.mjs';

const PEER = "import { useWebMCP } from 'usewebmcp'; start(useWebMCP);";
const STARTS = {
  none: 'start(() => {});',
  'webmcp-wasm': "import { useTool } from 'webmcp-wasm/react'; start(useTool);",
  usewebmcp: PEER,
  'usewebmcp with MCP-B’s polyfill': `import { initializeWebMCPPolyfill } from '@mcp-b/webmcp-polyfill'; initializeWebMCPPolyfill(); ${PEER}`,
};

export const REACT_APPS = Object.entries(STARTS).map(([library, start]) => ({
  framework: 'React',
  library,
  serve: (site) => serveBundle(site, `import { start } from '../bench/hooks/counter.jsx'; ${start}`, { minify: true }),
}));
