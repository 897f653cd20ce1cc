import { join } from 'node:path';
import * as v from 'valibot';
import { version } from '../../manifest.json';
import { hash } from '../core/text/hash';
import { parseJsonAs } from '../core/text/json';
import { type FileStat, readText } from '../ports/files';
import type { Machine } from '../ports/machine';

/**
 * Results that this device has worked out before. Each holds only while its stamp, which describes
 * its sources, stays the same. A cache is disposable: a missing, damaged or unwritable one only costs time.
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

/** `scope` says whose cache it is: a folder, or a vault and a project. */
export async function openCache<Value>(
  { files, cacheFolder }: Machine,
  name: string,
  scope: readonly string[],
  schema: v.GenericSchema<Value>,
): Promise<Cache<Value>> {
  const path = join(cacheFolder, `${name}-${hash(scope.join('\n'))}.json`);
  const fileSchema = v.object({
    version: v.literal(version),
    entries: v.array(v.tuple([v.string(), v.tuple([v.string(), schema])])),
  });
  const stored = parseJsonAs(fileSchema, await readText(files, path).catch(() => undefined));
  const entries = new Map<string, [string, Value]>(stored?.entries);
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
      const wanted = [...entries].filter(([key]) => isWanted(key));
      if (!hasChanged && wanted.length === entries.size) return;
      hasChanged = false;
      await files
        .replace(path, JSON.stringify({ version, entries: wanted }), { private: true })
        .catch(() => undefined);
    },
  };
  return cache;
}
