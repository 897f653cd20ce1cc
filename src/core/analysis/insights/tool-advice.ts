import { isInProject, isShell, toolName } from '../../session/calls';
import type { ToolCall } from '../../session/session';
import { baseName } from '../../text/file-name';
import { code } from '../conversation/plain-text';
import type { Setback } from '../detours/setbacks';
import { type Advice, errorOf, misplaced, type Remedy } from './advice';

const TABS =
  /\btabs?\b.{0,40}\b(?:indent|spaces)|\b(?:indent\w{0,5}|uses?|with) (?:\w{1,12} )?tabs\b|탭.{0,12}들여|タブ.{0,12}インデント|制表符/i;

/** An edit that does not match is the project's doing only where the agent found tabs or CRLF to be the cause. */
export function whitespaceAdvice(
  { at, failure }: Setback,
  { between, attempts }: Remedy,
): Advice | undefined {
  if (failure.cause !== 'edit-mismatch') return undefined;
  const said = [...between, ...attempts].map(({ turn }) => turn.text).join('\n');
  const hasTabs = TABS.test(said);
  if (!hasTabs && !/\bCRLF\b/.test(said)) return undefined;
  const trait = hasTabs ? 'are indented with tabs' : 'have CRLF line endings';
  return {
    subject: trait,
    text: `Files such as ${code(baseName(at.call.target))} ${trait}, and edits of several lines fail with ${errorOf(failure)}. Copy the whitespace exactly, or match within one line.`,
    prefer: hasTabs ? 'with tabs' : 'CRLF',
    isLasting: true,
  };
}

export function toolAdvice(setback: Setback, remedy: Remedy): Advice | undefined {
  const { at, failure } = setback;
  if (failure.cause === 'missing-tool') return missingTool(setback, remedy);
  if (at.call.kind === 'read') return readingAdvice(setback, remedy);
  return failure.blame === 'environment' ? serviceAdvice(setback, remedy) : undefined;
}

function missingTool({ at: { call }, failure }: Setback, { all }: Remedy): Advice {
  const [name, kind] = calleeOf(call);
  const stem = name.replace(/^.*(?::|__)/, '');
  const hasOtherName = all.some(
    ({ call: other }) =>
      other.status === 'ok' && other.kind === call.kind && calleeOf(other)[0].includes(stem),
  );
  return {
    subject: `${kind} ${name}`,
    text: `There is no ${code(name)} ${kind} to call here. Do that work directly.`,
    avoid: `${name} ${kind}`,
    // What can be called changes with the version, the mode and the plugins.
    isLasting: false,
    isWeak: hasOtherName || !failure.line.includes(name) || undefined,
  };
}

function calleeOf({ kind, tool, target, input }: ToolCall): [name: string, kind: string] {
  if (kind === 'skill') return [target, 'skill'];
  const subagent = kind === 'subagent' ? /^\w*type: (.+)/m.exec(input)?.[1] : undefined;
  return subagent ? [subagent, 'subagent'] : [tool, 'tool'];
}

function readingAdvice({ at: { call }, failure }: Setback, { fix }: Remedy): Advice | undefined {
  if (failure.cause === 'too-large' && isInProject(call.target)) {
    const text = `${code(call.target)} is too large to read whole. Search it, or read it in ranges.`;
    return { subject: `size ${call.target}`, text, isLasting: false };
  }
  const found = fix?.call.target;
  if (failure.cause !== 'missing-path' || !found || found === call.target || !isInProject(found)) {
    return undefined;
  }
  return misplaced(call.target, found);
}

function serviceAdvice({ at: { call }, failure }: Setback, { fix }: Remedy): Advice | undefined {
  const host = call.kind === 'fetch' ? /\/\/([^/\s]+)/.exec(call.target)?.[1] : undefined;
  if (!host && call.kind !== 'external') return undefined;
  const what = host ? `Fetching from ${code(host)}` : `The ${code(toolName(call))} tool`;
  const isConfined = failure.cause === 'sandbox';
  const trouble = isConfined
    ? 'can only reach files in its allowed folders. Keep the files for it inside the project'
    : `can fail here with ${errorOf(failure)}`;
  const instead = fix && isShell(fix.call) ? ` ${code(fix.call.target)} works instead.` : '';
  return {
    subject: `${host ?? call.tool} ${failure.cause}`,
    text: `${what} ${trouble}.${instead}`,
    isLasting: isConfined,
  };
}
