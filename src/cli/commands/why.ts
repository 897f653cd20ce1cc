import { shortHash } from '../../core/history/commit';
import { UsageProblem } from '../../core/problem';
import { plural, shorten } from '../../core/text/wording';
import type { Calendar } from '../../core/time/calendar';
import type { Story, StoryChange, StoryDecision, Tie } from '../../core/why/story';
import { citationOf, decisionLabel, describeTie, REQUEST_LABELS, STANDINGS } from '../../core/why/wording';
import { tellStory } from '../../workflows/why';
import { subjectNamed } from '../../workflows/why-subject';
import { limitOf } from '../shell/arguments';
import type { Command } from '../shell/command';

/** The text is for reading at a glance, also by an agent. JSON has all. */
const USUAL_LIMIT = { text: 5, json: 50 };
const MOST_DECISIONS = 3;
const MOST_WRONG_TURNS = 2;
const LONGEST_QUOTATION = 240;

export const why: Command = {
  name: 'why',
  summary: 'Tell why a file, a line or a commit is as it is',
  operands: '(FILE[:LINE] | COMMIT)',
  options: {
    limit: {
      value: 'N',
      help: `the most changes to tell; default: ${USUAL_LIMIT.text}, or ${USUAL_LIMIT.json} as JSON`,
    },
  },
  async run(shell) {
    const [typed, extra] = shell.operands;
    if (!typed?.trim() || extra !== undefined) {
      throw new UsageProblem('Name one file, line or commit, as in: questlog why src/app.ts:12');
    }
    const limit = limitOf(shell, USUAL_LIMIT[shell.has('json') ? 'json' : 'text']);
    const workspace = shell.readOnlyWorkspace;
    const named = shell.has('project') ? await shell.project() : undefined;
    const subject = await subjectNamed(workspace, typed, shell.path('.'), named);
    const project = subject.project === named ? named : await shell.project(subject.project);
    const story = await tellStory(workspace, { ...subject, project }, limit);
    const { calendar } = workspace;
    return {
      json: {
        project: project.slug,
        ...story,
        changes: story.changes.map((change) => asJson(change, calendar)),
      },
      text: describe(story, calendar),
    };
  },
};

function describe({ subject, line, changes, hasMore }: Story, calendar: Calendar): string {
  return [
    [subject, line].filter(Boolean).join('  '),
    ...changes.map((change) => describeChange(change, calendar)),
    ...(hasMore ? ['There are earlier changes. Raise --limit to see them.'] : []),
  ].join('\n\n');
}

const brief = (text: string): string => shorten(text, LONGEST_QUOTATION);
const cited = (text: string, place: Pick<Tie, 'session' | 'turn'> | undefined): string =>
  place ? `${text} [${citationOf(place)}]` : text;

function describeChange(change: StoryChange, calendar: Calendar): string {
  const { time, commit, reason, formerPath, request, decisions, wrongTurns, note } = change;
  const title = commit ? `${shortHash(commit.hash)} ${commit.subject}` : 'Not committed';
  const untold = [
    decisions.length > MOST_DECISIONS && plural(decisions.length - MOST_DECISIONS, 'more decision'),
    wrongTurns.length > MOST_WRONG_TURNS && plural(wrongTurns.length - MOST_WRONG_TURNS, 'more wrong turn'),
  ].filter(Boolean);
  return [
    time === undefined ? title : `${calendar.dayOf(time)} ${title}`,
    formerPath && `Then named ${formerPath}`,
    change.revertedBy && `Reverted by ${shortHash(change.revertedBy)}`,
    reason && `Message: ${brief(reason)}`,
    request && cited(`${REQUEST_LABELS[request.kind]}: “${brief(request.text)}”`, request),
    ...decisions.slice(0, MOST_DECISIONS).map((decision) => describeDecision(decision, calendar)),
    ...wrongTurns
      .slice(0, MOST_WRONG_TURNS)
      .map((turn) => cited(`Wrong turn (${turn.class}): ${brief(turn.text)}`, turn)),
    untold.length > 0 && `With --json: ${untold.join(', ')}`,
    cited(describeTie(change), change.tie),
    note && `Note: ${note}`,
  ]
    .filter(Boolean)
    .join('\n  ');
}

function describeDecision(decision: StoryDecision, { dayOf }: Calendar): string {
  const { title, status, replacedBy, rationale } = decision;
  return [
    cited(`${decisionLabel(decision)} (${STANDINGS[status]}): ${brief(title)}`, decision),
    rationale && !title.includes(rationale) && `Because: “${brief(rationale)}”`,
    replacedBy && cited(`Since ${dayOf(replacedBy.time)}: ${brief(replacedBy.title)}`, replacedBy),
  ]
    .filter(Boolean)
    .join('\n    ');
}

function asJson(change: StoryChange, { stampOf }: Calendar) {
  const { time, commit, request, tie, decisions, ...rest } = change;
  const source = request ?? tie;
  return {
    commit: commit?.hash,
    subject: commit?.subject,
    time: time === undefined ? undefined : stampOf(time),
    request: request?.text,
    session: source?.session,
    turn: source?.turn,
    decisions: decisions.map(({ title }) => title),
    standings: decisions.map(({ replacedBy, ...decision }) => ({
      ...decision,
      replacedBy: replacedBy && { ...replacedBy, time: stampOf(replacedBy.time) },
    })),
    tie: { ...tie, by: tie?.by ?? 'none', text: describeTie(change) },
    ...rest,
  };
}
