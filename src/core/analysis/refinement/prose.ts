import { commitsIn, editedFiles, isInProject } from '../../session/calls';
import type { Session, TurnId } from '../../session/session';
import { hash } from '../../text/hash';
import type { Story } from '../stories/find';
import type { OpenEnd } from '../work/open-ends';
import { type SessionEvidence, sessionEvidence } from './evidence';
import type { ProposedDecision, ProposedSentence, ProposedStory, Quest } from './refinement';

/** A sentence of a model's, with its evidence. Wherever it is shown it must be marked as model-written. */
export interface Sentence {
  readonly text: string;
  /** The label is the turn's id, or the hash of the commit that the turn made. */
  readonly sources: readonly { readonly turn: TurnId; readonly label: string }[];
  /** Of the latest source. */
  readonly time: number;
}

/** What was done in one sitting, and why. */
export interface Summary {
  readonly title?: string;
  readonly sentences: readonly Sentence[];
}

/** A model's story, with what the session shows between the first and the last turn that it cites. */
export interface ToldStory extends Pick<Story, 'messages' | 'time' | 'files' | 'commits'> {
  readonly title: string;
  readonly parts: Readonly<Record<'situation' | 'task' | 'action' | 'result', readonly Sentence[]>>;
}

/** What the user's model wrote about a session. */
export interface Prose {
  /** The model has read the session to its end. */
  readonly isComplete: boolean;
  /** Oldest first. */
  readonly summaries: readonly Summary[];
  readonly stories: readonly ToldStory[];
  /** It was asked for the stories of the whole session, so a problem that it passed over is not worth one. */
  readonly hasAllStories: boolean;
  /** What was unfinished when the model read the session. Empty once the session has gone on. */
  readonly open: readonly Sentence[];
}

/** Undefined for a session that no model has read. */
export function proseOf({ session, refinement }: Quest): Prose | undefined {
  if (!refinement) return undefined;
  const { notes = [], stories = [], open = [], decisions, seen } = refinement;
  const evidence = sessionEvidence(session);
  const isComplete = seen.some((id) => id === session.turns.at(-1)?.id);
  const firstMessage = session.turns.find(({ role }) => role === 'user');
  return {
    isComplete,
    summaries: notes.map(({ title, summary }) => ({ title, sentences: sentencesOf(summary, evidence) })),
    stories: [...stories, ...decisions.flatMap(storyIn)].map((story) => toldStory(story, session, evidence)),
    // Version 1.0.0 asked for neither verdicts nor such stories.
    hasAllStories: isComplete && (refinement.verdicts ?? []).some(({ turn }) => turn === firstMessage?.id),
    open: isComplete ? sentencesOf(open, evidence) : [],
  };
}

/** What a model names as open takes the place of the words that the rules picked up at the session's end. */
export function withModelsOpenEnds(
  ends: readonly OpenEnd[],
  session: string,
  prose?: Prose,
): readonly OpenEnd[] {
  if (!prose?.open.length) return ends;
  const named = prose.open.flatMap(({ text, sources, time }): OpenEnd | [] => {
    const turn = sources.at(-1)?.turn;
    return turn ? { id: hash(`model ${session} ${text}`), kind: 'model', text, session, turn, time } : [];
  });
  const stays = ({ kind, closedAt }: OpenEnd) =>
    closedAt !== undefined || !['unfinished', 'next'].includes(kind);
  return [...ends.filter(stays), ...named].sort((a, b) => a.time - b.time);
}

function sentencesOf(sentences: readonly ProposedSentence[], evidence: SessionEvidence): Sentence[] {
  return sentences.map(({ text, cites }) => {
    const cited = [...new Set(cites)].flatMap((label) => {
      const turn = evidence.cited(label);
      return turn ? { turn, label } : [];
    });
    return {
      text,
      sources: cited.map(({ turn, label }) => ({ turn: turn.id, label })),
      time: Math.max(0, ...cited.map(({ turn }) => turn.time)),
    };
  });
}

/** A story that comes with a decision cites nothing of its own. */
function storyIn({ turn, title, story }: ProposedDecision): ProposedStory[] {
  if (!story) return [];
  const part = (text?: string) => (text ? [{ text, cites: [turn] }] : []);
  const { situation, task, action, result } = story;
  return [
    { title, situation: part(situation), task: part(task), action: part(action), result: part(result) },
  ];
}

function toldStory(story: ProposedStory, { turns }: Session, evidence: SessionEvidence): ToldStory {
  const parts = {
    situation: sentencesOf(story.situation, evidence),
    task: sentencesOf(story.task, evidence),
    action: sentencesOf(story.action, evidence),
    result: sentencesOf(story.result, evidence),
  };
  const sources = Object.values(parts).flatMap((part) => part.flatMap((sentence) => sentence.sources));
  const isCited = ({ id }: { id: TurnId }) => sources.some(({ turn }) => turn === id);
  const span = turns.slice(turns.findIndex(isCited), turns.findLastIndex(isCited) + 1);
  return {
    title: story.title,
    parts,
    messages: span.filter(isCited).map(({ id, key, formerKey }) => ({ turn: id, key, formerKey })),
    time: span[0]?.time ?? 0,
    files: [...new Set(editedFiles(span).filter(isInProject))],
    commits: commitsIn(span),
  };
}
