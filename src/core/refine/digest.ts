import { mayChangeCourse } from '../analysis/detours/remarks';
import type { TreeNode } from '../analysis/detours/tree';
import { failureOf } from '../analysis/failures/failure';
import { BRIEF_REMARK } from '../analysis/refinement/evidence';
import { callsIn, editedFiles, isEdit, isShell } from '../session/calls';
import type { AgentTurn, Question, ToolCall, Turn, TurnId } from '../session/session';
import { onlyLooks } from '../session/shell';
import { baseName } from '../text/file-name';
import { cut, listSome, plural } from '../text/wording';
import { HOUR } from '../time/calendar';

/** One line of a prompt, and the turns that it stands for. JSON keeps a turn's text from passing for another turn. */
export interface DigestLine {
  readonly turns: readonly TurnId[];
  readonly text: string;
}

/** In characters. */
const LIMITS = {
  message: 1400,
  plan: 700,
  reply: 400,
  offer: 900,
  remark: 180,
  target: 130,
  error: 160,
  option: 90,
};
/** A message this short means what the reply before it makes it mean. */
const TERSE = 60;
const OFFERS = /[?？]|^\W{0,4}(?:2|B)[.):]/m;
const NAMED_FILES = 4;
const PAUSE = 2 * HOUR;
const COMPLAINT =
  /^.{0,80}(?:not found|no such file|denied|fatal:|unknown (?:option|flag|command)|traceback).*/im;
const UNDOES = /\bgit (?:revert|restore|reset|checkout (?:\S+ )?--)/;

/**
 * What judging needs of a session: the user's words, the replies that they answer, and each trouble with what was
 * tried next. The routine turns that follow a line are folded into it.
 */
export function digestOf(nodes: readonly TreeNode[]): DigestLine[] {
  const runs: { shown: object; head: Turn; folded: Turn[] }[] = [];
  nodes.forEach(({ turn }, index) => {
    const run = runs.at(-1);
    const resumed = turn.time - (nodes[index - 1]?.turn.time ?? Infinity) >= PAUSE || undefined;
    const shown = turn.role === 'agent' ? agentFields(turn, nodes, index) : otherFields(turn);
    const isRoutine = !resumed && Object.values(shown).every((value) => value === undefined);
    if (isRoutine && run?.head.role === 'agent') run.folded.push(turn);
    else runs.push({ shown: { resumed, ...shown }, head: turn, folded: [] });
  });
  return runs.map(({ shown, head, folded }) => ({
    turns: [head, ...folded].map(({ id }) => id),
    text: JSON.stringify({
      id: head.id,
      role: head.role,
      rewound: head.abandoned,
      ...shown,
      did: routineIn('calls' in shown && shown.calls ? folded : [head, ...folded]),
    }),
  }));
}

function otherFields(turn: Exclude<Turn, AgentTurn>) {
  if (turn.role === 'event') {
    return {
      kind: turn.kind,
      text: headAndTail(turn.text, turn.kind === 'plan' ? LIMITS.plan : LIMITS.target),
    };
  }
  return {
    via: turn.via === 'prompt' ? undefined : (turn.command ?? turn.via),
    text: turn.questions ? undefined : headAndTail(turn.text, LIMITS.message),
    questions: turn.questions?.map(questionFields),
  };
}

const questionFields = ({ question, options, answer, notes }: Question) => ({
  question: headAndTail(question, LIMITS.reply),
  options: options.map(({ label }) => label),
  answer: headAndTail(answer, LIMITS.message),
  meaning: headAndTail(options.find(({ label }) => label === answer)?.description ?? '', LIMITS.remark),
  notes,
});

function agentFields(turn: AgentTurn, nodes: readonly TreeNode[], index: number) {
  const guess = nodes[index]?.class === 'normal' ? undefined : nodes[index]?.class;
  const [twoBack, last] = [nodes[index - 2]?.turn, nodes[index - 1]?.turn];
  const followsTrouble =
    hasTrouble(last) || (hasTrouble(twoBack) && last?.role === 'agent' && last.calls.every(onlyLooks));
  const changesCourse = mayChangeCourse(turn);
  const isDetailed = guess !== undefined || followsTrouble;
  const calls = turn.calls.filter((call) => isDetailed || isNotable(call));
  // A finding takes more words than "Now the tests".
  const isTelling = isDetailed || changesCourse || turn.text.length > BRIEF_REMARK;
  const replyLimit = limitAsReply(turn, nodes, index);
  return {
    guess,
    text: replyLimit
      ? headAndTail(turn.text, replyLimit, 1 / 3)
      : (isTelling && cut(turn.text, LIMITS.remark)) || undefined,
    calls: calls.length > 0 ? fewOf(calls).map((call) => callFields(call, guess === 'reversal')) : undefined,
  };
}

/** Undefined unless these are the agent's last words before the user's next, or of all. */
function limitAsReply({ text }: AgentTurn, nodes: readonly TreeNode[], index: number): number | undefined {
  for (let at = index + 1; at < nodes.length; at++) {
    const next = nodes[at]?.turn;
    if (next?.role === 'user') {
      const mayPick = next.text.length < TERSE && OFFERS.test(text);
      return mayPick ? LIMITS.offer : LIMITS.reply;
    }
    if (next?.role === 'agent' && next.text !== '') return undefined;
  }
  return LIMITS.offer;
}

/** `| tail` hides an exit code, so the output is read too. */
function troubleIn(call: ToolCall): string | undefined {
  if (call.status === 'failed' || call.status === 'denied') {
    const line = failureOf(call)?.line ?? '';
    const excerpt = headAndTail(call.output, LIMITS.error) ?? call.status;
    return excerpt.includes(cut(line, LIMITS.option)) ? excerpt : cut(line, LIMITS.error);
  }
  const hidden = isShell(call) && !onlyLooks(call) ? COMPLAINT.exec(call.output)?.[0] : undefined;
  return headAndTail(failureOf(call)?.line ?? hidden ?? '', LIMITS.error);
}

const isTroubled = (call: ToolCall): boolean => troubleIn(call) !== undefined;
const hasTrouble = (turn: Turn | undefined): boolean => turn?.role === 'agent' && turn.calls.some(isTroubled);

const isNotable = (call: ToolCall): boolean =>
  isTroubled(call) ||
  call.kind === 'plan' ||
  (call.status === 'declined' && call.kind !== 'question') ||
  (isShell(call) && UNDOES.test(call.target));

/** Calls made side by side tend to be alike. */
const fewOf = (calls: readonly ToolCall[]): ToolCall[] =>
  calls.filter((call, index) => index < 2 || call.commits || calls.find(isTroubled) === call);

function callFields(call: ToolCall, showsEdit: boolean) {
  const { kind, tool, target, input, status } = call;
  return {
    [tool]: kind === 'plan' ? cut(input, LIMITS.plan) : (headAndTail(target, LIMITS.target) ?? ''),
    edit: showsEdit && isEdit(call) ? headAndTail(input, LIMITS.remark) : undefined,
    [status]: troubleIn(call) ?? (status === 'ok' ? undefined : ''),
    committed: describeCommits([call]),
  };
}

function describeCommits(calls: readonly ToolCall[]): string | undefined {
  const commits = calls.flatMap((call) => call.commits ?? []);
  return commits.map(({ hash = '', subject }) => `${hash} ${subject}`.trim()).join('; ') || undefined;
}

function routineIn(turns: readonly Turn[]): string | undefined {
  const calls = callsIn(turns);
  const files = [...new Set(editedFiles(turns).map(baseName))];
  const commits = describeCommits(calls);
  const parts = [
    calls.length > 0 && plural(calls.length, 'call'),
    files.length > 0 && `edited ${listSome(files, NAMED_FILES)}`,
    commits && `committed ${commits}`,
  ];
  return parts.filter(Boolean).join('; ') || undefined;
}

/** The point of a long text tends to be at its start or its end. Undefined for no text. */
function headAndTail(text: string, limit: number, headShare = 1 / 2): string | undefined {
  if (text.length <= limit) return text || undefined;
  const head = cut(text, limit * headShare);
  return `${head}[…]${text.slice(head.length - limit).replace(/^[\udc00-\udfff]/, '')}`;
}
