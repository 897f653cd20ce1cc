import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { TEMPLATES } from '../../../src/core/pages/templates';
import { Problem } from '../../../src/core/problem';
import { inline } from '../../../src/core/text/quote';
import { renderPage, templateFault } from '../../../src/core/text/template';

it('writes our properties whatever the template says, and adds its own', () => {
  const template =
    '\ufeff---\r\ntype: mine\r\nup: "[[Index]]"\r\nabout: {{title}}\r\n---\r\n# {{title}}\r\n\r\n';
  expect(renderPage(template, { title: inline('a/b: "c" #d {{e}}') }, { type: 'decision' })).toBe(
    '---\ntype: decision\nup: "[[Index]]"\nabout: "a/b: \\"c\\" #d {{e}}"\n---\n\n# a/b: "c" \\#d {{e}}\n',
  );
});

it("joins the template's tags to ours", () => {
  const template = '---\ntags:\n  - work\n  - "area/{{area}}"\n---\n';
  expect(renderPage(template, { area: 'Web Shop' }, { tags: ['work', 'decision'] })).toContain(
    'tags: [work, decision, area/web-shop]\n',
  );
});

it('names each mistyped field once, at any depth', () => {
  const example = { title: '', items: [{ name: '', tags: [''] }], link: { path: '' } };
  const template =
    '{{titel}} {{titel}} {{name}} {{link.path}} {{link.url}} {{#items}}{{title}} {{nmae}} {{#tags}}{{.}}{{/tags}}{{/items}}';
  expect(templateFault(template, example)).toBe('uses fields that do not exist: titel, name, link.url, nmae');
});

it.each(['', ' \n\t\n', '\ufeff', '---\ntags: [{{title}}]\n---\n\n', '{{! to do }}\n'])(
  'refuses the empty template %j',
  (template) => expect(templateFault(template, { title: '' })).toMatch(/^is empty/),
);

it.each([
  ['{{items}}', 'a list: write something like {{#items}}{{name}}{{/items}}'],
  ['{{#items}}{{{tags}}}{{/items}}', 'a list: write something like {{#tags}}{{.}}{{/tags}}'],
  ['---\nup: {{link}}\n---\nText', 'a group of fields: write something like {{#link}}{{path}}{{/link}}'],
  ['{{#items}}{{.}}{{/items}}', 'a group of fields: write something like {{name}}'],
])('refuses %j, which prints what is not text, and says what to write', (template, advice) => {
  const example = { items: [{ name: '', tags: [''] }], link: { path: '' } };
  expect(templateFault(template, example)).toContain(`as plain text, but it is ${advice}`);
});

it.each(['topics: ["{{title}}"]', 'topics:\n  - "{{title}}"', 'topics: # mine\n- "{{title}}"'])(
  'keeps the list of one item in %j a list',
  (property) =>
    expect(renderPage(`---\n${property}\n---\nText`, { title: 'Cart' }, {})).toContain('topics: [Cart]\n'),
);

it('says where a template is broken', () => {
  expect(templateFault('{{#items}}', {})).toMatch(/^cannot be read: Unclosed section "items"/);
  expect(() => renderPage('{{#items}}', {}, {})).toThrow(Problem);
  expect(() => renderPage('{{#items}}', {}, {})).toThrow(/Unclosed section "items"/);
});

it('ships no template with a field that its example lacks', () => {
  for (const { text, example } of Object.values(TEMPLATES))
    expect(templateFault(text, example)).toBeUndefined();
});

it('documents every field of every template', () => {
  const fieldsOf = (value) =>
    typeof value === 'object'
      ? Object.entries(value).flatMap(([key, inner]) => [
          ...(Array.isArray(value) ? [] : [key]),
          ...fieldsOf(inner),
        ])
      : [];
  const manual = readFileSync('docs/templates.md', 'utf8');
  const fields = Object.values(TEMPLATES).flatMap(({ example }) => fieldsOf(example));
  expect(fields.filter((field) => !manual.includes(`\`${field}\``))).toEqual([]);
});
