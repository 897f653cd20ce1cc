// A view that is drawn afresh must not undo what the user has unfolded, paged to or begun to type.

/** How far a list or a pager has been taken. */
interface Position {
  readonly get: () => number;
  readonly set: (position: number) => void;
}

const positions = new WeakMap<Element, Position>();

export function keepPosition(el: HTMLElement, position: Position): void {
  positions.set(el, position);
}

/** What has a heading of its own. */
const PART = 'section, details, li';
const HEADING = 'h2, h3, summary';

/** The same in every drawing: the element's kind, and the headings around it less their counts. */
function addressOf(el: Element): string {
  const address = [el.tagName, el.matches('a, button') ? el.textContent + el.ariaLabel : el.className];
  for (let part = el.closest(PART); part; part = part.parentElement?.closest(PART) ?? null) {
    const heading = part.querySelector(HEADING);
    const words = heading?.textContent ?? '';
    address.push(heading?.matches('summary') ? words.replace(/\d+|s$/g, '') : words);
  }
  return address.join('\n');
}

/** Leaves `fresh` as the user had left `old`, which is removed. An item that is being edited moves over whole. */
export function carryOver(old: HTMLElement, fresh: HTMLElement): void {
  const focused = old.querySelector(':focus');
  const focusAddress = focused && addressOf(focused);
  const twinOf = (el: Element, address = addressOf(el)) =>
    fresh.findAll(el.tagName).find((other) => addressOf(other) === address);

  for (const el of old.findAll('*')) {
    const position = positions.get(el);
    const twin = (position ?? el.matches('details')) ? twinOf(el) : undefined;
    if (twin && position) positions.get(twin)?.set(position.get());
    else twin?.toggleAttribute('open', el.hasAttribute('open'));
  }
  for (const item of old.findAll('textarea').flatMap((editor) => editor.closest('li') ?? [])) {
    const twin = twinOf(item);
    if (twin) twin.replaceWith(item);
    else fresh.createEl('ul', 'questlog-list').append(item);
  }
  old.remove();
  if (focusAddress) twinOf(focused, focusAddress)?.focus({ preventScroll: true });
}
