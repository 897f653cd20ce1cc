import { findCue, readPassage, sentenceHas } from '../../language/cues';
import { keywords } from '../../language/meaning';
import { technologiesIn } from '../../language/technologies';
import { hasEdits } from '../../session/calls';
import type { AgentTurn, Session } from '../../session/session';
import { hash } from '../../text/hash';
import { standsAlone } from '../conversation/clarity';
import { titleOf } from '../conversation/title';
import { categoryOf } from './category';
import type { Decision } from './decision';
import { quotation } from './finding';
import { outcomeOf } from './outcome';
import { stanceOf } from './reversals';
import { significanceOf } from './significance';

/** Shorter remarks only announce the next step. */
const SHORTEST_REMARK = 40;

/** The choices that the agent states as it edits. What it does without a word is not guessed at. */
export function findOwnChoices(session: Session): Decision[] {
  return session.turns.flatMap((turn) => {
    if (turn.role !== 'agent' || turn.text.length < SHORTEST_REMARK || !hasEdits(turn)) return [];
    const sentence = findCue(
      readPassage(turn.text.slice(0, 400)),
      (pack) => pack.choices.ownChoice,
    )?.sentence;
    return sentence !== undefined && keywords(sentence).length >= 3
      ? [decisionOf(session, turn, sentence)]
      : [];
  });
}

function decisionOf(session: Session, turn: AgentTurn, sentence: string): Decision {
  const quote = quotation(turn, sentence);
  const title = titleOf(sentence);
  const outcome = outcomeOf(session, [turn], sentence);
  const decision: Omit<Decision, 'significance'> = {
    id: hash(turn.key),
    session: session.id,
    messages: [{ turn: turn.id, key: turn.key }],
    lines: [],
    time: turn.time,
    attribution: 'claude-autonomous',
    category: categoryOf({ gist: sentence, files: outcome.files }),
    title,
    titleBy: 'agent',
    standsAlone: standsAlone(title),
    quote,
    options: [],
    rationale: sentenceHas(sentence, (pack) => pack.decisions.reason) ? quote : undefined,
    ...outcome,
    ...stanceOf(sentence),
    technologies: technologiesIn(sentence),
    reasons: [{ cue: 'the agent states its own choice', weight: 3 }],
    confidence: 0.5,
    sure: false,
    major: false,
  };
  return { ...decision, significance: significanceOf(decision, 0) };
}
