import { DropdownComponent } from 'obsidian';
import { scoreOf } from '../../core/analysis/conversation/wording';
import {
  CATEGORIES,
  type Category,
  CATEGORY_NAMES,
  type Decision,
  isSignificant,
} from '../../core/analysis/decisions/decision';
import { ATTRIBUTION_NAMES, speakerOf } from '../../core/pages/decisions/entry-view';
import type { Candidate } from '../../core/pages/decisions/plan';
import { shownTitle } from '../../core/text/wording';
import { addCheckbox } from '../parts/controls';

interface RowOptions {
  /** The day, and the project where there are several. */
  readonly place: string;
  readonly onTick: (isTicked: boolean) => void;
  readonly onCategory: (category: Category) => void;
}

export function drawReviewRow(
  row: HTMLElement,
  { decision, isTicked }: Candidate,
  options: RowOptions,
): void {
  row.addClass('questlog-decision');
  addCheckbox(row, shownTitle(decision), isTicked, options.onTick);

  const dropdown = new DropdownComponent(row).addOptions(CATEGORY_NAMES).setValue(decision.category);
  dropdown.selectEl.setAttr('aria-label', 'Category');
  dropdown.onChange((value) =>
    options.onCategory(CATEGORIES.find((code) => code === value) ?? decision.category),
  );

  const details = row.createEl('details', 'questlog-under-checkbox questlog-decision-why');
  const facts = [options.place, ATTRIBUTION_NAMES[decision.attribution]];
  if (isSignificant(decision)) facts.push('Gets its own page');
  const summary = details.createEl('summary', { cls: 'questlog-muted', text: `${facts.join(' · ')} · ` });
  summary.createSpan({ cls: 'questlog-decision-ask', text: 'Why?' });
  showWhy(details, decision);
}

function showWhy(parent: HTMLElement, { quote, choice, reasons, significance }: Decision): void {
  for (const quotation of choice ? [quote, choice] : [quote]) {
    const block = parent.createEl('blockquote', { text: quotation.text });
    block.createSpan({ cls: 'questlog-muted', text: ` (${speakerOf(quotation)})` });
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
  addLine(foot, 'Score of the wording', scoreOf(reasons).toFixed(1));
  addLine(foot, 'Significance, which also weighs the subject and what followed', significance.toFixed(1));
}
