import { isFiller, keywords, overlap } from '../../language/meaning';
import type { AgentTurn, Turn } from '../../session/session';
import { isPlan } from './plans';

/** Something that the user asked for, and all that the agent did until they asked for something else. */
export interface Episode {
  /** The user's message, an accepted plan or, in a session that opens with neither, the first reply. */
  readonly opening: Turn;
  readonly replies: readonly AgentTurn[];
}

/** "Yes", "commit" and answers to the agent's questions carry an episode on. */
export function episodesOf(turns: readonly Turn[]): Episode[] {
  const episodes: { opening: Turn; replies: AgentTurn[] }[] = [];
  for (const turn of turns) {
    const isFirstReply = turn.role === 'agent' && episodes.length === 0;
    if (isFirstReply || opensEpisode(turn)) episodes.push({ opening: turn, replies: [] });
    if (turn.role === 'agent') episodes.at(-1)?.replies.push(turn);
  }
  return episodes.filter((episode, index) => !isRetyped(episode, episodes[index + 1]));
}

/** A message that was sent too soon, and then again in full. */
function isRetyped({ opening, replies }: Episode, next: Episode | undefined): boolean {
  if (replies.length > 1 || !next || next.opening.text.length < opening.text.length) return false;
  const words = keywords(opening.text);
  // Any follow-up repeats the one or two words of a short request.
  if (replies.length > 0 && words.length < 3) return next.opening.text.startsWith(opening.text);
  return overlap(words, keywords(next.opening.text)) > 0.7;
}

const opensEpisode = (turn: Turn): boolean =>
  turn.role === 'user' ? turn.via !== 'answer' && !isFiller(turn.text) : isPlan(turn);
