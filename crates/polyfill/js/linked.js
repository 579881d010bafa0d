// The entry for a Rust app, which has every part at hand.
import * as calling from './calling.js';
import * as page from './install.js';

/** @type {(startEngine: Function, startForms: Function) => void} */
export const install = (startEngine, startForms) => {
  const parts = { calling, engine: { start: startEngine }, forms: { start: startForms } };
  page.install(async (name) => parts[name]);
};
