import { DropdownComponent, Keymap, TextComponent } from 'obsidian';
import {
  CATEGORIES,
  type Category,
  CATEGORY_NAMES,
  type Decision,
} from '../../core/analysis/decisions/decision';
import { speakerOf, whoDecided, whoseTitle } from '../../core/pages/decisions/entry-view';
import { type Candidate, isDoubtful } from '../../core/pages/decisions/plan';
import { oneLine, shownTitle } from '../../core/text/wording';
import { addCheckbox, addIconButton } from '../parts/controls';

const LONGEST_TITLE = 120;

interface RowOptions {
  /** The day, and the project where there are several. */
  readonly place: string;
  /** The decision as the choices so far leave it, and whether they give it a new page. */
  readonly current: () => Candidate & { readonly getsPage: boolean };
  readonly onTick: (isTicked: boolean) => void;
  readonly onDismiss: () => void;
  readonly onTitle: (title: string) => void;
  readonly onCategory: (category: Category) => void;
}

export const KEYS_HINT = 'On a decision, Y confirms it, N dismisses it and E edits its title.';

export function drawReviewRow(row: HTMLElement, options: RowOptions): void {
  const first = options.current();
  row.addClass('questlog-decision');
  const box = addCheckbox(row, '', first.isTicked, (isTicked) => after(() => options.onTick(isTicked)));
  const tools = row.createDiv('questlog-decision-tools');
  addIconButton(tools, 'pencil', { label: 'Edit title', run: edit });
  addIconButton(tools, 'x', { label: 'Dismiss', run: () => after(options.onDismiss) });
  addCategoryMenu(tools, first.decision, options.onCategory);

  const details = row.createEl('details', 'questlog-under-checkbox questlog-decision-why');
  const summary = details.createEl('summary', 'questlog-muted');
  const facts = summary.createSpan();
  summary.createSpan({ cls: 'questlog-decision-ask', text: 'Why?' });
  showWhy(details, first);

  function show(): void {
    const now = options.current();
    const isDismissed = now.decision.verdict === 'dismissed';
    box.checked = now.isTicked;
    box.nextElementSibling?.setText(shownTitle(now.decision));
    row.toggleClass('is-dismissed', isDismissed);
    const notes = [
      options.place,
      whoDecided(now),
      isDoubtful(now.decision) && 'In doubt',
      isDismissed && 'Dismissed',
      now.getsPage && 'Gets its own page',
    ];
    facts.setText(`${notes.filter(Boolean).join(' · ')} · `);
  }

  function after(change: () => void): void {
    change();
    show();
  }

  function edit(): void {
    if (row.hasClass('is-editing')) return;
    editTitle(row, options.current().decision.title, (title) => after(() => options.onTitle(title)));
  }

  function judge(change: () => void): void {
    after(change);
    row.nextElementSibling?.querySelector('input')?.focus();
  }

  const keys: Partial<Record<string, () => void>> = {
    y: () => judge(() => options.onTick(true)),
    n: () => judge(options.onDismiss),
    e: edit,
  };
  row.addEventListener('keydown', (event) => {
    const act = keys[event.key.toLowerCase()];
    // A letter belongs to the title field or the menu while one of them has the focus.
    if (!act || Keymap.isModifier(event, 'Mod') || row.find('select:focus, [type=text]:focus')) return;
    event.preventDefault();
    act();
  });
  show();
}

/** Enter or leaving the field keeps the new title. An empty one keeps the old. */
function editTitle(row: HTMLElement, title: string, onTitle: (title: string) => void): void {
  const { inputEl } = new TextComponent(row).setValue(title);
  inputEl.setAttrs({ 'aria-label': 'Title', maxlength: LONGEST_TITLE });
  row.addClass('is-editing');
  inputEl.focus();
  inputEl.addEventListener('keydown', (event) => {
    if (event.key !== 'Enter' || event.isComposing) return;
    inputEl.blur();
    row.querySelector('input')?.focus();
  });
  const finish = () => {
    const typed = oneLine(inputEl.value);
    row.removeClass('is-editing');
    inputEl.remove();
    if (typed && typed !== title) onTitle(typed);
  };
  inputEl.addEventListener('blur', finish, { once: true });
}

function addCategoryMenu(parent: HTMLElement, { category }: Decision, onChange: RowOptions['onCategory']) {
  const dropdown = new DropdownComponent(parent).addOptions(CATEGORY_NAMES).setValue(category);
  dropdown.selectEl.setAttr('aria-label', 'Category');
  dropdown.onChange((value) => onChange(CATEGORIES.find((code) => code === value) ?? category));
}

function showWhy(parent: HTMLElement, candidate: Candidate): void {
  const { quote, choice, reasons, confidence, significance } = candidate.decision;
  for (const quotation of choice ? [quote, choice] : [quote]) {
    const block = parent.createEl('blockquote', { text: quotation.text });
    block.createSpan({ cls: 'questlog-muted', text: ` (${speakerOf(quotation, candidate.source.agent)})` });
  }
  const table = parent.createEl('table');
  const addLine = (section: HTMLElement, name: string, value: string) => {
    const line = section.createEl('tr');
    line.createEl('th', { text: name, attr: { scope: 'row' } });
    line.createEl('td', { text: value });
  };
  const cues = table.createTBody();
  for (const { cue, weight } of reasons)
    addLine(cues, cue, `${weight < 0 ? '−' : '+'}${Math.abs(weight).toFixed(1)}`);
  const foot = table.createTFoot();
  if (confidence) addLine(foot, 'Chance that it is a decision', `${Math.round(100 * confidence)}%`);
  addLine(foot, 'Significance, which also weighs the subject and what followed', significance.toFixed(1));
  addLine(foot, 'Title as found', whoseTitle(candidate));
}
