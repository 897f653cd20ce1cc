/** The little English grammar that a title needs: a report becomes an order, and a question a topic. */

const words = (list: string): string[] => list.trim().split(/\s+/);

/** Verbs that change how something is, as against those that look at it or report on it. */
const CHANGES = words(`
  accept add adopt align allow always apply archive avoid backfill base batch block build bump bundle cache call cap
  centralise centralize change collapse combine compute configure consolidate convert copy create cut decouple default defer
  define delete deploy deprecate derive detect disable display document downgrade drop embed emit enable encrypt enforce
  exclude export expose extend extract fall fetch filter flatten fold follow gate generate group handle hide host ignore
  implement import include increase inline install integrate introduce isolate keep leave limit load lock log lower make
  map mark merge migrate mirror mock model move name never normalise normalize offer omit parse pass persist pin place
  point poll prefer prefix preserve prevent publish put queue raise record redesign redirect reduce refactor reject remove
  rename render reorder replace require restore restrict restructure retry return reuse revert rework rewrite route save scope
  send separate serve set share ship show simplify skip sort split squash standardise standardize stay stick stop store
  stream strip support swap switch sync throw track treat trigger turn unify update upgrade use validate wire wrap write`);

const IRREGULAR = {
  built: 'build',
  kept: 'keep',
  left: 'leave',
  made: 'make',
  rewrote: 'rewrite',
  hid: 'hide',
};

const BASE_FORMS = new Map([
  ...CHANGES.flatMap((verb) => {
    const stems = [verb.replace(/e$/, ''), verb.replace(/y$/, 'i'), verb + verb.slice(-1)];
    return [verb, ...stems.flatMap((stem) => [`${stem}ed`, `${stem}ing`])].map(
      (form) => [form, verb] as const,
    );
  }),
  ...Object.entries(IRREGULAR),
]);

/** "Keeping tsc" and "Kept tsc" give "keep tsc". Undefined unless the text opens with a verb of change. */
export function asOrder(text: string): string | undefined {
  const [opening = '', word = ''] = /^(?:(?:only|just|also|fully) )?([a-z]+)(?= )/i.exec(text) ?? [];
  const verb = BASE_FORMS.get(word.toLowerCase());
  return verb && verb + text.slice(opening.length);
}

/** The text is an order as it stands, and not a report such as "added a cache". */
export const isOrder = (text: string): boolean =>
  text.toLowerCase().endsWith(asOrder(text)?.toLowerCase() ?? '\n');

const REFUSAL =
  /^(?:let'?s not|(?:we|you) should ?n[o']?t|(?:i|we) (?:do not|don'?t) (?:want|need) to|no need to|don'?t) /i;

const SUGGESTION = /^(?:how|what) about,? (?=[a-z]+ing )/i;
const ROUNDABOUT = /^(?:(?:investigate|check|look into it|try) and(?: also| then)?|potentially) /i;
const AFTER_CONDITION =
  /^((?:if|when|once) [^,]{5,80}), (?:then )?(?:we|you) (?:should|can|could|need to) (?!not |be )/i;

/** "Let's not cache it" gives "do not cache it", and "how about caching it" gives "cache it". */
export function withPlainOrder(text: string): string {
  const suggested = SUGGESTION.test(text) ? asOrder(text.replace(SUGGESTION, '')) : undefined;
  return (suggested ?? text)
    .replace(REFUSAL, 'do not ')
    .replace(ROUNDABOUT, '')
    .replace(/^get rid of /i, 'remove ')
    .replace(AFTER_CONDITION, '$1, ');
}

/** Where the subject of a question ends. */
const VERB = new RegExp(
  ` (?=(?:also |still |only |ever |just )?(?:${[
    '[a-z]{3,12}(?:i[sz]e|ify|icate)',
    ...words(
      'become count replace be have do get go live appear happen work look behave run see find take come contain specify',
    ),
    ...words(
      'land start end last open fail stay use show include support require allow create return handle',
    ),
  ].join('|')})\\b)`,
);

/** "users find their key" gives "users should find their key". */
const withShould = (clause: string, modal = 'should'): string | undefined =>
  VERB.test(clause) ? clause.replace(VERB, ` ${modal} `) : undefined;

type Rewrite = readonly [RegExp, (...parts: string[]) => string | undefined];

const WE = '(?:(?:should|shall|do|can) (?:i|we)|(?:do|would) you (?:want|like|prefer)(?: me| us)? to|to)';
const ASKS_TASTE = `(?:(?:do|would) you (?:prefer|want|like)|${WE} (?:use|take|go with|pick|choose)|(?:feels|seems|works|is) (?:right|best))`;
const frame = (source: string) => new RegExp(`^${source}$`, 'i');

/** The first that matches wins. */
const TOPICS: readonly Rewrite[] = [
  [frame('what (?:should happen|happens) (.+)'), (when) => when],
  [frame('what should (.+) (?:be|look like)'), (thing) => thing],
  [frame(`(?:which|what) (.+?) ${ASKS_TASTE}(.*)`), (thing, rest) => thing + rest],
  [
    frame(`(?:which|what) (.+?) should (.+) (?:use|have|take|follow)`),
    (thing, owner) => `${thing} for ${owner}`,
  ],
  [frame(`how ${WE} (?:handle|deal with|approach) (.+)`), (thing) => thing],
  [frame(`(?:how|where|when) ${WE} (.+)`), (action) => action],
  [frame(`(?:(?:should|shall) (?:i|we)|(?:do you )?want (?:me )?to) (.+?)(?:,? or .+)?`), (action) => action],
  [frame('how should (.+) be (?:handled|done|resolved|structured|implemented)'), (thing) => thing],
  [frame('(where|when) should (.+)'), (word, clause) => withShould(`${word} ${clause}`) ?? clause],
  [frame('how should (.+)'), (clause) => withShould(clause) ?? clause],
  [
    frame('(how (?:long|often|many \\S+|much \\S+)) (?:do|does|should|will) (.+)'),
    (how, clause) => `${how} ${clause}`,
  ],
  [frame("what(?:'s| is| are) (.+)"), (thing) => thing],
  [
    frame('(?:which|what) (.+?) should (.+)'),
    (thing, rest) =>
      VERB.exec(` ${rest}`)?.index === 0 ? `${thing} that ${rest}` : `${thing} ${withShould(rest) ?? rest}`,
  ],
  [
    frame('(?:should|what should|who should) (.+)'),
    (clause) => /^(?:be )?(.+)/.exec(clause.split(VERB)[0] ?? '')?.[1],
  ],
];

/** What a question is about, as a phrase that an answer can follow. Undefined for a form that is not known. */
export function topicOfQuestion(question: string): string | undefined {
  for (const [pattern, rewrite] of TOPICS) {
    const match = pattern.exec(question);
    if (match) return rewrite(...match.slice(1))?.replace(/^(?:the|an?|your) /i, '');
  }
  return undefined;
}

/** "Should drafts be public" and a no give "drafts should not be public". */
export function statementOf(question: string, isAffirmed: boolean): string | undefined {
  if (/ or /.test(question)) return undefined;
  const action = frame(`(?:${WE}|want me to) (.+)`).exec(question)?.[1];
  if (action) return isAffirmed ? action : `do not ${action}`;
  const clause = /^should (.+)/i.exec(question)?.[1];
  return clause && withShould(clause, isAffirmed ? 'should' : 'should not');
}
