import {
  AbstractInputSuggest,
  type App,
  ButtonComponent,
  ConfirmationModal,
  debounce,
  type Menu,
  type Modal,
  setIcon,
} from 'obsidian';

const TYPING_PAUSE_MS = 400;

export interface Action {
  readonly label: string;
  readonly run: () => unknown;
  readonly isPrimary?: boolean;
}

export function addButton(parent: HTMLElement, { label, run, isPrimary }: Action): ButtonComponent {
  const button = new ButtonComponent(parent).setButtonText(label).onClick(() => void run());
  return isPrimary ? button.setCta() : button;
}

/** Side by side, wrapping in a narrow pane. */
export function addButtons(parent: HTMLElement, actions: readonly Action[]): HTMLElement {
  const row = parent.createDiv('questlog-buttons');
  for (const action of actions) addButton(row, action);
  return row;
}

/** A real button, unlike the app's own icon buttons, so that the keyboard reaches it. */
export function addIconButton(parent: HTMLElement, icon: string, { label, run }: Action): HTMLElement {
  const button = parent.createEl('button', { cls: 'clickable-icon', attr: { 'aria-label': label } });
  setIcon(button, icon);
  button.addEventListener('click', () => void run());
  return button;
}

export function addMenuItem(menu: Menu, icon: string, { label, run }: Action): void {
  menu.addItem((item) => item.setIcon(icon).setTitle(label).onClick(run));
}

/** A middle click counts as well, as on the app's own links. */
export function addLink(parent: HTMLElement, text: string, open: (event: MouseEvent) => void): HTMLElement {
  const link = parent.createEl('a', { text, href: '#' });
  link.onClickEvent((event) => {
    if (event.button > 1) return;
    event.preventDefault();
    open(event);
  });
  return link;
}

export function addCheckbox(
  parent: HTMLElement,
  text: string,
  isTicked: boolean,
  onChange: (isTicked: boolean) => unknown,
): HTMLInputElement {
  const label = parent.createEl('label', 'questlog-checkbox');
  const box = label.createEl('input', { type: 'checkbox' });
  label.createSpan({ text });
  box.checked = isTicked;
  box.addEventListener('change', () => onChange(box.checked));
  return box;
}

/** A modal's bottom row, which stays in sight while the content scrolls. */
export const addFooter = (parent: HTMLElement): HTMLElement =>
  parent.createDiv('modal-button-container questlog-footer');

/** A line at the start of a footer that sums up what is ticked. */
export const addTotal = (footer: HTMLElement): HTMLElement =>
  footer.createDiv({ cls: 'questlog-total questlog-muted', attr: { role: 'status' } });

/**
 * The first half of a double click opens a dialog or changes its size, so the second lands on something that
 * the user never aimed at, most often the backdrop. Nor should it press a button of the footer twice.
 */
export function ignoreSecondClicks({ containerEl }: Modal): void {
  let aimedAt: Element | undefined;
  function dropStrayClick(event: MouseEvent): void {
    const target = event.target as Element;
    if (event.detail === 1 && event.type === 'mousedown') aimedAt = target.closest('label, button') ?? target;
    const isMeant = aimedAt?.contains(target) && !target.closest('.modal-button-container button');
    if (event.detail < 2 || isMeant) return;
    event.preventDefault();
    event.stopPropagation();
  }
  for (const type of ['mousedown', 'click'] as const)
    containerEl.addEventListener(type, dropStrayClick, true);
}

/** Asks before an action that removes something. */
export function askFirst(app: App, question: string, consequences: readonly string[], action: Action): void {
  const modal = new ConfirmationModal(app).setTitle(question);
  ignoreSecondClicks(modal);
  for (const text of consequences) modal.contentEl.createEl('p', { text });
  modal
    .addCancelButton()
    .addButton((button) => button.setButtonText(action.label).setDestructive().onClick(action.run))
    .open();
}

export const afterTyping = <Args extends unknown[]>(react: (...args: Args) => unknown) =>
  debounce<Args, unknown>(react, TYPING_PAUSE_MS, true);

interface Suggestion {
  readonly text: string;
  readonly note?: string;
}

export type Suggest = (fragment: string) => Suggestion[] | Promise<Suggestion[]>;

/** Completes a text field. Choosing a suggestion counts as typing it. */
export class TextSuggest extends AbstractInputSuggest<Suggestion> {
  readonly #suggest: Suggest;

  constructor(app: App, input: HTMLInputElement, suggest: Suggest) {
    super(app, input);
    this.#suggest = suggest;
    this.onSelect(({ text }) => {
      this.setValue(text);
      input.trigger('input');
      this.close();
    });
  }

  /** A field that holds a suggestion in full needs no more of them. */
  protected async getSuggestions(fragment: string): Promise<Suggestion[]> {
    const found = await this.#suggest(fragment);
    return found.some(({ text }) => text === fragment) ? [] : found;
  }

  renderSuggestion({ text, note }: Suggestion, el: HTMLElement): void {
    el.createDiv({ text });
    if (note) el.createDiv({ cls: 'suggestion-note', text: note });
  }
}
