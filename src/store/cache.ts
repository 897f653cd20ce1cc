import { join } from 'node:path';
import { version } from '../../manifest.json';
import { NEWLINE } from '../core/jsonl/lines';
import type { Project } from '../core/projects/project';
import { hash } from '../core/text/hash';
import type { FileStat } from '../ports/files';
import type { Machine } from '../ports/machine';
import type { Workspace } from '../ports/workspace';

/**
 * A part of this device's one cache. A value holds only while its stamp, which describes its sources, stays the same.
 * The cache is disposable: a missing, damaged or unwritable file only costs time.
 */
export interface Cache<Value> {
  get(key: string, stamp: string): Value | undefined;
  set(key: string, stamp: string, value: Value): void;
  /** Works the value out unless it is known. */
  recall(key: string, stamp: string, workOut: () => Promise<Value>): Promise<Value>;
  /** Drops the entries whose keys are no longer wanted, and stores the rest if anything changed. */
  save(isWanted?: (key: string) => boolean): Promise<void>;
}

export const stampOf = ({ size, modified }: FileStat): string => `${size}@${modified}`;

/** Where the cache keeps what it knows of a folder, a file, or a vault's project. */
export const cachePath = ({ cacheFolder }: Machine, ...scope: readonly string[]): string =>
  join(cacheFolder, hash(scope.join('\n')));

/** Builds between releases share a version, so raise this when a cached value changes shape. */
const LAYOUT = 1;

/** The first line vouches for the rest, so that a value needs no schema: this very version wrote it. */
const sealOf = (json: Uint8Array): string => `${version} ${LAYOUT} ${checksum(json)}\n`;

/** Four bytes at a step, since a search reads tens of megabytes. */
function checksum(bytes: Uint8Array): string {
  const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const whole = bytes.length - (bytes.length % 4);
  let sum = bytes.length;
  for (let at = 0; at < whole; at += 4) {
    sum = Math.imul(sum ^ words.getInt32(at, true), 0x5bd1e995);
    sum ^= sum >>> 15;
  }
  return hash([sum, ...bytes.subarray(whole)].join());
}

export async function readCached<Value>({ files }: Machine, path: string): Promise<Value | undefined> {
  const bytes = await files.read(path).catch(() => undefined);
  if (!bytes) return undefined;
  const start = bytes.indexOf(NEWLINE) + 1;
  const json = bytes.subarray(start);
  const decoder = new TextDecoder();
  const isSealed = decoder.decode(bytes.subarray(0, start)) === sealOf(json);
  return isSealed ? (JSON.parse(decoder.decode(json)) as Value) : undefined;
}

export async function writeCached({ files }: Machine, path: string, value: unknown): Promise<void> {
  const json = JSON.stringify(value);
  await files
    .replace(path, sealOf(new TextEncoder().encode(json)) + json, { private: true, isDisposable: true })
    .catch(() => undefined);
}

export async function openCache<Value>(machine: Machine, path: string): Promise<Cache<Value>> {
  const entries = new Map(await readCached<[string, [string, Value]][]>(machine, path));
  let hasChanged = false;

  const cache: Cache<Value> = {
    get(key, stamp) {
      const entry = entries.get(key);
      return entry?.[0] === stamp ? entry[1] : undefined;
    },
    set(key, stamp, value) {
      hasChanged ||= JSON.stringify(entries.get(key)) !== JSON.stringify([stamp, value]);
      entries.set(key, [stamp, value]);
    },
    async recall(key, stamp, workOut) {
      const known = cache.get(key, stamp);
      if (known !== undefined) return known;
      const value = await workOut();
      cache.set(key, stamp, value);
      return value;
    },
    async save(isWanted = () => true) {
      for (const key of entries.keys()) if (!isWanted(key)) hasChanged = entries.delete(key);
      if (hasChanged) await writeCached(machine, path, [...entries]);
      hasChanged = false;
    },
  };
  return cache;
}

const projectCache = ({ machine, vault }: Workspace, { slug }: Project): string =>
  cachePath(machine, vault.root, slug);

/** A file that holds something of the whole project, and none of a session's text beyond its goal. */
export const projectCachePath = (workspace: Workspace, project: Project, name: string): string =>
  join(projectCache(workspace, project), name);

/** A file that holds something of one session. It goes when the session does. */
export const sessionCachePath = (workspace: Workspace, project: Project, id: string, kind: string): string =>
  join(projectCache(workspace, project), 'sessions', `${hash(id)}.${kind}`);

export async function dropSessionsFromCache(
  workspace: Workspace,
  project: Project,
  keptIds: readonly string[],
): Promise<void> {
  const { files } = workspace.machine;
  const folder = join(projectCache(workspace, project), 'sessions');
  const kept = new Set(keptIds.map(hash));
  for (const { name } of await files.list(folder).catch(() => [])) {
    const owner = /^\w+(?=\.)/.exec(name)?.[0];
    if (owner && !kept.has(owner)) await files.remove(join(folder, name)).catch(() => undefined);
  }
}
