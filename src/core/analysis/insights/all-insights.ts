// The exported page bundles this file, so it must import none of the analysis.
import { markIf } from '../../text/wording';
import type { QuestTree, TurnClass } from '../detours/tree';

const HEADINGS: readonly (readonly [TurnClass, string])[] = [
  ['correction', 'Corrections'],
  ['dead-end', 'Dead ends'],
  ['retry', 'Retries'],
  ['reversal', 'Reversals'],
  ['backtrack', 'Backtracks'],
  ['self-correction', 'Self-corrections'],
  ['normal', 'Facts'],
];

/** Every snippet of a tree, once each, as one Markdown document grouped by class. */
export function allInsights({ goal, nodes }: QuestTree): string {
  const seen = new Set<string>();
  const sections = HEADINGS.flatMap(([turnClass, heading]) => {
    const snippets = nodes.flatMap(({ class: own, insight }) => {
      const text = insight?.snippet?.text;
      if (own !== turnClass || !text || seen.has(text)) return [];
      seen.add(text);
      return markIf(insight.modelWritten, text);
    });
    return snippets.length > 0 ? `## ${heading}\n\n${snippets.join('\n')}` : [];
  });
  const body = sections.length > 0 ? sections : ['This session holds nothing specific enough to keep.'];
  return `${[`# Insights: ${goal}`, ...body].join('\n\n')}\n`;
}
