import * as v from 'valibot';

/** Any field of a transcript can be missing, null or of another type. These read such a field as empty. */
export type JsonObject = Readonly<Record<string, unknown>>;

const EMPTY: JsonObject = {};
const NO_ITEMS: readonly unknown[] = [];

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const asObject = (value: unknown): JsonObject => (isObject(value) ? value : EMPTY);
export const asText = (value: unknown): string => (typeof value === 'string' ? value : '');
export const asList = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : NO_ITEMS);

/** Undefined when the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Undefined when there is no text, or it is not JSON of that shape. */
export function parseJsonAs<Schema extends v.GenericSchema>(
  schema: Schema,
  text: string | undefined,
): v.InferOutput<Schema> | undefined {
  const json = parseJson(text ?? '');
  if (json === undefined) return undefined;
  const result = v.safeParse(schema, json);
  return result.success ? result.output : undefined;
}

/** Inside a JSON string, this stands for the character without being it. */
export const unicodeEscape = (character: string): string =>
  `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
