import * as v from 'valibot';
import { CATEGORIES } from '../analysis/decisions/decision';
import { TURN_CLASSES } from '../analysis/detours/tree';
import { NewerFormat } from '../problem';
import { parseJsonAs, unicodeEscape } from '../text/json';
import { wikilink } from '../text/quote';

const VERSION = 1;

const FactSchema = v.variant('fact', [
  // Lets a vault know a project that only the command line has written to.
  v.object({
    fact: v.literal('project'),
    repositories: v.array(v.string()),
    notesFolder: v.string(),
    transcriptFolders: v.optional(v.array(v.string())),
    /** How many of its folders were seen to be Git repositories. */
    inGit: v.optional(v.number()),
    /** Whether Codex's sessions are a part of it. */
    codex: v.optional(v.boolean()),
  }),
  v.object({
    fact: v.literal('page'),
    kind: v.picklist(['note', 'decision', 'log', 'star', 'lessons', 'base', 'review']),
    path: v.string(),
    /** What the page stands for, so that a deleted one is not written again unasked. */
    covers: v.array(v.string()),
  }),
  v.object({ fact: v.literal('forgotten'), session: v.string() }),
  v.object({
    fact: v.literal('class'),
    /** The turn's key, which resumed copies of the turn share. */
    turn: v.string(),
    class: v.picklist(TURN_CLASSES),
  }),
  v.object({
    fact: v.literal('decision'),
    id: v.string(),
    wanted: v.boolean(),
    category: v.optional(v.picklist(CATEGORIES)),
    title: v.optional(v.string()),
  }),
  v.object({ fact: v.literal('open-end'), id: v.string(), done: v.boolean() }),
  v.object({
    fact: v.literal('lesson'),
    id: v.string(),
    verdict: v.picklist(['copied', 'edited', 'dismissed', 'restored', 'adopted']),
    time: v.number(),
    text: v.optional(v.string()),
  }),
]);

export type Fact = v.InferOutput<typeof FactSchema>;
export type FactOf<Kind extends Fact['fact']> = Extract<Fact, { fact: Kind }>;
export type PageKind = FactOf<'page'>['kind'];

/** What a project's state.md knows. Of two verdicts on one thing, the later line wins. */
export interface State {
  readonly project?: FactOf<'project'>;
  readonly pages: readonly FactOf<'page'>[];
  readonly forgotten: ReadonlySet<string>;
  /** The names of the quest files that it links to. */
  readonly linked: ReadonlySet<string>;
  /** By turn key. */
  readonly classes: ReadonlyMap<string, FactOf<'class'>>;
  /** By decision id. */
  readonly decisions: ReadonlyMap<string, FactOf<'decision'>>;
  readonly lessons: readonly FactOf<'lesson'>[];
  /** The ids of the open ends that the user ticked off. */
  readonly done: ReadonlySet<string>;
}

export const STATE_HEADER = `---
type: questlog-state
questlog_format: ${VERSION}
---

Questlog adds a line here for each page that it writes and each choice that you make.
Delete a line to make it forget that one thing.
`;

export function stateOf(facts: readonly Fact[], linked: readonly string[] = []): State {
  const only = <Kind extends Fact['fact']>(kind: Kind) =>
    facts.filter((fact): fact is FactOf<Kind> => fact.fact === kind);
  const ticks = new Map(only('open-end').map(({ id, done }) => [id, done]));
  return {
    project: only('project').at(-1),
    pages: only('page'),
    linked: new Set(linked),
    forgotten: new Set(only('forgotten').map(({ session }) => session)),
    classes: new Map(only('class').map((fact) => [fact.turn, fact])),
    decisions: new Map(only('decision').map((fact) => [fact.id, fact])),
    lessons: only('lesson'),
    done: new Set([...ticks.keys()].filter((id) => ticks.get(id))),
  };
}

/**
 * One list item of JSON in a code span, whose escapes disarm whatever a vault would still act on there.
 * The line break comes first, so that a line which a crash or an editor left open cannot swallow this one.
 */
export function formatFact(fact: Fact): string {
  return `\n- \`${JSON.stringify(fact).replace(/[`<%\u007f-\u009f\u2028\u2029]|:(?=:)/g, unicodeEscape)}\``;
}

/** Obsidian offers to delete a file along with the last note that links to it, so state.md links to each quest file. */
export const formatQuestLink = (path: string): string => `\n- Kept ${wikilink(path, '')}`;

/** By name alone, since the app rewrites a link in its own style when the file is renamed. */
export const linkedQuests = (text: string): string[] =>
  text.match(/[^/[\]\n]{1,255}\.quest(?=\]\]|\|)/g) ?? [];

/** Prose and merge markers between the facts are passed over, so the file survives sync tools and editors. */
export function parseState(text: string, path: string): { facts: Fact[]; damagedLines: number[] } {
  if (Number(/^questlog_format: *["']?(\d+)/m.exec(text)?.[1]) > VERSION) throw new NewerFormat(path);
  const facts: Fact[] = [];
  const damagedLines: number[] = [];
  text.split(/\r\n?|\n/).forEach((line, index) => {
    if (!/^\s*[-*+]\s+`\{/.test(line)) return;
    const fact = parseJsonAs(FactSchema, line.slice(line.indexOf('{'), line.lastIndexOf('}') + 1));
    if (fact) facts.push(fact);
    // A line that a full disk cut short was reported then, and nothing can mend it.
    else if (/`\s*$/.test(line.slice(line.indexOf('{')))) damagedLines.push(index + 1);
  });
  return { facts, damagedLines };
}
