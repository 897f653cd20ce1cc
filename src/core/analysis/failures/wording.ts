import { quoted } from '../conversation/plain-text';
import type { Failure } from './failure';

const CAUSES: Readonly<Record<Failure['cause'], string>> = {
  'missing-tool': 'The tool is not available',
  'missing-program': 'A program or script is missing',
  'missing-module': 'A dependency is missing',
  'missing-path': 'The path does not exist',
  'unknown-subcommand': 'The installed program lacks that command',
  blocked: 'A hook or permission rule blocked the call',
  sandbox: 'The sandbox or the system forbids it',
  platform: 'This platform does not support it',
  port: 'The port is in use',
  lock: 'Another process holds a lock',
  service: 'A service is not reachable',
  resources: 'A limit was reached',
  authentication: 'Authentication failed',
  permission: 'Permission was denied',
  network: 'The network request failed',
  timeout: 'The call timed out',
  configuration: 'Something is not set up',
  unavailable: 'Something that the call needs is not available',
  repository: 'The repository is not as the call assumed',
  'edit-mismatch': 'The edit did not match the file',
  'edit-ambiguous': 'The edit matched more than one place',
  unread: 'The file had to be read first',
  'too-large': 'The result was too large',
  'bad-input': 'The arguments were malformed',
  'bad-flag': 'The options were wrong',
  'no-tests': 'The command selected no tests',
  'bad-syntax': 'The command was malformed',
  'bad-message': 'The commit message broke a rule',
  refused: 'The program refused',
  script: 'The inline script failed',
  unknown: 'The call failed',
};

export const causeOf = ({ cause }: Failure): string => CAUSES[cause];

export const describeFailure = ({ cause, line }: Failure): string =>
  line ? `${CAUSES[cause]}: ${quoted(line)}` : `${CAUSES[cause]}.`;

const PREFIX =
  /^(?:\(eval\):(?:\d+:)?|(?:\S{0,80}[/.])?(?:ba|z|da|fi)?sh:(?: (?:line )?\d+:|\d+:)?|(?:fatal|\w{0,30}error):) ?/i;

/** The error without the shell's prefix, the exception's class and a trailing address. */
export const bareError = ({ line }: Failure): string =>
  line.replace(PREFIX, '').replace(/ \(https?:\S*$|[.:]$/, '');
