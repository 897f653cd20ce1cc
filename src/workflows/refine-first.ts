// The standing consent: catch-up has the user's model read a project's sessions before it writes their pages.
import { join } from 'node:path';
import * as v from 'valibot';
import type { DeviceSettings } from '../core/formats/settings';
import type { Project } from '../core/projects/project';
import type { RefineResult } from '../core/refine/plan';
import { parseJsonAs } from '../core/text/json';
import { plural } from '../core/text/wording';
import { HOUR } from '../core/time/calendar';
import { readText } from '../ports/files';
import type { Workspace } from '../ports/workspace';
import { readDeviceSettings } from '../store/settings';
import { planRefinement, refine } from './refine';

/** Has sessions refined on behalf of catch-up. */
export interface Refiner {
  /** A session that ended earlier is sent only if a page is about to be written from it. */
  readonly since: number;
  /** The most urgent first. */
  readonly refine: (sessions: readonly string[]) => Promise<Shortfall | undefined>;
}

/** The sessions that the model has not read, and why. */
export interface Shortfall {
  readonly sessions: readonly string[];
  readonly reason: string;
}

export function shortfallIn(results: readonly RefineResult[]): Shortfall | undefined {
  const unread = results.filter((result) => result.status !== 'refined');
  return unread[0] && { sessions: unread.map(({ session }) => session), reason: unread[0].reason };
}

/** Since when the project's sessions may be sent; false when they may not, and undefined until the user has said. */
export const consentOf = (
  device: DeviceSettings,
  vaultRoot: string,
  slug: string,
): number | false | undefined => new Map(Object.entries(device.refining[vaultRoot] ?? {})).get(slug);

export const withConsent = (
  device: DeviceSettings,
  vaultRoot: string,
  slug: string,
  since: number | false,
): DeviceSettings => ({
  ...device,
  refining: { ...device.refining, [vaultRoot]: { ...device.refining[vaultRoot], [slug]: since } },
});

/** Catch-up looks every minute, and would spend the day's limit on one failure. */
const REST_AFTER_FAILURE = HOUR;

/** Undefined without consent. */
export async function standingRefiner(
  workspace: Workspace,
  project: Project,
  isAutomatic = false,
): Promise<Refiner | undefined> {
  const device = await readDeviceSettings(workspace.machine);
  const since = consentOf(device, workspace.vault.root, project.slug);
  if (typeof since !== 'number') return undefined;
  const limit = device.refiningLimit;
  const atLimit = `The limit of ${plural(limit, 'session')} a day is reached.`;

  async function withinLimit(sessions: readonly string[]): Promise<Shortfall | undefined> {
    const { sent, failure } = await readTally(workspace);
    const now = workspace.machine.now;
    if (isAutomatic && failure && now() - failure.time < REST_AFTER_FAILURE) {
      return { sessions, reason: failure.reason };
    }
    if (sent >= limit) return { sessions, reason: atLimit };

    const plan = await planRefinement(workspace, project, { sessions });
    const ordered = sessions.flatMap((id) => plan.chosen.find(({ session }) => session === id) ?? []);
    const [chosen, left] = [ordered.slice(0, limit - sent), ordered.slice(limit - sent)];
    if (chosen.length === 0) return undefined;
    if (plan.caution) workspace.run.warn(plan.caution);
    // Counted first, so that a run that is cut short still counts.
    await writeTally(workspace, { sent: sent + chosen.length });
    const results = await refine(workspace, project, chosen, plan);
    const failed = shortfallIn(results);
    await writeTally(workspace, {
      sent: sent + results.filter(({ status }) => status !== 'not-sent').length,
      failure: failed && { time: now(), reason: failed.reason },
    });
    const unread = [...(failed?.sessions ?? []), ...left.map(({ session }) => session)];
    return unread.length > 0 ? { sessions: unread, reason: failed?.reason ?? atLimit } : undefined;
  }
  return { since, refine: withinLimit };
}

/** What this device has sent today. */
const TallySchema = v.object({
  day: v.string(),
  sent: v.number(),
  failure: v.optional(v.object({ time: v.number(), reason: v.string() })),
});
type Tally = Omit<v.InferOutput<typeof TallySchema>, 'day'>;

const tallyFile = ({ machine }: Workspace) => join(machine.configFolder, 'refined-today.json');
const today = ({ calendar, machine }: Workspace) => calendar.dayOf(machine.now());

async function readTally(workspace: Workspace): Promise<Tally> {
  const tally = parseJsonAs(TallySchema, await readText(workspace.machine.files, tallyFile(workspace)));
  return tally?.day === today(workspace) ? tally : { sent: 0 };
}

const writeTally = (workspace: Workspace, tally: Tally) =>
  workspace.machine.files.replace(tallyFile(workspace), JSON.stringify({ day: today(workspace), ...tally }), {
    private: true,
  });
