import type { StoryChange, StoryDecision, Tie } from './story';

const UUID = /^[\da-f]{8}-[\da-f]{4}-/;

/** `5e551011#T7`. The first part is enough for `questlog tree`. */
export const citationOf = ({ session, turn }: Pick<Tie, 'session' | 'turn'>): string =>
  [UUID.test(session) ? session.slice(0, 8) : session, turn].filter(Boolean).join('#');

const TIES: Readonly<Record<Tie['by'], string>> = {
  hash: 'The session shows this commit being made',
  subject: 'The session made a commit with this subject',
  squash: 'Squashed from a commit that the session made',
  note: 'A Git note names the session',
  line: 'The session’s edit wrote this line',
  part: 'Likely: the session’s edit wrote a part of this line',
  edit: 'Likely: the session was the last to edit this file',
  files: 'Likely: the session had just edited these files',
  words: 'Likely: asked shortly before, in the same words',
};

/** How a change is tied to a session, or that it is not. */
export function describeTie({ tie, commit }: StoryChange): string {
  if (tie) return TIES[tie.by];
  return commit
    ? 'No recorded session is tied to this commit'
    : 'No recorded edit wrote this; it may be by hand';
}

export const REQUEST_LABELS: Readonly<Record<NonNullable<StoryChange['request']>['kind'], string>> = {
  ask: 'Asked',
  steer: 'Said',
  plan: 'Accepted plan',
};

export function decisionLabel({ by, sure }: StoryDecision): string {
  if (by === 'agent') return 'The agent chose';
  return sure ? 'Decided' : 'Perhaps decided';
}

export const STANDINGS: Readonly<Record<StoryDecision['status'], string>> = {
  accepted: 'stands',
  superseded: 'superseded',
  reverted: 'reverted',
};
