// Addresses and their origins.
import { Failure } from './failure.js';

const isLoopback = ({ hostname }: URL) => /^((.+\.)?localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);

/** Only such a page can have the API. */
export const isSecure = (url: string): boolean => url.startsWith('https:') || isLoopback(new URL(url));

export const originOf = (url: string): string => (URL.canParse(url) ? new URL(url).origin : 'null');

/** Reads an address as a person types it: the scheme may be left out. */
export function parseUrl(typed: string): string {
  const text = typed.trim();
  const hasScheme = /^[a-z][a-z\d+.-]*:(?!\d+([/?#]|$))/i.test(text);
  const full = hasScheme ? text : `https://${text}`;
  const url = URL.canParse(full) && !/^[./\\]/.test(text) ? new URL(full) : undefined;
  if (!url || !['http:', 'https:'].includes(url.protocol)) throw new Failure(`${JSON.stringify(typed)} is not an http or https address. To try a file, serve it on localhost.`);
  return !hasScheme && isLoopback(url) ? new URL(`http://${text}`).href : url.href;
}
