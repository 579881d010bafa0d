// `import 'webmcp-wasm/auto'`
import { install } from './install.js';

export type * from './additions.js';

install();
