import { UsageProblem } from '../../problem';
import { addDays, type Day, isRealDay } from '../../time/calendar';
import { parseDay } from '../../time/parse-range';
import { type Period, weekBefore, weekOf } from './period';

/** What a `questlog` code block asks for. */
interface BlockRequest {
  readonly period: Period;
  readonly project?: string;
}

/** The note that holds a block. */
export interface BlockNote {
  readonly name: string;
  /** Its `date` property. */
  readonly date?: string;
}

const OPTIONS = ['day', 'week', 'project'];
const ISO_WEEK = /(?<!\d)(\d{4})-?W(\d\d?)(?!\d)/i;
const YEAR_FIRST = /(?<!\d)(\d{4})([-_. ]?)(\d\d)\2(\d\d)(?!\d)/;

/** A line each of `day: DATE`, `week: DATE` or `project: NAME`. What is not said is taken from the note. */
export function parseBlock(source: string, note: BlockNote, today: Day): BlockRequest {
  const options = optionsIn(source);
  const [day, week] = [options.get('day'), options.get('week')];
  if (day !== undefined && week !== undefined) throw new UsageProblem('Give either day or week, not both.');
  const project = options.get('project');
  if (project === '') throw new UsageProblem('Name the project, as in "project: shop", or remove that line.');

  if (day) return { period: onlyDay(parseDay(day, 'day', today)), project };
  if (week) return { period: weekNamed(week, today), project };
  const own = periodOfNote(note, today);
  return { period: week === undefined ? own : weekOf(own.since), project };
}

function optionsIn(source: string): Map<string, string> {
  const options = new Map<string, string>();
  for (const line of source.split('\n').filter((text) => text.trim())) {
    const [typed = '', ...value] = line.split(':');
    const name = typed.trim().toLowerCase();
    if (!OPTIONS.includes(name)) {
      throw new UsageProblem(
        `"${typed.trim()}" is not an option. Write lines such as "day: today", "week: last" or "project: shop".`,
      );
    }
    if (options.has(name)) throw new UsageProblem(`${name} is given twice. Give it once.`);
    options.set(name, value.join(':').trim());
  }
  return options;
}

const onlyDay = (day: Day): Period => ({ since: day, until: day });

function weekNamed(typed: string, today: Day): Period {
  if (/^this$/i.test(typed)) return weekOf(today);
  if (/^last$/i.test(typed)) return weekBefore(today);
  const week = isoWeekIn(typed) ?? maybeDay(typed, today);
  if (week) return weekOf(week.since);
  throw new UsageProblem(
    `week: "${typed}" is not a week. Write this, last, a number such as ${today.slice(0, 4)}-W10, or any day of the week.`,
  );
}

/** The first week of a year is the one with 4 January, and a week belongs to the year of its Thursday. */
function isoWeekIn(text: string): Period | undefined {
  const [, year, number] = ISO_WEEK.exec(text) ?? [];
  if (!year) return undefined;
  const week = weekOf(addDays(`${year}-01-04`, 7 * (Number(number) - 1)));
  return addDays(week.since, 3).startsWith(year) ? week : undefined;
}

function periodOfNote({ name, date = '' }: BlockNote, today: Day): Period {
  const [, year, , month, day] = YEAR_FIRST.exec(name) ?? [];
  const named = `${year}-${month}-${day}`;
  if (isRealDay(named)) return onlyDay(named);
  const found = isoWeekIn(name) ?? maybeDay(name, today) ?? maybeDay(date, today);
  if (found) return found;
  throw new UsageProblem(
    `This note has no day in its name or in a date property. Add a line such as "day: ${today}" or "week: this".`,
  );
}

function maybeDay(text: string, today: Day): Period | undefined {
  try {
    return onlyDay(parseDay(text, '', today));
  } catch (error) {
    if (error instanceof UsageProblem) return undefined;
    throw error;
  }
}
