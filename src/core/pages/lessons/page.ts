import type { LessonQuote } from '../../analysis/insights/occurrences';
import { hash } from '../../text/hash';
import { fencedBlock, inline, wikilink } from '../../text/quote';
import { renderPage } from '../../text/template';
import { plural, shorten } from '../../text/wording';
import type { Calendar, Day } from '../../time/calendar';
import { describeCost, describeHolding, fileOf, type Lesson } from './lesson';
import text from './lessons.md?raw';

interface LessonsPage {
  readonly project: string;
  readonly day: Day;
  readonly lessons: readonly Lesson[];
}

export function renderLessons(
  template: string,
  { project, day, lessons }: LessonsPage,
  calendar: Calendar,
): string {
  const view = {
    project: inline(project),
    date: day,
    total: plural(lessons.length, 'lesson'),
    file: fileOf(lessons).replace(' and ', '` and `'),
    lessons: lessons.map((lesson, index) => lessonView(lesson, index + 1, calendar)),
  };
  const properties = {
    date: day,
    type: 'lessons',
    project,
    tags: ['questlog', 'lessons'],
    lessons_found: lessons.length,
    questlog_format: 1,
  };
  return renderPage(template, view, properties);
}

function lessonView(lesson: Lesson, number: number, calendar: Calendar) {
  return {
    number,
    id: lesson.id,
    title: inline(lesson.title),
    class: lesson.class,
    cost: describeCost(lesson, calendar),
    snippet: fencedBlock(lesson.snippet),
    modelWritten: lesson.modelWritten ?? false,
    held: lesson.held ? inline(describeHolding(lesson.held, calendar)) : '',
    quotes: lesson.quotes.map((quote) => ({
      text: inline(shorten(quote.text, 200)),
      source: sourceOf(quote, calendar),
    })),
  };
}

function sourceOf({ questPath, turn, time }: LessonQuote, calendar: Calendar): string {
  const label = `${calendar.dayOf(time)}, ${turn}`;
  return questPath ? wikilink(questPath, label, turn) : label;
}

/** What a page tells of a lesson. A page that would tell nothing new is not written. */
export const coverOf = (lesson: Lesson): string =>
  lesson.isReworded ? `${countsOf(lesson)}:${hash(lesson.snippet).slice(0, 10)}` : countsOf(lesson);

const countsOf = ({ id, count, held }: Lesson): string => `${id}:${count}${held ? ':held' : ''}`;

/** Version 1.0.0 did not record the user's wording, so of its pages only the text can show that. */
export const tells = (
  page: { readonly covers: readonly string[]; readonly text?: string },
  lesson: Lesson,
): boolean =>
  page.covers.includes(coverOf(lesson)) ||
  (page.covers.includes(countsOf(lesson)) && page.text?.includes(fencedBlock(lesson.snippet)) === true);

const exampleLesson: ReturnType<typeof lessonView> = {
  number: 1,
  id: '',
  title: '',
  class: 'dead-end',
  cost: '',
  snippet: '',
  modelWritten: false,
  held: '',
  quotes: [{ text: '', source: '' }],
};

export const LESSONS_TEMPLATE = {
  text,
  example: { project: '', date: '', total: '', file: '', lessons: [exampleLesson] },
};
