import { sentenceHas } from '../../language/cues';
import { countShared, keywords } from '../../language/meaning';
import { identifiersIn, technologiesIn } from '../../language/technologies';
import { liveTurns } from '../../session/calls';
import type { Session, Turn } from '../../session/session';
import { hash } from '../../text/hash';
import { sentences, shorten } from '../../text/wording';
import { standsAlone, statesChoice } from '../conversation/clarity';
import { exchangesOf } from '../conversation/exchange';
import { plain } from '../conversation/plain-text';
import { titleOf, titleOfOption } from '../conversation/title';
import { reason, weighWording } from '../conversation/wording';
import { acceptedPlansIn, planPurpose, planTitle } from '../work/plans';
import { categoryOf } from './category';
import type { Decision, Quotation } from './decision';
import { planQuotation, quotation } from './finding';
import { stanceOf } from './reversals';
import { significanceOf } from './significance';

/** One entry in a plan's section on decisions. Both parts are verbatim. */
interface Item {
  readonly text: string;
  readonly why?: string;
}

const MOST_ITEMS = 12;
const LONGEST_TITLE = 110;

/**
 * The decisions that accepted plans list. One that only repeats a decision in `known` is left out.
 * An item is named by its words, so it counts once when the plan is revised or opens another session.
 */
export function findPlanDecisions(session: Session, known: readonly Decision[]): Decision[] {
  const found = new Map<string, Decision>();
  for (const turn of liveTurns(session)) {
    for (const plan of acceptedPlansIn([turn])) {
      for (const item of itemsIn(plan).slice(0, MOST_ITEMS)) {
        const decision = decisionOf(session, turn, plan, item);
        if (!found.has(decision.id)) found.set(decision.id, decision);
      }
    }
  }
  const isKnown = ({ title, quote }: Decision) =>
    known.some(
      (other) => other.messages.some(({ turn }) => turn === quote.turn) || repeats(title, other.title),
    );
  return [...found.values()].filter((decision) => keywords(decision.title).length >= 2 && !isKnown(decision));
}

function decisionOf(session: Session, turn: Turn, plan: string, { text, why }: Item): Decision {
  const key = `plan:${hash(text)}`;
  const title = titleOfItem(text);
  const words = planQuotation(turn, text);
  const origin = originOf(title, session, turn);
  const purpose = planPurpose(plan);
  const decision: Omit<Decision, 'significance'> = {
    id: hash(key),
    session: session.id,
    messages: [{ turn: turn.id, key }],
    lines: session.turns.find(({ id }) => id === origin?.turn)?.lines ?? [],
    time: turn.time,
    attribution: origin ? 'user-directed' : 'claude-proposed',
    category: categoryOf({ gist: text, files: [] }),
    title,
    titleBy: 'plan',
    standsAlone: standsAlone(title),
    plan: plain(planTitle(plan) ?? 'Untitled plan'),
    quote: origin ?? words,
    choice: origin && words,
    context: purpose === '' ? undefined : planQuotation(turn, purpose),
    options: [],
    rationale: why === undefined ? undefined : planQuotation(turn, why),
    commits: [],
    files: [],
    technologies: [...new Set([...technologiesIn(text), ...identifiersIn(text)])],
    ...stanceOf(title),
    reasons: [{ cue: 'an accepted plan lists it as a decision', weight: 4 }],
    confidence: 1,
    sure: true,
    major: origin !== undefined,
  };
  return { ...decision, significance: significanceOf(decision, 0) };
}

/** The sentence in which the user had asked for this before the plan was written. */
function originOf(title: string, session: Session, plan: Turn): Quotation | undefined {
  const earlier = exchangesOf(session).filter(({ turn }) => turn.time < plan.time && !turn.abandoned);
  for (const { turn, passage, subject } of earlier.toReversed()) {
    if (countShared(keywords(title), subject) < 3) continue;
    const asked = weighWording(passage).sentences.find(
      ({ text, isDirective }) => isDirective && repeats(title, text),
    );
    if (asked) return quotation(turn, asked.text);
  }
  return undefined;
}

/** Most of the title's words are in the other text, and neither gives up what the other takes up. */
function repeats(title: string, other: string): boolean {
  const [ours, theirs] = [stanceOf(title), stanceOf(other)];
  const shared = countShared(ours.adopted, theirs.adopted);
  return (
    shared >= 3 && shared >= ours.adopted.length * 0.6 && countShared(ours.adopted, theirs.givenUp) === 0
  );
}

const LABELLED = /^\*\*(.{2,100}?)[:：]?\*\*\s?[:：|—–-]?\s?(.*)/;
const NUMBER = /^(?:(?:Decision|D) ?\d{1,2}|\d{1,2})[.:)]? ?[—–-]? /;

/** "**Format**: JSON lines. They can be appended." gives "Format: JSON lines". */
function titleOfItem(text: string): string {
  const [, label, rest = ''] = LABELLED.exec(text) ?? [];
  if (label === undefined)
    return titleOf(sentences(text.replace(NUMBER, '').replace(' | ', ': '))[0] ?? text);
  const name = titleOfOption(label.replace(NUMBER, ''));
  const choice = titleOfOption(sentences(rest)[0] ?? '');
  const both = `${name}: ${choice}`;
  const isEnough =
    choice === '' ||
    (standsAlone(name) && ((!standsAlone(both) && statesChoice(name)) || keywords(name).length > 4));
  return isEnough ? name : shorten(both, LONGEST_TITLE);
}

const HEADING = /^(?:(#{1,6}) +(.+)|\*\*([^*]{3,60})\*\*[^*]{0,16}$)/;
const BULLET = /^(?:[-*]|\d{1,2}[.)]) +(\S.*)/;
/** A line of bold text heads a list, below any real heading. */
const BOLD_LEVEL = 7;

/** The bullets, table rows and subheadings under each heading that announces decisions. */
function itemsIn(plan: string): Item[] {
  const lines = plan.replace(/^```[^]*?^```/gm, '').split('\n');
  const headings = lines.flatMap((line, index) => {
    const [whole, marks, name, bold] = HEADING.exec(line) ?? [];
    return whole ? [{ index, level: marks?.length ?? BOLD_LEVEL, name: name ?? bold ?? '' }] : [];
  });
  const isWanted = ({ level, name }: (typeof headings)[number]) =>
    level > 1 && sentenceHas(name, (pack) => pack.choices.planSection);
  return headings.filter(isWanted).flatMap(({ index, level }) => {
    const end = headings.find((next) => next.index > index && next.level <= level)?.index ?? lines.length;
    const below = headings.filter(
      (next) => next.index > index && next.index < end && next.level < BOLD_LEVEL,
    );
    if (below.length > 0) return below.filter((next) => !isWanted(next)).map(({ name }) => ({ text: name }));
    const body = lines.slice(index + 1, end);
    return [...body.flatMap(bulletIn), ...rowsIn(body)];
  });
}

function bulletIn(line: string): Item[] {
  const text = BULLET.exec(line)?.[1];
  if (text === undefined) return [];
  const [, ...rest] = sentences(text);
  return [{ text, why: rest.find((words) => sentenceHas(words, reason)) }];
}

/** A table gives the decision and its reason, or a subject, the choice and perhaps the reason. */
function rowsIn(lines: readonly string[]): Item[] {
  const [header, , ...rows] = lines
    .filter((line) => line.startsWith('|'))
    .map((line) => line.split('|').slice(1, -1));
  const whyAt =
    header?.findIndex((name) => sentenceHas(name.trim(), (pack) => pack.choices.planReason)) ?? -1;
  const first = header?.[0]?.trim() === '#' ? 1 : 0;
  return rows.map((cells) => ({
    text: cells
      .slice(first, whyAt > first ? Math.min(whyAt, first + 2) : first + 2)
      .join('|')
      .trim(),
    why: cells[whyAt]?.trim() || undefined,
  }));
}
