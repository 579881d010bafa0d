// Reading other windows. A page's `var origin`, `var parent` or `var length` replaces the real one, so none is taken on trust.
import { currentPage } from './page.js';

/** @type {(frame: Window) => boolean} */
export const isSameOrigin = (frame) => Object.getPrototypeOf(frame) !== null;

/** For a same-origin window. @type {(frame: Window) => string} */
export const originOf = (frame) => (Object.getOwnPropertyDescriptor(frame, 'origin')?.get ? frame.origin : frame.location.origin);

/** None for the top window. @type {(frame: Window) => Window | null} */
export const parentOf = (frame) => {
  if (frame === top || frame.closed) return null;
  const { parent } = frame;
  return parent && parent !== frame && parent.window === parent ? parent : top;
};

/** @type {(frame: Window) => Window[]} */
export const childrenOf = (frame) => {
  const children = [];
  while (isSameOrigin(frame) ? frame[children.length] : children.length < frame.length) children.push(frame[children.length]);
  return children;
};

/** @type {(frame: Window) => boolean} */
export const runsOurScript = (frame) => isSameOrigin(frame) && Reflect.get(frame.document, 'webmcpWasm') === true;

/** Whether the browser itself knows the `tools` feature and refuses it here, as a `Permissions-Policy` header can. */
export const browserForbidsTools = () => {
  const { permissionsPolicy, featurePolicy: policy = permissionsPolicy } = /** @type {any} */ (document);
  return Boolean(policy?.features?.().includes('tools') && !policy.allowsFeature('tools'));
};

/** Whether a host gets this frame's tools from the top document already. */
export const isMirroredByTop = () => !!top && top !== window && isSameOrigin(top) && !!currentPage(top.document)?.host;

/** Tells the frames that run this script, or are meant to, that it has come: they may have asked for their permission before. */
export const greetFrames = () => {
  for (const { allow, contentDocument, contentWindow } of document.querySelectorAll('iframe')) {
    if (contentDocument ? 'webmcpWasm' in contentDocument : /tools/.test(allow)) contentWindow?.postMessage({ webmcpWasm: 1 }, '*');
  }
};
