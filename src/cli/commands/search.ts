import { DETOUR_CLASSES } from '../../core/analysis/detours/tree';
import { UsageProblem } from '../../core/problem';
import { fold, parseQuery } from '../../core/search/query';
import { SPEAKERS } from '../../core/search/rank';
import { oneLine, shorten, withCommas } from '../../core/text/wording';
import type { Calendar } from '../../core/time/calendar';
import { parseRange } from '../../core/time/parse-range';
import { citationOf } from '../../core/why/wording';
import { type Hit, SearchIndex } from '../../workflows/search';
import { limitOf } from '../shell/arguments';
import type { Command } from '../shell/command';
import type { Shell } from '../shell/shell';

const CLASSES = ['decision', 'detour', ...DETOUR_CLASSES] as const;
const USUAL_LIMIT = 10;
const HITS_WITH_REPLY = 3;
const LONGEST_TITLE = 120;

export const search: Command = {
  name: 'search',
  summary: 'Find what was said, run and decided, in every project',
  operands: 'WORD...',
  options: {
    since: { value: 'DATE', help: 'from this day on' },
    until: { value: 'DATE', help: 'up to this day' },
    speaker: { value: 'WHO', help: SPEAKERS.join(' or ') },
    class: { value: 'CLASS', help: CLASSES.join(', ') },
    limit: { value: 'N', help: `the most hits to show; default: ${USUAL_LIMIT}` },
  },
  async run(shell) {
    if (shell.operands.length === 0) {
      throw new UsageProblem(`Give the words to look for, as in: questlog search retry '"rate limit"'`);
    }
    const query = shell.operands.join(' ');
    // A slip is reported before the first run has read everything.
    parseQuery(query);
    const filters = {
      range: parseRange({ since: shell.value('since'), until: shell.value('until') }, shell.today),
      speaker: choice(shell, 'speaker', SPEAKERS),
      class: choice(shell, 'class', CLASSES),
    };
    const limit = limitOf(shell, USUAL_LIMIT);
    const workspace = shell.readOnlyWorkspace;
    const index = await new SearchIndex().load(workspace, await shell.projects());
    const { hits, total, advice } = await index.search(query, filters, limit);

    const { calendar } = workspace;
    const more =
      total > hits.length && `${hits.length} of ${withCommas(total)}. Add a word, or raise --limit.`;
    return {
      json: { hits: hits.map((hit) => asJson(hit, calendar)), total, advice },
      text: [...hits.map((hit, place) => describe(hit, place, calendar)), more, advice]
        .filter(Boolean)
        .join('\n'),
    };
  },
};

function choice<Name extends string>(shell: Shell, option: string, names: readonly Name[]): Name | undefined {
  const typed = shell.value(option);
  const name = names.find((known) => known === typed?.toLowerCase());
  if (typed === undefined || name) return name;
  throw new UsageProblem(`--${option}: "${typed}" is not known. Choose from ${names.join(', ')}.`);
}

function describe(hit: Hit, place: number, { dayOf }: Calendar): string {
  const { role, kind, decision, excerpt, reply } = hit;
  const labels = new Set([role, kind, decision && 'decision', hit.class, hit.abandoned && 'abandoned']);
  const shown = [...labels].filter((label) => label && label !== 'event' && label !== 'words');
  const isTold = kind === 'decision' || fold(excerpt.text).includes(fold(decision ?? ''));
  return [
    `${dayOf(hit.time)} ${hit.project.slug} ${citationOf(hit)} ${shown.join(', ')}`,
    excerpt.text,
    decision && !isTold && `Decision: ${shorten(oneLine(decision), LONGEST_TITLE)}`,
    reply && place < HITS_WITH_REPLY && `Reply: ${reply}`,
  ]
    .filter(Boolean)
    .join('\n  ');
}

const asJson = ({ project, time, excerpt, ...hit }: Hit, { stampOf }: Calendar) => ({
  project: project.slug,
  ...hit,
  class: hit.class ?? 'normal',
  time: stampOf(time),
  excerpt: excerpt.text,
  marks: excerpt.marks,
});
