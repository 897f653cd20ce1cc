// The tree also runs in an exported page and in pop-out windows, so it builds elements
// without Obsidian's helpers, and always in the parent's own document.

type Attributes = Readonly<Record<string, string | number | boolean | undefined>>;

export function setAttributes(element: Element, attributes: Attributes): void {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
}

function append<Child extends Element>(parent: Element, child: Child, attributes: Attributes, text?: string) {
  setAttributes(child, attributes);
  if (text !== undefined) child.textContent = text;
  return parent.appendChild(child);
}

export function addHtml<Tag extends keyof HTMLElementTagNameMap>(
  parent: Element,
  tag: Tag,
  attributes: Attributes = {},
  text?: string,
): HTMLElementTagNameMap[Tag] {
  return append(parent, parent.ownerDocument.createElement(tag), attributes, text);
}

export function addSvg<Tag extends keyof SVGElementTagNameMap>(
  parent: Element,
  tag: Tag,
  attributes: Attributes = {},
  text?: string,
): SVGElementTagNameMap[Tag] {
  const child = parent.ownerDocument.createElementNS('http://www.w3.org/2000/svg', tag);
  return append(parent, child, attributes, text);
}

export const addIcon = (parent: Element, viewBox = '-10 -10 20 20'): SVGSVGElement =>
  addSvg(parent, 'svg', { class: 'questlog-icon', viewBox, 'aria-hidden': true });

export function addButton(parent: Element, attributes: Attributes, text: string, onClick: () => void) {
  const button = addHtml(parent, 'button', { type: 'button', class: 'questlog-button', ...attributes }, text);
  button.addEventListener('click', onClick);
  return button;
}

let lastId = 0;

/** Several trees may share a document. */
export const freshId = (): string => `questlog-${++lastId}`;

const ICONS = {
  up: 'M5 12.5 10 7.5l5 5',
  down: 'M5 7.5 10 12.5l5-5',
  close: 'M5 5l10 10M15 5 5 15',
  plus: 'M10 5v10M5 10h10',
  minus: 'M5 10h10',
  reset: 'M4 8V4h4M12 4h4v4M16 12v4h-4M8 16H4v-4',
  link: 'M8 12l4-4M9 5.5l1-1a3.5 3.5 0 0 1 5.5 5.5l-1 1M11 14.5l-1 1A3.5 3.5 0 0 1 4.5 10l1-1',
  resume: 'M4 6l4 4-4 4M10.5 14.5H16',
  export: 'M10 12V3M6.5 6.5 10 3l3.5 3.5M4 11v5h12v-5',
  refine: 'M10 3q1 6 7 7-6 1-7 7-1-6-7-7 6-1 7-7Z',
  forget: 'M4 6h12M8 6V3.5h4V6M5.5 6l.7 10.5h7.6L14.5 6',
  theme: 'M10 3.5a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13v13M10 7h5.5M10 10h6.5M10 13h5.5',
} as const;

/** A button that shows only an icon. */
export interface Tool {
  readonly icon: keyof typeof ICONS;
  readonly title: string;
  readonly run: () => void;
}

export function addTool(parent: Element, { icon, title, run }: Tool): HTMLButtonElement {
  const button = addButton(parent, { class: 'questlog-button questlog-tool', title }, '', run);
  addSvg(addIcon(button, '0 0 20 20'), 'path', { d: ICONS[icon] });
  return button;
}
