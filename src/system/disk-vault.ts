import { join } from 'node:path';
import { Problem } from '../core/problem';
import type { Files } from '../ports/files';
import type { Vault } from '../ports/workspace';

/** The vault as the command line sees it: a folder. */
export function diskVault(files: Files, root: string, configFolder: string): Vault {
  return {
    root,
    configFolder,
    create: (path, content) => files.create(join(root, path), content),
    remove: (path) => files.remove(join(root, path)),
    async edit(path, change) {
      const file = await files.realPath(join(root, path));
      const bytes = file && (await files.read(file));
      if (!file || !bytes) throw new Problem(`${path} is no longer there. Run again.`);
      await files.replace(file, change(decodeExactly(bytes, path)));
    },
  };
}

/** An edit must leave every other byte as it is, which only valid UTF-8 guarantees. */
function decodeExactly(bytes: Uint8Array, path: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new Problem(`${path} is not UTF-8 text, so it was left as it is. Save it as UTF-8 and run again.`);
  }
}
