import { loading } from '../../crates/polyfill/js/additions.js';
import { install } from './install.js';
import { loadPart, type PartName } from './load.js';

/** Calls an export of a part, which loads first if need be. Does nothing where the API cannot be installed. */
export const callPart = async <Result = void>(part: PartName, name: string, args: unknown[]): Promise<Result> => {
  const call = install() ? loadPart(part).then((exports) => exports[name](...args)) : Promise.resolve();
  loading.add(call);
  try {
    return await call;
  } finally {
    loading.delete(call);
  }
};
