import * as v from 'valibot';
import { NewerFormat, Problem } from '../problem';
import { isInsideVault, isValidSlug, type Project, tidyVaultPath } from '../projects/project';
import { parseJson } from '../text/json';

const VERSION = 1;

export const TEMPLATE_NAMES = ['note', 'log', 'decision', 'star', 'lessons', 'review'] as const;
export type TemplateName = (typeof TEMPLATE_NAMES)[number];

const texts = v.optional(v.array(v.string()), []);
const pathInVault = v.pipe(
  v.string(),
  v.check(isInsideVault, 'it must be a path inside the vault'),
  v.transform(tidyVaultPath),
);
const pattern = v.pipe(v.string(), v.check(isPattern, 'it is not a regular expression'));

// Loose objects keep keys that a later version added.
const SettingsSchema = v.looseObject({
  version: v.optional(v.number(), VERSION),
  projects: v.optional(
    v.array(
      v.looseObject({
        slug: v.pipe(v.string(), v.check(isValidSlug, 'it cannot serve as a folder name')),
        repositories: texts,
        transcriptFolders: texts,
        notesFolder: v.optional(pathInVault, 'Notes'),
      }),
    ),
    [],
  ),
  /** Slugs that the user took off the list, although the vault's folders still show them. */
  removedProjects: texts,
  /** Agents' configuration folders beyond the usual ones. */
  roots: texts,
  /** Whether to read Codex's sessions. Unset until the user has said. */
  codex: v.optional(v.boolean()),
  gapHours: v.optional(v.pipe(v.number(), v.gtValue(0), v.maxValue(24)), 3),
  dayStartHour: v.optional(v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(23)), 0),
  /** Names or addresses whose commits count, beside those that Questlog works out. */
  authors: texts,
  secretPatterns: v.optional(v.array(pattern), []),
  templates: v.optional(v.record(v.string(), pathInVault), {}),
});

/** Opening someone else's vault must never choose a program, so these live outside it. */
const DeviceSettingsSchema = v.looseObject({
  version: v.optional(v.number(), VERSION),
  gitPath: v.optional(v.string(), ''),
  modelCommand: v.optional(v.string(), ''),
  /** Which of Claude Code's models refines. Empty for its default. */
  modelName: v.optional(v.string(), ''),
  /**
   * By the vault's folder and the project's slug: since when catch-up may send its sessions to the model, or false.
   * A project that is missing here has not been asked yet.
   */
  refining: v.optional(
    v.record(v.string(), v.record(v.string(), v.union([v.number(), v.literal(false)]))),
    {},
  ),
  /** The most sessions that catch-up sends in a day, over all vaults and projects. */
  refiningLimit: v.optional(v.pipe(v.number(), v.integer(), v.minValue(0)), 10),
  /** By the vault's folder. A vault that is missing here has not been asked yet. */
  catchUp: v.optional(v.record(v.string(), v.picklist(['off', 'quests', 'everything'])), {}),
});

export interface Settings {
  readonly version: number;
  readonly projects: readonly Project[];
  readonly removedProjects: readonly string[];
  readonly roots: readonly string[];
  readonly codex?: boolean;
  readonly gapHours: number;
  readonly dayStartHour: number;
  readonly authors: readonly string[];
  readonly secretPatterns: readonly string[];
  readonly templates: Readonly<Partial<Record<TemplateName, string>>>;
}
export type DeviceSettings = v.InferOutput<typeof DeviceSettingsSchema>;
export type CatchUpMode = DeviceSettings['catchUp'][string];

/** `text` is undefined when the file does not exist. A damaged or newer file is a Problem, never the defaults. */
export const parseSettings = (text: string | undefined, path: string): Settings =>
  parseVersioned(SettingsSchema, text, path);

export const parseDeviceSettings = (text: string | undefined, path: string): DeviceSettings =>
  parseVersioned(DeviceSettingsSchema, text, path);

function parseVersioned<Schema extends v.GenericSchema>(
  schema: Schema,
  text: string | undefined,
  path: string,
): v.InferOutput<Schema> {
  const damaged = (cause: string) =>
    new Problem(
      `${path} is damaged (${cause}). It was left as it is: mend it, or delete it to start afresh.`,
    );
  const json = parseJson(text ?? '{}');
  if (json === undefined) throw damaged(text?.trim() ? 'it is not valid JSON' : 'it is empty');
  if (Array.isArray(json)) throw damaged('it holds a list, not an object');
  if (v.is(v.object({ version: v.pipe(v.number(), v.gtValue(VERSION)) }), json)) {
    throw new NewerFormat(path);
  }
  const result = v.safeParse(schema, json, { message: describeFault });
  if (result.success) return result.output;
  const [issue] = result.issues;
  throw damaged(`${v.getDotPath(issue) ?? 'its content'}: ${issue.message}`);
}

const EXPECTED: Readonly<Record<string, string>> = {
  string: 'text in quotes',
  number: 'a number',
  Array: 'a list',
  Object: 'an object',
};

/** For a fault that has no wording of its own in the schema. */
function describeFault({ expected, received, input }: v.BaseIssue<unknown>): string {
  if (input === undefined) return 'it is missing';
  const wanted = EXPECTED[expected ?? ''];
  return wanted ? `it must be ${wanted}` : `${received} is not allowed`;
}

export function isPattern(source: string): boolean {
  try {
    new RegExp(source);
    return true;
  } catch {
    return false;
  }
}
