// Whether a tool may be registered. The shell decides for plain registrations, and the engine asks here for the rest.
import { invalidState } from './idl.js';

const NAME = /^[\w.-]{1,128}$/;

/** @type {(name: string) => boolean} */
export const isValidName = (name) => NAME.test(name);

/**
 * Throws unless the tool may be registered.
 * @type {(request: import('./shell.js').Request, isTaken: boolean) => void}
 */
export const admit = ({ definition: { name, description, inputSchema, outputSchema }, aborted, signal }, isTaken) => {
  const why = isTaken ? 'is already registered' : !isValidName(name) ? 'needs a name that matches ' + NAME : !description && 'needs a description';
  if (why) invalidState(`The tool "${name}" ${why}`);
  for (const schema of [inputSchema, outputSchema]) if (typeof schema === 'object') throw schema.error;
  if (aborted) throw signal.reason;
};
