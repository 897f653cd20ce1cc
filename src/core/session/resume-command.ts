import type { Agent, Session } from './session';

const PLAIN_ID = /^\w[\w.-]*$/;
const WINDOWS_PATH = /^(~\\|[a-z]:[\\/])/i;
const RESUME: Readonly<Record<Agent, string>> = { claude: 'claude --resume', codex: 'codex resume' };

/** PowerShell and the POSIX shells escape these differently, so a folder that has one is left out. */
const UNQUOTABLE = /['‘’‚‛\\\p{Cc}]/u;

/** A session is resumed from the folder where it began. Undefined when there is none to resume. */
export function resumeCommand({ id, agent, cwd, origin }: Omit<Session, 'turns'>): string | undefined {
  if (origin === 'history' || !PLAIN_ID.test(id)) return undefined;
  const resume = `${RESUME[agent]} ${id}`;
  const isWindows = WINDOWS_PATH.test(cwd);
  const folder = isWindows ? cwd.replaceAll('\\', '/') : cwd;
  if (!/^(~$|~?\/|[a-z]:\/)/i.test(folder) || UNQUOTABLE.test(folder)) return resume;
  const isPlain = /^~?[\p{L}\p{N}_.:/-]*$/u.test(folder);
  // The PowerShell that comes with Windows has no &&.
  const then = isWindows ? ';' : ' &&';
  return `cd ${isPlain ? folder : folder.replace(/^(~\/)?(.*)$/s, "$1'$2'")}${then} ${resume}`;
}
