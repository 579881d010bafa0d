// The JSON Schemas to list for what a tool was given.

/** The `~standard` property of <https://standardschema.dev>. */
export interface Standard {
  jsonSchema?: Record<Side, (options: object) => JsonSchema>;
}
export interface JsonSchema {
  '~standard'?: Standard;
  $schema?: string;
  type?: string | string[];
  enum?: unknown;
  anyOf?: JsonSchema[];
  oneOf?: JsonSchema[];
}
type Side = 'input' | 'output';

export const refuse = (message: string): never => {
  throw TypeError(message);
};

export const standardOf = (schema?: JsonSchema): Standard | undefined => schema?.['~standard'];

export const toJsonSchema = (schema: JsonSchema, side: Side): JsonSchema => {
  const standard = standardOf(schema);
  if (!standard) return typeof schema === 'object' && schema ? schema : refuse(side + 'Schema must be an object');
  const converter = standard.jsonSchema ?? refuse(side + 'Schema cannot give its JSON Schema. Use Zod 4.2 or later, or toStandardJsonSchema for Valibot');
  // The schema itself decides, so Zod and Valibot may leave out what JSON Schema cannot say.
  const libraryOptions = { unrepresentable: 'any', errorMode: 'ignore' };
  // Some model providers refuse `$schema`.
  return { ...converter[side]({ target: 'draft-2020-12', libraryOptions }), $schema: undefined };
};

const isObject = (schema: JsonSchema): boolean =>
  schema.type ? schema.type.includes('object') : !schema.enum && (schema.anyOf ?? schema.oneOf ?? []).every(isObject);

/** From what was given and its JSON Schema: the text of the schema to list, and whether it wraps the tool's own as `value`, since an input is always an object. */
export const toInputSchema = (given: JsonSchema, schema: JsonSchema): [text: string, isWrapped: boolean] => {
  const isWrapped = !isObject(schema);
  const root = isWrapped ? { type: 'object', properties: { value: schema }, required: ['value'] } : standardOf(given) ? { type: 'object', ...schema } : schema;
  const text = JSON.stringify(root, function (key, value) {
    // What `z.toJSONSchema` gives is both kinds of schema, and has `$schema`.
    if (standardOf(this[key]) && !this[key].$schema) refuse(`inputSchema mixes in a Standard Schema at ${key}. Use one for the whole input, such as z.object`);
    return isWrapped && key === '$ref' ? (value.replace?.(/^#(?=\/|$)/, '#/properties/value') ?? value) : value;
  });
  return [text, isWrapped];
};
