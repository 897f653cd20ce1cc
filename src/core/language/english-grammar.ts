/** The little English grammar that a title needs: a report or a wish becomes an order. */

export const words = (list: string): string[] => list.trim().split(/\s+/);

/** Verbs that change how something is, as against those that look at it or report on it. */
export const CHANGES = words(`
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
