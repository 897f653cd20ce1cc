// Turns the agent's question into words that its answer can follow in a title. A form that is not known gives nothing.
import { CHANGES, isOrder, words } from './english-grammar';

const VERBS = new Set([
  ...CHANGES,
  ...words(`
    appear affect become behave close come contain count cover do end fail find flow get go happen have invoke land last
    live look open present reflect relate respect run see specify start take target work`),
]);
const isVerb = (word = ''): boolean => VERBS.has(word) || /^[a-z]{3,12}(?:i[sz]e|ify|icate)$/.test(word);
const FUNCTION_WORD =
  /^(?:the|an?|this|that|these|those|each|every|our|your|its|of|to|for|in|on|from|with|without|and|or|who)$|['’]s$/;
const PLURAL = /^[a-z]{2,12}[^sui]s$/;
const ADVERB = /^(?:also|still|only|ever|just|always|actually|[a-z]{4,12}ly)$/;

/** Undefined where it is in doubt: in "the daily sync job run", two words could be the verb. */
function splitAtVerb(clause: string): { readonly subject: string; readonly predicate: string } | undefined {
  const parts = clause.split(' ');
  const mayBeVerb = (word: string, before: string, at: number) =>
    !FUNCTION_WORD.test(before) &&
    (isVerb(word) ||
      (at <= 2 &&
        PLURAL.test(before) &&
        !FUNCTION_WORD.test(word) &&
        !ADVERB.test(word) &&
        !word.endsWith('ed')));
  const [first = 0, second = Infinity] = parts.flatMap((word, at) =>
    at > 0 && mayBeVerb(word, parts[at - 1] ?? '', at) ? at : [],
  );
  const verb = parts.includes('be') ? parts.indexOf('be') : second - first > 2 ? first : 0;
  if (verb === 0) return undefined;
  const start = verb > 1 && ADVERB.test(parts[verb - 1] ?? '') ? verb - 1 : verb;
  return { subject: parts.slice(0, start).join(' '), predicate: parts.slice(start).join(' ') };
}

/** "users find their key" gives "users should find their key". */
function withModal(clause: string, modal = 'should'): string | undefined {
  const { subject, predicate } = splitAtVerb(clause) ?? {};
  return subject && `${subject} ${modal} ${predicate}`;
}

/** "the user see first" gives "the user sees first". */
function inThirdPerson(clause: string): string | undefined {
  const { subject, predicate = '' } = splitAtVerb(clause) ?? {};
  const inflected = predicate
    .replace(/^have\b/, 'ha')
    .replace(/^(\w+[^aeiou])y\b/, '$1ie')
    .replace(/^\w+(?:ch|sh|s|x|o)\b/, '$&e');
  return subject && !ADVERB.test(predicate.split(' ')[0] ?? '')
    ? `${subject} ${inflected.replace(/^\w+/, '$&s')}`
    : undefined;
}

const joined = (...parts: readonly (string | undefined)[]): string | undefined =>
  parts.includes(undefined) ? undefined : parts.join(' ');

type Rewrite = readonly [RegExp, (...parts: string[]) => string | undefined];

const WE = '(?:(?:should|shall|do|can) (?:i|we)|(?:do|would) you (?:want|like|prefer)(?: me| us)? to|to)';
const ASKS_TASTE = `(?:(?:do|would) you (?:prefer|want|like)(?: to (?:use|target|go with))?|${WE} (?:use|take|go with|pick|choose)|(?:feels|seems|works|is) (?:right|best))`;
const HOW = 'where|when|how(?: many \\S+| much \\S+| \\w+)?';
const frame = (source: string) => new RegExp(`^${source}$`, 'i');

/** The first that matches wins. */
const TOPICS: readonly Rewrite[] = [
  [frame('what (?:should happen|happens) ((?:when|if|on|after) .+)'), (when) => when],
  [frame('((?:when|if) .+), what (?:should happen|happens)'), (when) => when],
  [frame('what should (.+) (?:be|become|look like)'), (thing) => thing],
  [frame(`(?:which|what) (.+?) ${ASKS_TASTE}(.*)`), (thing, rest) => thing + rest],
  [frame(`(how much .+?) ${ASKS_TASTE}(.*)`), (thing, rest) => thing + rest],
  [
    frame(`(?:which|what) (.+?) should (.+) (?:use|have|take|follow)`),
    (thing, owner) => `${thing} for ${owner}`,
  ],
  [frame(`(?:how|what) ${WE} (?:handle|deal with|approach|do about|do with) (.+)`), (thing) => thing],
  [frame(`(how|where|when|what) ${WE} (.+)`), (word, action) => `${word} to ${action}`],
  [frame('how should (.+) be (?:handled|done|resolved|structured|implemented)'), (thing) => thing],
  [frame(`(${HOW}|what|who) should (.+)`), (word, clause) => joined(word, withModal(clause))],
  [frame(`(${HOW}|what) does (.+)`), (word, clause) => joined(word, inThirdPerson(clause))],
  [frame(`(${HOW}) do (.+)`), (word, clause) => `${word} ${clause}`],
  [
    frame(`(${HOW}) (is|are) (.+?) (\\w{3,20}ed\\b.*)`),
    (word, is, thing, done) => `${word} ${thing} ${is} ${done}`,
  ],
  [frame("what(?:'s| is| are) (.+)"), (thing) => thing],
  [
    frame('(?:which|what) (.+?) should (.+)'),
    (thing, rest) =>
      /^be /.test(rest) || isVerb(rest.split(' ')[0])
        ? `${thing} to ${rest}`
        : joined(thing, withModal(rest)),
  ],
];

/** "Where should drafts live" gives "where drafts should live". */
export function topicOfQuestion(question: string): string | undefined {
  for (const [pattern, rewrite] of TOPICS) {
    const match = pattern.exec(question);
    if (match) return rewrite(...match.slice(1))?.replace(/^(?:the|an?|your) /i, '');
  }
  return undefined;
}

/** "Should drafts be public or private" is about "drafts", which is less than a topic. */
export function subjectOfQuestion(question: string): string | undefined {
  const clause = /^should (?!(?:i|we|it|this) )(?:the |an? )?(.+)/i.exec(question)?.[1];
  return clause && splitAtVerb(clause)?.subject;
}

/** "Should drafts be public" and a no give "drafts should not be public". */
export function statementOf(question: string, isAffirmed: boolean): string | undefined {
  if (/ or /.test(question)) return undefined;
  const action = frame(`(?:${WE}|want me to) (.+)`).exec(question)?.[1] ?? (isOrder(question) && question);
  if (action) return isAffirmed ? action : `do not ${action.replace(/^\w/, (first) => first.toLowerCase())}`;
  const clause = /^should (.+)/i.exec(question)?.[1];
  return clause && withModal(clause, isAffirmed ? 'should' : 'should not');
}
