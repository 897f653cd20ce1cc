import { Setting } from 'obsidian';
import { messageOf, UsageProblem } from '../../core/problem';
import type { Day, DayRange } from '../../core/time/calendar';
import { parseRange } from '../../core/time/parse-range';
import { afterTyping } from './controls';

const PRESETS = {
  week: 'Today and the last 7 days',
  month: 'Today and the last 30 days',
  all: 'Everything',
  dates: 'Between dates',
};
const LABELS = { since: 'Since', until: 'Until' };

export const lastDays = (days: number, today: Day): DayRange => parseRange({ days }, today);

interface RangeChoice {
  readonly today: Day;
  readonly range: DayRange;
  /** Gets undefined while the dates make no range; the chooser then says why. */
  readonly onChange: (range: DayRange | undefined) => void;
}

/** Adds a row of presets and dates. Returns a function that chooses a range as the user would. */
export function addRangeChooser(
  parent: HTMLElement,
  { today, range, onChange }: RangeChoice,
): (range: DayRange) => void {
  const presets: Record<string, DayRange | undefined> = {
    week: lastDays(7, today),
    month: lastDays(30, today),
    all: {},
  };
  const row = new Setting(parent).setName('Days');
  const dates = row.controlEl.createDiv('questlog-range-dates');
  const since = dates.createEl('input', { type: 'date', attr: { 'aria-label': LABELS.since } });
  dates.createSpan({ text: 'to' });
  const until = dates.createEl('input', { type: 'date', attr: { 'aria-label': LABELS.until } });
  const select = row.controlEl.createEl('select', { cls: 'dropdown', attr: { 'aria-label': 'Days' } });
  for (const [value, text] of Object.entries(PRESETS)) select.createEl('option', { value, text });

  function show(shown: DayRange): void {
    const isShown = (preset?: DayRange) =>
      preset && preset.since === shown.since && preset.until === shown.until;
    select.value = Object.keys(presets).find((name) => isShown(presets[name])) ?? 'dates';
    since.value = shown.since ?? '';
    until.value = shown.until ?? '';
    dates.toggle(select.value === 'dates');
    row.setErrorMessage(null);
  }

  function choose(chosen: DayRange): void {
    show(chosen);
    onChange(chosen);
  }

  function readDates(): DayRange | undefined {
    try {
      row.setErrorMessage(null);
      return parseRange(
        { since: typedIn(since, LABELS.since), until: typedIn(until, LABELS.until) },
        today,
        LABELS,
      );
    } catch (error) {
      row.setErrorMessage(messageOf(error));
      return undefined;
    }
  }

  select.addEventListener('change', () => {
    const preset = presets[select.value];
    if (preset) choose(preset);
    else dates.show();
  });
  const onTyped = afterTyping(() => dates.isShown() && onChange(readDates()));
  dates.addEventListener('input', onTyped);
  show(range);
  return choose;
}

function typedIn(input: HTMLInputElement, label: string): string | undefined {
  if (input.validity.badInput)
    throw new UsageProblem(`${label} is not a whole date. Finish it, or clear it.`);
  return input.value || undefined;
}
