import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { TEMPLATES } from '../../../src/core/pages/templates';
import { Problem } from '../../../src/core/problem';
import { inline } from '../../../src/core/text/quote';
import { renderPage, unknownFields } from '../../../src/core/text/template';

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
  expect(unknownFields(template, example)).toEqual(['titel', 'name', 'link.url', 'nmae']);
});

it('says where a template is broken', () => {
  expect(() => unknownFields('{{#items}}', {})).toThrow(Problem);
  expect(() => renderPage('{{#items}}', {}, {})).toThrow(/Unclosed section "items"/);
});

it('ships no template with a field that its example lacks', () => {
  for (const { text, example } of Object.values(TEMPLATES)) expect(unknownFields(text, example)).toEqual([]);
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
