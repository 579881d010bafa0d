// `import { … } from 'webmcp-wasm'`: nothing happens until one of these is called.
export type * from './additions.js';
export { install } from './install.js';
export { jsonLd } from './json-ld.js';
export * from './sdk.js';
export * from './sdk-offer.js';
export type * from './storefront.js';
export { storefront } from './storefront.js';
