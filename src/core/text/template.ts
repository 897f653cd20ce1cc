import Mustache, { type TemplateSpans } from 'mustache';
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

/** Every string in the view must already be safe Markdown: nothing is escaped here. */
export function renderTemplate(template: string, view: object): string {
  try {
    Mustache.parse(template);
  } catch (error) {
    throw new Problem(`The template cannot be read: ${messageOf(error)}.`, { cause: error });
  }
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
      return propertyLines({ [entry.key]: values.length === 1 && !isList(entry) ? values[0] : values });
    });
  const addedTags = entries.filter(({ key }) => key === 'tags').flatMap(filled);
  const tags = [...new Set([properties.tags ?? [], addedTags.flatMap((name) => tag(name) ?? [])].flat())];
  const head = writeProperties(tags.length > 0 ? { ...properties, tags } : properties, added);
  return `${head}\n${renderTemplate(body, view).trim()}\n`;
}

const isList = ({ lines }: Entry): boolean => /^[^:]*:\s+(#.*\s+)*(\[|-\s)/.test(lines.join('\n'));

const unescape = (markdown: string): string => markdown.replace(/\\([!-/:-@[-`{-~])/g, '$1');

/**
 * Why a template cannot make a page, as the end of a sentence that begins with its name.
 * Each list in the example needs one full item.
 */
export function templateFault(template: string, exampleView: object): string | undefined {
  let uses: Use[];
  try {
    uses = usesIn(Mustache.parse(template), [exampleView]);
  } catch (error) {
    return `cannot be read: ${messageOf(error)}`;
  }
  const unknown = new Set(uses.filter(({ value }) => value === undefined).map(({ name }) => name));
  if (unknown.size > 0) return `uses fields that do not exist: ${[...unknown].join(', ')}`;
  const compound = uses.find(({ value, isPrinted }) => isPrinted && typeof value === 'object');
  if (compound) return describeCompound(compound);
  const isBlank =
    splitPage(template)
      .body.replace(/\{\{![^]*?\}\}/g, '')
      .trim() === '';
  return isBlank ? 'is empty, so its pages would have no text' : undefined;
}

/** One mention of a field, with what the example has for it. */
interface Use {
  readonly name: string;
  readonly value: unknown;
  /** As opposed to opening a section. */
  readonly isPrinted: boolean;
}

function usesIn(spans: TemplateSpans, scopes: readonly unknown[]): Use[] {
  return spans.flatMap(([kind, name, , , children]) => {
    if (!['name', '&', '#', '^', '>'].includes(kind)) return [];
    const found = name === '.' ? scopes[0] : scopes.map((scope) => lookUp(scope, name)).find(isKnown);
    const value = kind === '>' ? undefined : found;
    const use = { name, value, isPrinted: !Array.isArray(children) };
    if (value === undefined || !Array.isArray(children)) return [use];
    return [use, ...usesIn(children, kind === '#' ? [itemOf(value), ...scopes] : scopes)];
  });
}

const itemOf = (value: unknown): unknown => (Array.isArray(value) ? value[0] : value);

function describeCompound({ name, value }: Use): string {
  const item = itemOf(value);
  const inner = `{{${(typeof item === 'object' && item && Object.keys(item)[0]) || '.'}}}`;
  const remedy = name === '.' ? inner : `{{#${name}}}${inner}{{/${name}}}`;
  const kind = Array.isArray(value) ? 'a list' : 'a group of fields';
  return `uses {{${name}}} as plain text, but it is ${kind}: write something like ${remedy}`;
}

const isKnown = (value: unknown): boolean => value !== undefined;

function lookUp(scope: unknown, dottedName: string): unknown {
  const field = (value: unknown, name: string): unknown =>
    typeof value === 'object' && value !== null && Object.hasOwn(value, name)
      ? Reflect.get(value, name)
      : undefined;
  return dottedName.split('.').reduce(field, scope);
}
