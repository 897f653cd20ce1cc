import type { Decision } from '../analysis/decisions/decision';
import type { WorkRequest } from '../analysis/work/requests';
import type { Commit } from '../history/commit';
import { isGitsSquash, squashedSubjects } from '../history/subject';
import { commitUrl } from '../history/web-link';
import type { TurnRef } from '../session/session';
import { oneLine, shorten, shownTitle } from '../text/wording';
import { courseOf } from './course';
import { type Lead, originOf, type ProjectRecord } from './origin';
import type { Cited, StoryChange, StoryDecision } from './story';

const LONGEST_QUOTATION = 400;

/** All that the record says of one change. */
export function explain(lead: Lead, record: ProjectRecord): StoryChange {
  const { commit, edit } = lead;
  const { tie, request } = originOf(lead, record);
  const session = record.sessions.get(tie?.session ?? '');
  const { decisions = [], detours = [] } = session ? courseOf(lead, { tie, request }, session) : {};
  const time = commit?.time ?? edit?.time;
  const revert = commit && record.revertedBy.get(commit.hash);
  return {
    time,
    commit: commit && { hash: commit.hash, subject: commit.subject, url: commitUrl(record.history, commit) },
    reason: commit && reasonIn(commit),
    revertedBy: revert?.hash,
    tie: tie && { ...tie, questPath: session?.questPath },
    request: request && { ...cite(request, record), kind: request.kind, text: wordsOf(request) },
    decisions: decisions.map((decision) => storyDecisionOf(decision, record, revert !== undefined)),
    wrongTurns: detours.map(({ id, class: detourClass, highlight, evidence, refs }) => {
      // A backtrack's own words are the new way. The wrong turn is what it gave up.
      const wrong = detourClass === 'backtrack' ? refs : [id];
      const said = session?.requests.find(({ turn }) => wrong.includes(turn));
      const text =
        (said && wordsOf(said)) || (detourClass === 'backtrack' ? evidence : highlight) || evidence;
      return { ...cite({ session: tie?.session ?? '', turn: id }, record), class: detourClass, text };
    }),
    note: time === undefined ? undefined : record.noteOf(tie?.session ?? '', time),
  };
}

function storyDecisionOf(decision: Decision, record: ProjectRecord, isReverted: boolean): StoryDecision {
  const { status = 'accepted', replacedBy } = record.standings.get(decision.id) ?? {};
  const citeQuote = ({ session, quote }: Decision) => cite({ session, turn: quote.turn }, record);
  return {
    ...citeQuote(decision),
    title: shownTitle(decision),
    by: decision.attribution === 'claude-autonomous' ? 'agent' : 'user',
    sure: Boolean(decision.sure),
    rationale: decision.rationale && quotable(decision.rationale.text),
    status: isReverted && status === 'accepted' ? 'reverted' : status,
    replacedBy: replacedBy && {
      ...citeQuote(replacedBy),
      title: shownTitle(replacedBy),
      time: replacedBy.time,
    },
    page: record.pageOf(decision),
  };
}

const cite = ({ session, turn }: TurnRef, { sessions }: ProjectRecord): Cited => ({
  session,
  turn,
  questPath: sessions.get(session)?.questPath,
});

const quotable = (text: string): string => shorten(oneLine(text), LONGEST_QUOTATION);

const wordsOf = ({ kind, plan, sentences }: WorkRequest): string =>
  quotable([kind === 'plan' && plan, sentences.join(' ')].filter(Boolean).join(': '));

const BOILERPLATE = /^(?:[\w-]+-(?:by|id|session|checkpoint): |\W*Generated with |-{3,}$|\(cherry picked)/i;

function reasonIn(commit: Commit): string | undefined {
  if (isGitsSquash(commit)) return quotable(squashedSubjects(commit).join('; ')) || undefined;
  const lines = commit.body.split('\n').filter((line) => !BOILERPLATE.test(line.trim()));
  return quotable(lines.join('\n')) || undefined;
}
