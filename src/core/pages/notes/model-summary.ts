import type { Facts } from '../../analysis/analyse';
import type { Summary } from '../../analysis/refinement/prose';
import { maxBy, sumBy } from '../../collections';
import { MINUTE } from '../../time/calendar';
import { citedText } from './citations';
import type { Work } from './evidence';
import { titleCase } from './title';

/** A block ends with a sample of the agent's turns, which may be a little before its last. */
const SLACK = 10 * MINUTE;

/** What the user's model wrote about the work of one note. */
interface ModelSummary {
  readonly title?: string;
  /** Safe Markdown, one for each sitting. */
  readonly paragraphs: readonly string[];
}

/** A session may reach over several notes, so each takes the sentences whose evidence lies in its hours. */
export function modelSummaryOf({ sessions, requests, start, end }: Work): ModelSummary {
  const told = sessions.flatMap((session) =>
    (session.prose?.summaries ?? []).flatMap((summary) => {
      const sentences = summary.sentences.filter(({ time }) => time >= start && time <= end + SLACK);
      return sentences.length > 0 ? { session, summary, sentences } : [];
    }),
  );
  const editsOf = ({ id }: Facts) =>
    sumBy(requests, ({ session, edits }) => (session === id ? edits.length : 0));
  const busiest = maxBy(sessions, editsOf);
  const isMostlyHere = ({ sentences }: Summary, here: number) => here * 2 > sentences.length;
  const leading = maxBy(
    told.filter(
      ({ session, summary, sentences }) => session === busiest && isMostlyHere(summary, sentences.length),
    ),
    ({ sentences }) => sentences.length,
  );
  const title = leading?.summary.title;
  return {
    title: title && titleCase(title),
    paragraphs: told.map(({ session, sentences }) => citedText(sentences, session.questPath)),
  };
}
