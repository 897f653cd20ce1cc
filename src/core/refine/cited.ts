import type { Sentence } from '../analysis/refinement/prose';
import { inline, wikilink } from '../text/quote';

/** A model's sentences as one paragraph of safe Markdown. Each leads to its evidence, wherever the quest file exists. */
export function citedText(sentences: readonly Sentence[], questPath: string | undefined): string {
  return sentences
    .map(({ text, sources }) => {
      const links = sources.map(({ turn, label }) => (questPath ? wikilink(questPath, label, turn) : label));
      return `${inline(text)} (${links.join(', ')})`;
    })
    .join(' ');
}
