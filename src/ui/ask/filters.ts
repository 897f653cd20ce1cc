import { DETOUR_CLASSES } from '../../core/analysis/detours/tree';
import type { Day } from '../../core/time/calendar';
import { CLASS_NAMES } from '../../tree/parts/wording';
import type { SearchFilters } from '../../workflows/search';
import { lastDays } from '../parts/range-chooser';

export interface Filters {
  readonly chosen: (today: Day) => SearchFilters;
  /** With one project there is nothing to choose. */
  readonly offerProjects: (slugs: readonly string[]) => void;
}

/** The first of a list lets everything through. */
type Choices<Value> = readonly (readonly [label: string, value?: Value])[];

const DAYS: Choices<number> = [
  ['Any time'],
  ['Last 7 days', 7],
  ['Last 30 days', 30],
  ['Last 90 days', 90],
  ['Last year', 365],
];
const SPEAKERS: Choices<SearchFilters['speaker']> = [['Anyone'], ['You', 'user'], ['The agent', 'agent']];
const CLASSES: Choices<SearchFilters['class']> = [
  ['Any turn'],
  ['Decisions', 'decision'],
  ['Any detour', 'detour'],
  ...DETOUR_CLASSES.map(
    (name) => [CLASS_NAMES[name].replace(/^./, (first) => first.toUpperCase()), name] as const,
  ),
];

export function addFilters(parent: HTMLElement, onChange: () => void): Filters {
  function addChoice<Value>(name: string, initial: Choices<Value>) {
    const el = parent.createEl('select', { cls: 'dropdown', attr: { 'aria-label': name } });
    let choices: Choices<Value> = [];
    const value = () => choices[el.selectedIndex]?.[1];
    const showState = () => el.toggleClass('is-active', el.selectedIndex > 0);
    function offer(offered: Choices<Value>): void {
      const kept = value();
      choices = offered;
      el.empty();
      for (const [text] of offered) el.createEl('option', { text });
      el.selectedIndex = Math.max(
        0,
        offered.findIndex(([, each]) => each === kept),
      );
      el.toggle(offered.length > 2);
      showState();
    }
    el.addEventListener('change', () => {
      showState();
      onChange();
    });
    offer(initial);
    return { value, offer };
  }

  const project = addChoice<string>('Project', []);
  const days = addChoice('Days', DAYS);
  const speaker = addChoice('Speaker', SPEAKERS);
  const turnClass = addChoice('Kind of turn', CLASSES);
  return {
    offerProjects: (slugs) =>
      project.offer([['All projects'], ...slugs.map((slug) => [slug, slug] as const)]),
    chosen(today) {
      const count = days.value();
      const range = count === undefined ? undefined : lastDays(count - 1, today);
      return { project: project.value(), range, speaker: speaker.value(), class: turnClass.value() };
    },
  };
}
