import type { TemplateName } from '../formats/settings';
import { RECORD_TEMPLATE } from './decisions/entry-view';
import { LOG_TEMPLATE } from './decisions/log';
import { STAR_TEMPLATE } from './decisions/star';
import { LESSONS_TEMPLATE } from './lessons/page';
import { NOTE_TEMPLATE } from './notes/view';
import { REVIEW_TEMPLATE } from './review/page';

/** A page's template as shipped, and a view with every field that a replacement may use. */
interface BuiltInTemplate {
  readonly text: string;
  readonly example: object;
}

export const TEMPLATES: Readonly<Record<TemplateName, BuiltInTemplate>> = {
  note: NOTE_TEMPLATE,
  log: LOG_TEMPLATE,
  decision: RECORD_TEMPLATE,
  star: STAR_TEMPLATE,
  lessons: LESSONS_TEMPLATE,
  review: REVIEW_TEMPLATE,
};
