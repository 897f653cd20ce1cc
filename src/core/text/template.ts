import { messageOf, Problem } from '../problem';
import {
  type Entry,
  type Properties,
  propertyLines,
  splitPage,
  valuesOf,
  writeProperties,
} from './properties';
import { tag } from './quote';

import Mustache, { type TemplateSpans } from 'mustache';

/** Every string in the view must already be safe Markdown: nothing is escaped here. */
export function renderTemplate(template: string, view: object): string {
  parse(template);
  return Mustache.render(template, view, undefined, { escape: String });
}

/**
 * A whole page. Our properties are always written, because they are how the page is found again;
 * frontmatter in the template adds to them.
 */
export function renderPage(template: string, view: object, properties: Properties): string {
  const { entries, body } = splitPage(template);
  const filled = (entry: Entry) => valuesOf(entry).map((value) => unescape(renderTemplate(value, view)));
  const added = entries
    .filter(({ key }) => key !== 'tags' && properties[key] === undefined)
    .flatMap((entry) => {
      if (!entry.lines.some((line) => line.includes('{{'))) return entry.lines;
      const values = filled(entry);
      return propertyLines({ [entry.key]: values.length === 1 ? values[0] : values });
    });
  const addedTags = entries.filter(({ key }) => key === 'tags').flatMap(filled);
  const tags = [...new Set([properties.tags ?? [], addedTags.flatMap((name) => tag(name) ?? [])].flat())];
  const head = writeProperties(tags.length > 0 ? { ...properties, tags } : properties, added);
  return `${head}\n${renderTemplate(body, view).trim()}\n`;
}

const unescape = (markdown: string): string => markdown.replace(/\\([!-/:-@[-`{-~])/g, '$1');

/** The names that a template uses and the view lacks. Each list in the example needs one full item. */
export const unknownFields = (template: string, exampleView: object): string[] => [
  ...new Set(unknownIn(parse(template), [exampleView])),
];

function unknownIn(spans: TemplateSpans, scopes: readonly unknown[]): string[] {
  return spans.flatMap(([kind, name, , , children]) => {
    if (!['name', '&', '#', '^', '>'].includes(kind)) return [];
    const value = name === '.' ? scopes[0] : scopes.map((scope) => lookUp(scope, name)).find(isKnown);
    if (value === undefined || kind === '>') return [name];
    if (!Array.isArray(children)) return [];
    const item: unknown = Array.isArray(value) ? value[0] : value;
    return unknownIn(children, kind === '#' ? [item, ...scopes] : scopes);
  });
}

const isKnown = (value: unknown): boolean => value !== undefined;

function lookUp(scope: unknown, dottedName: string): unknown {
  const field = (value: unknown, name: string): unknown =>
    typeof value === 'object' && value !== null && Object.hasOwn(value, name)
      ? Reflect.get(value, name)
      : undefined;
  return dottedName.split('.').reduce(field, scope);
}

function parse(template: string): TemplateSpans {
  try {
    return Mustache.parse(template);
  } catch (error) {
    throw new Problem(`The template cannot be read: ${messageOf(error)}.`, { cause: error });
  }
}
