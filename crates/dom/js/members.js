// Members through the prototype, which wasm has no way to reach.
// A control named "elements" hides that member of its form, and React shadows `value` on its inputs.

/** @type {(object: object, key: string) => unknown} */
export const getMember = (object, key) => Reflect.get(Object.getPrototypeOf(object), key, object);

/** @type {(object: object, key: string, value: unknown) => unknown} */
export const setMember = (object, key, value) => Reflect.set(Object.getPrototypeOf(object), key, value, object);

/** @type {(object: object, key: string, first: unknown, second: unknown) => unknown} */
export const callMember = (object, key, first, second) => Object.getPrototypeOf(object)[key]?.call(object, first, second);

/** Whether `node` is or holds a match. @type {(node: object, selector: string) => boolean} */
export const hasMatch = (node, selector) => {
  const { matches, querySelector } = Object.getPrototypeOf(node);
  return !!(matches?.call(node, selector) || querySelector?.call(node, selector));
};
