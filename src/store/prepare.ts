import { analyseDecisions, type DecisionFacts, type Verdicts } from '../core/analysis/analyse';
import { goalOf } from '../core/analysis/work/goal';
import type { ReadingContext } from '../ports/workspace';
import { type Analysed, analyseForCache } from './facts-cache';
import { mergeFiles, type SessionFiles } from './merge-sources';
import { type PackedQuest, packQuest } from './quest-files';

/** The slow part of the work on one session, as plain data that any thread can take. It writes nothing. */
export type Order = StoreOrder | DecisionsOrder;

interface BaseOrder extends SessionFiles {
  readonly secretPatterns: readonly string[];
}

interface DecisionsOrder extends BaseOrder {
  readonly onlyDecisions: true;
}

interface StoreOrder extends BaseOrder {
  readonly verdicts: Verdicts;
  /** The stamp of its sources. */
  readonly version: string;
  /** Whether its quest file is going to be written, should that lack anything. */
  readonly isToBeKept: boolean;
}

/** All that the store needs of a session. Its turns, which are slow to copy, stay on the thread that read them. */
export interface Prepared {
  /** As if it replayed no earlier session, which only the store can know. */
  readonly analysed: Analysed;
  /** What a new quest file is named after. */
  readonly name: string;
  /** Whether its quest file holds all of it. */
  readonly isCurrent: boolean;
  readonly packed?: PackedQuest;
}

/** Warnings come with the answer, so that they can be given in the order of the sessions. */
export interface Answer {
  /** Whichever was ordered. Neither, when a source could not be read. */
  readonly prepared?: Prepared;
  readonly decided?: DecisionFacts;
  readonly warnings: readonly string[];
}

export async function prepare(
  { machine, run }: Omit<ReadingContext, 'settings'>,
  order: Order,
): Promise<Answer> {
  const warnings: string[] = [];
  const context = { machine, settings: order, run: { ...run, warn: (text: string) => warnings.push(text) } };
  const { quest, original, isWhole } = await mergeFiles(context, order);
  if (!quest || !isWhole) return { warnings };
  if ('onlyDecisions' in order) return { decided: analyseDecisions(quest), warnings };
  const isCurrent = quest === original?.quest;
  const prepared = {
    analysed: analyseForCache(quest, order.version, order.verdicts, () => []),
    name: goalOf(quest.session),
    isCurrent,
    packed: order.isToBeKept && !isCurrent ? await packQuest(quest, run) : undefined,
  };
  return { prepared, warnings };
}
