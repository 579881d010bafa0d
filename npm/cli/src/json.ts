import { Failure, lineOf } from './failure.js';

export type JsonObject = Record<string, unknown>;

const EXAMPLE = '{"query":"lamp"}';

export const isObject = (value: unknown): value is JsonObject => typeof value === 'object' && value !== null && !Array.isArray(value);

/** A tool's input, as a person or a model wrote it. Nothing at all means no arguments. */
export function parseInput(text: string): JsonObject {
  let input: unknown;
  try {
    input = JSON.parse(text.trim() || '{}');
  } catch (error) {
    throw new Failure(`The input is not JSON, such as ${EXAMPLE}: ${lineOf(error)}`);
  }
  if (!isObject(input)) throw new Failure(`The input must be a JSON object, such as ${EXAMPLE}.`);
  return input;
}

/** A schema in the form that clients insist on: some drop every tool if one has another. */
export function objectSchema(schema: unknown): { type: 'object'; properties: Record<string, JsonObject>; required?: string[] } {
  const { properties, required, ...rest } = isObject(schema) ? schema : {};
  const listed = Object.entries(isObject(properties) ? properties : {}).filter(([, property]) => property !== false);
  return {
    ...rest,
    type: 'object',
    properties: Object.fromEntries(listed.map(([name, property]) => [name, isObject(property) ? property : {}])),
    ...(Array.isArray(required) && { required: required.filter((name) => typeof name === 'string') }),
  };
}
