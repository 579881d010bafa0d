// The rows of the table. Each builds its fixture app, serves it, and gives the markup that starts it.
import { buildExample, serveApp } from '../support/apps.mjs';
import { serveBundle } from './bundle.mjs';

const javascript = (entry) => (site) => serveBundle(site, `import './apps/${entry}'`);

export const rust = (crate, example) => (site) => {
  serveApp(site, buildExample(crate, example, '--quick'));
  return `<div id="main"></div><script type="module">import init from '/app/app.js'; init();</script>`;
};

export const FRAMEWORKS = {
  React: javascript('react.jsx'),
  Vue: javascript('vue.js'),
  Svelte: javascript('svelte/main.js'),
  Yew: rust('webmcp-yew', 'yew_hooks'),
  'Yew struct components': rust('webmcp-yew', 'yew_struct_hooks'),
  Leptos: rust('webmcp-leptos', 'leptos_hooks'),
  Dioxus: rust('webmcp-dioxus', 'dioxus_hooks'),
};
