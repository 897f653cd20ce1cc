import { isShell } from '../../session/calls';
import { mainSteps, operandsOf, type ShellStep } from '../../session/shell';
import { baseName } from '../../text/file-name';
import { code } from '../conversation/plain-text';
import type { Setback } from '../detours/setbacks';
import type { Failure } from '../failures/failure';
import { type Advice, errorOf, misplaced, type Remedy } from './advice';
import {
  bearsOn,
  type CommandChange,
  commandChange,
  contrastOf,
  doesSameJob,
  headOf,
  isVariation,
  isVerb,
  ruleForm,
} from './command-change';

type Adviser = (change: CommandChange, failure: Failure, scene: CommandContext) => Advice | undefined;

/** The whole command line that failed, what it printed, and the session's other calls. */
interface CommandContext {
  readonly command: string;
  readonly output: string;
  readonly calls: Remedy['all'];
}

const LASTING = /^(?:missing-(?:program|module)|unknown-subcommand|platform|sandbox|configuration)$/;

/** After other causes, such as a lock or the network, the second command may simply have come at a better time. */
const EXPLAINS_CHANGE = new RegExp(`${LASTING.source}|^(?:port|permission|timeout)$`);
/** A longer command is about one day's task. */
const LONGEST_COMMAND = 64;

/** What is installed on the machine stays installed, unlike what each fresh checkout needs. */
const ONCE_FOR_ALL = /\b(?:brew|apt|apt-get|dnf|winget|choco|scoop|pip[x3]?|cargo|go|gem|tool) install| -g\b/;

/** What ran between a failure and its fix may have had nothing to do with either. */
const PREPARES =
  / (?:install|i|ci|sync|add|get|restore|build|generate|migrate|activate|use|up|start|login|init|trust|allow)(?![\w-])|^(?:source|export|unset|mkdir|chmod|make)\b/;

/** The first adviser that recognises the case speaks. */
export function commandAdvice(setback: Setback, remedy: Remedy): Advice | undefined {
  const { failure } = setback;
  const change =
    failure.cause === 'unknown' || failure.cause === 'script' ? undefined : commandChange(setback, remedy);
  if (!change) return undefined;
  const { target: command, output } = setback.at.call;
  for (const adviser of ADVISERS) {
    const advice = adviser(change, failure, { command, output, calls: remedy.all });
    const { host } = change.culprit;
    if (advice) return host ? { ...advice, text: `Over SSH on ${code(host)}: ${advice.text}` } : advice;
  }
  return undefined;
}

const commitMessage: Adviser = (_, { cause, line }) => {
  if (cause !== 'bad-message') return undefined;
  const [, rule, name] = /(\w.*) \[([\w-]+)\]/.exec(line) ?? [];
  if (!rule || !name) return undefined;
  return {
    subject: `commit ${name}`,
    text: `A hook checks commit messages: the ${rule}.`,
    prefer: name,
    isLasting: true,
  };
};

const gitState: Adviser = ({ culprit, replacement }, { line }, { output }) => {
  const branch = /'(.{1,100})' is already (?:used by worktree|checked out)/.exec(line)?.[1];
  if (branch) {
    const avoid = headOf(culprit);
    const text = `${code(branch)} is checked out in another worktree, so ${code(avoid)} fails here. Fetch, and branch from ${code(`origin/${branch}`)}.`;
    return {
      subject: `worktree ${branch}`,
      text,
      avoid,
      isLasting: /^(?:main|master|develop|trunk)$/.test(branch),
    };
  }
  if (line.includes('has no upstream branch')) {
    const prefer = 'git push -u origin HEAD';
    const text = `Push a new branch with ${code(prefer)}; a bare ${code('git push')} fails here for want of an upstream.`;
    return { subject: 'upstream', text, prefer, isLasting: false };
  }
  // Git lists the path, or the ignored folder that it lies in.
  const isListed = (path: string) =>
    output.split('\n').some((listed) => `${path}/`.startsWith(`${listed}/`) && listed !== '');
  const ignored = operandsOf(culprit).find(
    (path) => isListed(path) && replacement?.args.includes(path) === false,
  );
  if (!ignored || culprit.program !== 'git' || !line.includes('.gitignore files')) return undefined;
  const text = `${code(ignored)} is ignored by Git. Leave it out of ${code('git add')}, which otherwise fails.`;
  return { subject: `ignored ${ignored}`, text, avoid: ignored, isLasting: true };
};

const scriptModule: Adviser = ({ culprit, replacement, preparation }, { cause, line }, { command }) => {
  const name = /(?:module|package)(?: named)? '([^']{1,60})'/i.exec(line)?.[1];
  const isInline = culprit.args.some((arg) => /^(?:-[ce]|-|<<.*)$/.test(arg));
  if (cause !== 'missing-module' || !name || !isInline || preparation) return undefined;
  // Otherwise it is the project's own code that wants the module.
  if (!command.includes(name)) return undefined;
  const prefer =
    replacement && replacement.program !== culprit.program && !replacement.args.includes('install')
      ? contrastOf(replacement, culprit)
      : undefined;
  const way = prefer ? `use ${code(prefer)} for one-off scripts` : `keep it out of one-off scripts`;
  const text = `${code(culprit.program)} has no ${code(name)} module here; ${way}.`;
  // Without a way out, one missing module is worth a line only when it is reached for again.
  const isLasting = prefer !== undefined;
  return { subject: `module ${name}`, text, avoid: `${name} module`, prefer, isLasting };
};

const preparedFirst: Adviser = ({ culprit, preparation, hasOtherCure }, failure) => {
  if (!preparation || failure.blame !== 'environment') return undefined;
  const prefer = ruleForm(preparation);
  const makesMissingPath =
    failure.cause === 'missing-path' &&
    operandsOf(preparation).some((path) => path.includes('/') && failure.line.includes(path));
  const isLasting = (LASTING.test(failure.cause) && !ONCE_FOR_ALL.test(preparation.text)) || makesMissingPath;
  const text = isLasting
    ? `Run ${code(prefer)} before ${code(headOf(culprit))}, which otherwise fails with ${errorOf(failure)}.`
    : `If ${code(commandName(culprit))} fails with ${errorOf(failure)}, ${code(prefer)} has cleared that before.`;
  const isWeak = hasOtherCure === true || !PREPARES.test(preparation.text) || undefined;
  return { subject: subjectOf(culprit, failure), text, prefer, isLasting, isWeak };
};

const wrongPath: Adviser = ({ culprit, replacement, earlierMove }, { cause }) => {
  if (cause !== 'missing-path' || !replacement) return undefined;
  const guess = operandsOf(culprit).find((operand) => !replacement.args.includes(operand));
  const path = guess && operandsOf(replacement).find((operand) => baseName(operand) === baseName(guess));
  if (!guess || !path) return undefined;
  if (!/^[/~]/.test(path)) return misplaced(guess, path);
  if (!earlierMove || !path.endsWith(`/${guess}`)) return undefined;
  const text =
    'A `cd` into a subfolder stays in force for later commands, whose relative paths then fail. Use a subshell: `(cd folder && …)`.';
  return { subject: 'working folder', text, isLasting: true };
};

/** Keyed by the option, since each implementation of a program words its refusal differently. */
const missingOption: Adviser = ({ culprit, replacement }, failure) => {
  if (!/^(?:platform|unknown-subcommand|bad-flag)$/.test(failure.cause)) return undefined;
  const named = failure.line
    .replace(/-- '?/, '-')
    .split(/[\s'"`:=]+/)
    .filter(Boolean);
  const option = culprit.args.find(
    (arg) => arg.startsWith('-') && (named.includes(arg) || named.includes(arg.slice(2))),
  );
  if (!option) return undefined;
  const avoid = `${culprit.args[0] === option ? culprit.program : commandName(culprit)} ${option}`;
  const shown = `${headOf(culprit)} ${option}`;
  const way =
    replacement && doesSameJob(culprit, replacement) ? wayRound(option, culprit, replacement) : undefined;
  // Behind another option, there is no telling which subcommand refused it.
  const isPlaced = culprit.args
    .slice(0, culprit.args.indexOf(option))
    .filter(isVerb)
    .every((arg) => shown.includes(arg));
  const isUnknown = !/requires|needs|invalid value|json field|cannot be used|exclusive/i.test(failure.line);
  return {
    subject: avoid,
    text: `${code(shown)} does not work here (${errorOf(failure)}).${way ? ` Use ${code(way)}.` : ''}`,
    avoid: shown,
    prefer: way,
    isLasting: true,
    isWeak: !way || !isPlaced || !isUnknown || undefined,
  };
};

/** Another program that has the option, or the one option that took its place. Dropping it may have lost what it was for. */
function wayRound(option: string, failed: ShellStep, next: ShellStep): string | undefined {
  if (!next.words.includes(failed.program) && next.args.includes(option)) return `${headOf(next)} ${option}`;
  const [added, more] = next.args.filter((arg) => arg.startsWith('-') && !failed.args.includes(arg));
  const isSwap = added && !more && !next.args.includes(option) && headOf(next) === headOf(failed);
  return isSwap ? `${headOf(next)} ${added}` : undefined;
}

const otherCommand: Adviser = ({ culprit, replacement, hasOtherCure }, failure) => {
  if (!replacement || /^(?:missing-path|refused|bad-flag|no-tests)$/.test(failure.cause)) return undefined;
  if (!isVariation(culprit, replacement) && !/^(?:missing-program|platform)$/.test(failure.cause)) {
    return undefined;
  }
  const [avoid, prefer] = [contrastOf(culprit, replacement), contrastOf(replacement, culprit)];
  if (avoid === prefer) return undefined;
  const isLasting = LASTING.test(failure.cause);
  if (isAbsent(culprit, failure) && culprit.text.endsWith(replacement.text)) return undefined;
  const text = isLasting
    ? `Use ${code(prefer)}, not ${code(avoid)}, which fails here with ${errorOf(failure)}.`
    : `${code(avoid)} has failed with ${errorOf(failure)}, where ${code(prefer)} worked.`;
  const isSound =
    !hasOtherCure &&
    bearsOn(failure.line, culprit, replacement) &&
    doesSameJob(culprit, replacement) &&
    Math.max(avoid.length, prefer.length) <= LONGEST_COMMAND;
  const isWeak = !isSound || !EXPLAINS_CHANGE.test(failure.cause) || undefined;
  return { subject: subjectOf(culprit, failure), text, avoid, prefer, isLasting, isWeak };
};

/** The shell names this very program, and not one that it calls in turn. */
function isAbsent({ program }: ShellStep, { cause, line }: Failure): boolean {
  const [, ...names] =
    /command not found: (\S+)|(\S+): (?:command )?not found(?!:)|'(\S+)' is not recognized/.exec(line) ?? [];
  return cause === 'missing-program' && names.includes(program);
}

/** Any other name may be a slip of the agent's, until it comes up again. */
const OFTEN_ABSENT =
  /^(?:g?timeout|python3?|pip3?|uv|poetry|node|npm|npx|pnpm|yarn|bun|deno|go|cargo|java|docker(?:-compose)?|gh|jq|yq|rg|fd|tree|wget|make|psql|sqlite3|ffmpeg|magick|shellcheck|tac|watch|lsof)$/;

const hasWorked = (program: string, { calls }: CommandContext): boolean =>
  calls.some(
    ({ call }) =>
      isShell(call) &&
      call.status === 'ok' &&
      call.target.includes(program) &&
      !call.output.includes('not found') &&
      mainSteps(call.target).some((step) => step.program === program),
  );

const missingProgram: Adviser = ({ culprit }, failure, scene) => {
  if (!/^(?:missing-program|platform|sandbox|blocked|authentication)$/.test(failure.cause)) return undefined;
  const subject = subjectOf(culprit, failure);
  if (isAbsent(culprit, failure)) {
    const avoid = culprit.program;
    return {
      subject,
      text: `${code(avoid)} is not installed here. Don't rely on it.`,
      avoid,
      isLasting: OFTEN_ABSENT.test(avoid),
      isWeak: hasWorked(avoid, scene) || undefined,
    };
  }
  if (failure.cause === 'blocked' && culprit.program === 'sleep') {
    const text =
      'A long `sleep` before a command is blocked here. Run the slow command in the background, and wait for it to end.';
    return { subject, text, avoid: 'sleep', isLasting: false };
  }
  // An error without a way out is nothing to act on.
  const avoid = ruleForm(culprit);
  return {
    subject,
    text: `${code(avoid)} fails here with ${errorOf(failure)}.`,
    avoid,
    isLasting: false,
    isWeak: true,
  };
};

const ADVISERS = [
  commitMessage,
  gitState,
  scriptModule,
  preparedFirst,
  wrongPath,
  missingOption,
  otherCommand,
  missingProgram,
];

/** `git push`, `pytest` */
function commandName(step: ShellStep): string {
  const verb = operandsOf(step)
    .slice(0, 2)
    .find((operand) => /^[a-z][a-z-]*$/.test(operand));
  return verb ? `${step.program} ${verb}` : step.program;
}

const subjectOf = (step: ShellStep, { cause, line }: Failure): string =>
  `${cause} ${cause === 'missing-program' && line.includes(`: ${step.program}`) ? step.program : commandName(step)}`;
