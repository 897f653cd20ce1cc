import { anyPattern } from '../../text/any-pattern';
import type { Snippet } from '../detours/tree';

const LONGEST = 260;

/** What belonged to one day's work, or to one person's machine, and means nothing the next time. */
const ONE_OFF = anyPattern([
  // Hashes, ids, and the numbers of issues and runs. A port has at most five digits and stays.
  /\b(?=[a-f]{0,40}\d)(?=\d{0,40}[a-f])[\da-f]{7,64}\b|\d{6}|(?<!\w)#\d|\/\d{2,5}\b|\b20\d\d-\d\d-\d\d/,
  /(?<![\w.])\/(?:private|tmp|var\/folders|Users|home)\b|~\/|\b[A-Z]:\\|\b\d{1,3}(?:\.\d{1,3}){3}\b/,
  /\$\{?(?!TMPDIR|HOME|PATH|PWD)[A-Za-z]|‹masked›|REDACTED|\[(?:Image|Pasted)|\bline ~?\d|“\d{1,6} \|/,
  // Text that was cut.
  /…/,
]);

export const isOneOff = (text: string): boolean => ONE_OFF.test(text);

/** Whether a line could be pasted among the agent's instructions, and be understood without its session. */
export const readsAlone = (text: string): boolean => text.length <= LONGEST && !isOneOff(text);

/** Nothing for a line that does not read alone. */
export const snippetOf = (form: Snippet['form'], text: string | undefined): Snippet | undefined =>
  text && readsAlone(text) ? { form, text: `- ${text}` } : undefined;
