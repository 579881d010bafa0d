// What every copy of this code on a page shares, be it a script tag, an npm bundle or a Rust app.

/**
 * @typedef {object} Page
 * @property {any} context the complete API: `document.modelContext`, unless a host's partial one cannot be replaced
 * @property {Set<Promise<unknown>>} held work that ends in a registration, which a listing waits for
 * @property {(() => unknown)[]} waiting what is to run when an agent comes near
 * @property {boolean} [near] whether something has listed, listened or called
 * @property {unknown} [host] the API that the engine mirrors its tools to
 * @property {(name: string) => Promise<any>} [load] the first script tag's loader
 * @property {(execute: Function, name: string) => Function} [watch] set by the inspector, which wraps a call to learn what it throws
 */

export const PAGE = Symbol.for('webmcp');

/** There is none before `install`. @type {(of?: Document) => Page} */
export const currentPage = (of = document) => /** @type {any} */ (of)[PAGE];

/** Makes every listing wait until `work` has settled, so `work` must not wait for a listing. @type {<T>(work: Promise<T>) => Promise<T>} */
export const holdListings = (work) => {
  const { held } = currentPage();
  const release = () => held.delete(ended);
  /** @type {Promise<unknown>} */
  const ended = work.then(release, release);
  held.add(ended);
  // A promise of the caller's own, so that a rejection which nobody handles still reaches the console.
  return work.finally();
};

/** @param {Page} page */
export const agentIsNear = (page) => {
  page.near = true;
  for (const start of page.waiting.splice(0)) start();
};

/** For the mirror, which waits as a listing does. */
export const released = async () => {
  for (const work of currentPage().held) await work;
};
