// What in a tool's definition has tripped real clients, or passes the lengths that Chrome recommends.
import { ADVISED_LENGTHS as MOST, STANDARD_FORMATS } from '../data.js';
import { isObject, type JsonObject } from '../json.js';
import { PROPERTY_NAME, TOOL_NAME } from '../offer/names.js';
import type { Tool } from '../tool.js';

const SCHEMAS_BY_NAME = ['properties', 'patternProperties', 'dependentSchemas', '$defs', 'definitions'];
const SCHEMAS = ['items', 'prefixItems', 'contains', 'additionalProperties', 'allOf', 'anyOf', 'oneOf', 'not', 'if', 'then', 'else'];

function* tooLong(what: string, text: unknown, most: number): Generator<string> {
  const length = typeof text === 'string' ? [...text].length : 0;
  if (length > most) yield `${what} has ${length} characters; Chrome recommends at most ${most}`;
}

function* keywordAdvice(schema: JsonObject, isForm: boolean): Generator<string> {
  const { type, format, anyOf, properties } = schema;
  if ('$ref' in schema) yield 'some clients refuse $ref; inline it unless the type is recursive';
  if ('$defs' in schema || 'definitions' in schema) yield 'some clients refuse definitions; inline them';
  if ('$schema' in schema) yield 'some validators refuse $schema; leave it out';
  const types = [type, Array.isArray(anyOf) ? anyOf.map((choice) => choice?.type) : []].flat();
  if (type !== 'null' && types.includes('null')) yield 'some clients refuse a nullable type; give one type, and do not require it';
  // The browser writes a form's formats and consts, so the page's author could do nothing about them.
  if (typeof format === 'string' && !STANDARD_FORMATS.has(format) && !isForm) yield `format ${JSON.stringify(format)} is not standard, and draws warnings`;
  if ('const' in schema && !isForm) yield "Gemini's API refuses const; use enum";
  if (Array.isArray(schema.enum) && schema.enum.includes('')) yield `Gemini's API refuses "" in an enum; give that choice a value, or leave it out`;
  for (const name of Object.keys(isObject(properties) ? properties : {})) {
    if (!PROPERTY_NAME.test(name)) yield `Anthropic's API refuses the name ${JSON.stringify(name)}; use up to 64 of A-Z, a-z, 0-9, "_", "." and "-"`;
  }
}

function* schemaAdvice(schema: unknown, path: string, isForm: boolean): Generator<string> {
  if (schema === true && !path.endsWith('.additionalProperties')) yield `${path}: some clients refuse true as a schema; use {}`;
  if (!isObject(schema)) return;
  for (const advice of keywordAdvice(schema, isForm)) yield `${path}: ${advice}`;
  yield* tooLong(`${path}: the description`, schema.description, MOST.parameter);
  for (const [keyword, value] of Object.entries(schema)) {
    const isMany = SCHEMAS_BY_NAME.includes(keyword) ? isObject(value) : SCHEMAS.includes(keyword) && Array.isArray(value);
    if (isMany) for (const [key, inner] of Object.entries(value as object)) yield* schemaAdvice(inner, `${path}.${keyword}.${key}`, isForm);
    else if (SCHEMAS.includes(keyword)) yield* schemaAdvice(value, `${path}.${keyword}`, isForm);
  }
}

export function adviceOn({ name, description, inputSchema, isForm }: Tool): string[] {
  const advice = [...tooLong('the name', name, MOST.name), ...tooLong('the description', description, MOST.description)];
  if (!TOOL_NAME.test(name)) advice.push('some model APIs refuse the name; use up to 64 of A-Z, a-z, 0-9, "_" and "-", with a letter first');
  if (inputSchema === undefined) return advice;
  if (!isObject(inputSchema) || inputSchema.type !== 'object') advice.push('inputSchema: some clients empty a schema whose root is not type "object"');
  for (const union of ['oneOf', 'anyOf', 'allOf']) {
    if (isObject(inputSchema) && union in inputSchema) advice.push(`inputSchema: Anthropic's and OpenAI's APIs refuse ${union} at the root; list the properties in one object`);
  }
  if (isObject(inputSchema) && 'title' in inputSchema) advice.push('inputSchema: a root title only costs tokens; leave it out');
  return [...advice, ...schemaAdvice(inputSchema, 'inputSchema', isForm)];
}

export const adviceOnResult = (text: string): string[] => [...tooLong('The result', text, MOST.result)];
