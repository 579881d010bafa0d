import { loading } from '../../crates/polyfill/js/additions.js';
import { install } from './install.js';
import { loadPart, type PartName } from './load.js';

/** Calls an export of a part, which loads first if need be. Does nothing where the API cannot be installed. */
export const callPart = async <Result = void>(part: PartName, name: string, args: unknown[]): Promise<Result> => {
  if (!install()) return undefined as Result;
  // Listening starts the engine, so a part that will need it loads beside it and not before it.
  if (part !== 'forms') document.modelContext?.addEventListener('toolchange', null as never);
  const call = loadPart(part).then((exports) => exports[name](...args));
  loading.add(call);
  try {
    return await call;
  } finally {
    loading.delete(call);
  }
};
