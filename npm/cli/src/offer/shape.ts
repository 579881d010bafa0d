// Reads any JSON Schema into the few constructs that every model API has. The page still checks the whole schema.
import { unescape } from 'node:querystring';
import { STANDARD_FORMATS } from '../data.js';
import { isObject, type JsonObject } from '../json.js';

export interface Shape {
  /** Keywords that pass as they are. `type` is a single one. */
  plain: JsonObject;
  /** The description, then whatever else only words can say. */
  notes: string[];
  required: string[];
  isNullable?: boolean;
  /** Each allowed value as JSON, with its label if it has one. */
  values?: Map<string, string>;
  properties?: Map<string, Shape>;
  otherProperties?: Shape | false;
  items?: Shape;
  choices?: Shape[];
}

const TYPES = ['string', 'number', 'integer', 'boolean', 'array', 'object'];
const PLAIN = `title default minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength pattern
  minItems maxItems uniqueItems minProperties maxProperties`.split(/\s+/);
const IN_WORDS = 'format examples not if then else contains prefixItems propertyNames patternProperties dependentRequired dependentSchemas'.split(' ');
const MOST_DEPTH = 64;
/** References to references can double a schema at each level. */
const MOST_INLINED = 1000;

export const anything = (): Shape => ({ plain: {}, notes: [], required: [] });
const listed = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const typeOf = (value: unknown): string => (Array.isArray(value) ? 'array' : typeof value);
const distinct = <T>(items: T[]): T[] => [...new Set(items)];
const fingerprint = (shape: Shape) => JSON.stringify(shape, (_, value) => (value instanceof Map ? [...value] : value));

/** What fits both. */
function both(a: Shape, b: Shape): Shape {
  const values = a.values && b.values && new Map([...a.values].flatMap(([value, label]) => (b.values!.has(value) ? [[value, label || b.values!.get(value)!]] : [])));
  const properties = new Map(a.properties);
  for (const [name, property] of b.properties ?? []) properties.set(name, properties.has(name) ? settle(both(properties.get(name)!, property)) : property);
  return {
    plain: { ...b.plain, ...a.plain },
    notes: distinct([...a.notes, ...b.notes]),
    required: distinct([...a.required, ...b.required]),
    isNullable: a.isNullable || b.isNullable,
    values: values ?? a.values ?? b.values,
    properties: (a.properties || b.properties) && properties,
    otherProperties: a.otherProperties ?? b.otherProperties,
    items: a.items && b.items ? settle(both(a.items, b.items)) : (a.items ?? b.items),
    choices: a.choices ?? b.choices,
  };
}

/** What fits any one. */
function either(shapes: Shape[]): Shape {
  const isNullable = shapes.some((shape) => shape.isNullable);
  const choices = [...new Map(shapes.filter((shape) => shape.values?.size !== 0).map((shape) => [fingerprint(shape), shape])).values()];
  if (choices.length > 1 && choices.every(({ values, plain }) => values && plain.type === choices[0].plain.type)) {
    const labelled = ({ values, plain, notes }: Shape) => [...values!].map(([value, label]) => [value, label || [plain.title ?? [], notes].flat().join(': ')] as const);
    return { ...anything(), plain: { type: choices[0].plain.type }, values: new Map(choices.flatMap(labelled)), isNullable };
  }
  return choices.length > 1 ? { ...anything(), choices, isNullable } : { ...(choices[0] ?? anything()), isNullable };
}

/** One object with the properties of all its choices, and words for which go together. */
function asOneObject({ choices = [], ...own }: Shape): Shape {
  const objects = choices.filter(({ plain }) => (plain.type ?? 'object') === 'object').map(asOneObject);
  const merged: Shape = { ...anything(), properties: new Map() };
  const variants = new Map<string, Shape[]>();
  for (const [name, property] of objects.flatMap(({ properties }) => [...properties!])) {
    if (!variants.has(name)) variants.set(name, []);
    variants.get(name)!.push(property);
  }
  for (const [name, shapes] of variants) merged.properties!.set(name, shapes.length > 1 ? either(shapes) : shapes[0]);
  merged.required = objects[0]?.required.filter((name) => objects.every(({ required }) => required.includes(name))) ?? [];
  if (objects.length > 1) merged.notes = [`Give one of these sets: ${objects.map(setOf).join(' or ')}.`];
  return both({ ...own, plain: { ...own.plain, type: 'object' } }, merged);
}

function setOf({ properties, required, notes }: Shape): string {
  const members = distinct([...properties!.keys(), ...required]).map((name) => {
    const values = [...(properties!.get(name)?.values?.keys() ?? [])];
    return name + (required.includes(name) ? '' : '?') + (values.length === 1 ? `: ${values[0]}` : '');
  });
  return `{${members.join(', ')}}${notes.length ? ` (${notes.join(' ')})` : ''}`;
}

/** All keywords but those that combine schemas. */
function readOwn(schema: JsonObject, read: (inner: unknown) => Shape): Shape {
  const { description, type, properties, additionalProperties, items, prefixItems, required, format } = schema;
  const pick = (keys: string[]) => Object.fromEntries(keys.filter((key) => (schema[key] ?? null) !== null).map((key) => [key, schema[key]]));
  const [plain, inWords] = [pick(PLAIN), pick(IN_WORDS)];
  if (STANDARD_FORMATS.has(format as string)) [plain.format, inWords.format] = [format, undefined];
  if (Array.isArray(items)) inWords.prefixItems = items;
  const notes = [description, JSON.stringify(inWords)].filter((note): note is string => typeof note === 'string' && !['', '{}'].includes(note));
  const shape: Shape = { plain, notes, required: listed(required).filter((name) => typeof name === 'string') };

  const given = 'const' in schema ? [schema.const] : type === 'null' ? [null] : Array.isArray(schema.enum) ? schema.enum : undefined;
  const values = given?.filter((value) => value !== null);
  if (values) shape.values = new Map(values.map((value) => [JSON.stringify(value), '']));
  shape.isNullable = [type].flat().includes('null') || given?.includes(null);
  if (isObject(properties)) shape.properties = new Map(Object.entries(properties).flatMap(([name, property]) => (property === false ? [] : [[name, read(property)]])));
  // With patterns, it says nothing of the names that match them.
  if (additionalProperties !== undefined && !schema.patternProperties) shape.otherProperties = additionalProperties !== false && read(additionalProperties);
  if (isObject(items) && !prefixItems) shape.items = read(items);

  const implied = values?.map(typeOf) ?? (shape.properties ? ['object'] : []);
  const types = distinct([type ?? implied].flat()).filter((name) => TYPES.includes(name as string));
  if (types.length === 1) plain.type = types[0];
  else if (types.length && !values) shape.choices = types.map((type) => ({ ...anything(), plain: { type } }));
  return shape;
}

/** Gemini takes a union only with no rule beside it, so the rules go into each choice. */
function withRulesInChoices({ choices, notes, isNullable, ...rules }: Shape): Shape {
  const { properties, otherProperties, items, required, ...forAll } = rules;
  const narrow = (choice: Shape) => {
    const type = choice.plain.type ?? forAll.plain.type;
    const own = type === 'object' ? { properties, otherProperties, required } : type === 'array' ? { items } : {};
    return settle(both(choice, { ...anything(), ...forAll, ...own }));
  };
  return { ...anything(), notes, isNullable, choices: choices!.map(narrow) };
}

function settle(shape: Shape): Shape {
  if (!shape.choices) return shape;
  return shape.plain.type === 'object' ? asOneObject(shape) : withRulesInChoices(shape);
}

/** The shape of a tool's input, which is always an object. */
export function readShape(root: unknown): Shape {
  let inlined = 0;

  function follow(reference: string, within: unknown[]): Shape {
    const steps = reference.split('/').slice(1).map((step) => unescape(step).replaceAll('~1', '/').replaceAll('~0', '~'));
    const target = /^#(\/|$)/.test(reference) ? steps.reduce((at, step) => Object(at)[step], root) : undefined;
    if (!isObject(target)) return anything();
    if (!within.includes(target) && ++inlined <= MOST_INLINED) return read(target, within);
    return read({ type: target.type, description: within.includes(target) ? 'Nested: the same form as the value around it.' : target.description }, within);
  }

  function read(schema: unknown, within: unknown[]): Shape {
    if (!isObject(schema) || within.length > MOST_DEPTH) return anything();
    const path = [...within, schema];
    const inner = (part: unknown) => read(part, path);
    const unions = [schema.anyOf, schema.oneOf].filter(Array.isArray).map((choices) => either(choices.map(inner)));
    const referred = typeof schema.$ref === 'string' ? [follow(schema.$ref, path)] : [];
    return settle([readOwn(schema, inner), ...referred, ...listed(schema.allOf).map(inner), ...unions].reduce(both));
  }

  return { ...asOneObject(read(root, [])), values: undefined };
}
