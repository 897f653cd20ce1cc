import { anyPattern } from '../text/any-pattern';

/** People say what they want at the start or the end of a long message; the middle is what they pasted. */
const HEAD = 2400;
const TAIL = 600;

const PASTED_LINE = anyPattern([
  /^(?:[>$%❯➜│┃|⎿●⏺✓✔✗✘×╭╰├└┌{}\]]|<[/!a-z]|\/\/|\/\*|@@|\+\+\+|---|===|diff --git|PS [A-Z]:)/,
  /^(?:at \S+ \(|at \S+:\d|File "|Traceback|Caused by|npm (?:ERR|WARN|error|warn)|Uncaught )/,
  /^[\w.]{0,60}(?:Error|Exception|Warning)(?:\[\w{1,9}\])?:/,
  /^(?:error|warning|fatal|panic)(?:\[\w{1,9}\]| TS\d{1,5})?:/,
  /^\W{1,6}(?:warn|error|info) |^\[?(?:ERROR|WARN|INFO|DEBUG|FAIL|PASS|GET|POST)\b/,
  /^\[?(?:\d{4}[-/]\d\d[-/]\d\d[T ]\d|\d\d:\d\d:\d\d)|^\d{1,5} ?[|│→]|^[\w./\\-]{1,200}:\d{1,6}[: ]/,
  /^\[(?:[\w .:-]{2,40}\] \w{1,40}=\S|[a-z]{2,20}[A-Z][\w .:-]{2,60}\] )| 2>(?:\/dev\/null|&1)(?: \||$)/,
  /^"[\w-]{1,60}": |^(?:import|export|const|let|def|func|fn) .{0,200}[=({'"]|(?:[{}]|\);)$/,
]);

/** People set off what they quote with three quotation marks, and do not always close them. */
const QUOTED_BLOCK = /"""[^]*?(?:"""|$)/g;
/** Or they announce it with a colon. */
const ANNOUNCED_QUOTATION = /: ?["“](?<=[a-z]: ?.)(?:[^"”]|["”](?!\.?(?:\n|$))){80,4000}["”]\.?(?=\n|$)/g;
const PROMPT = /^[$❯➜] /;
const LIST_MARK = /^(?:[-*•・]\s+|#{1,6}\s+|\d{1,2}[.)]\s+(?=\S))/;
const ATTACHMENT = /^(?:\[(?:Image|Pasted text)[^\]]{0,200}\]\s*)+/;
const SENTENCE_END =
  /[.!?](?=\s)(?<!\b(?:e\.g|i\.e|etc|vs|z\.B|bzw|ggf|d\.h)\.|\.\.)|[。！？](?![」』）)！？])/g;

/** The sentences that the writer wrote, verbatim and one line each, without pasted logs, code and quotations. */
export function ownSentences(text: string): string[] {
  const unquoted = text.replace(QUOTED_BLOCK, '\n').replace(ANNOUNCED_QUOTATION, ':\n');
  const lines = ownLines(linesOf(unquoted)).map((line) =>
    line.replace(ATTACHMENT, '').replace(LIST_MARK, ''),
  );
  return lines
    .join('\n')
    .replace(SENTENCE_END, '$&\n')
    .split('\n')
    .map((sentence) => sentence.trim())
    .filter((sentence) => sentence !== '');
}

export const isQuestion = (sentence: string): boolean => /[?？]$/.test(sentence);

function ownLines(lines: readonly string[]): string[] {
  let isInFence = false;
  let isInOutput = false;
  return lines.filter((line, index) => {
    if (line.startsWith('```') && line.lastIndexOf('```') < 3) isInFence = !isInFence;
    // A command's output runs to the next empty line, but people add their own last line straight after it.
    isInOutput = line !== '' && index < lines.length - 1 && (isInOutput || PROMPT.test(line));
    return line !== '' && !isInFence && !isInOutput && !line.startsWith('```') && !PASTED_LINE.test(line);
  });
}

function linesOf(text: string): string[] {
  const split = (part: string) => part.split(/\\?[\n\r\u2028\u2029]/).map((line) => line.trim());
  if (text.length <= HEAD + TAIL) return split(text);
  const head = split(text.slice(0, HEAD).replace(/[\ud800-\udbff]$/, ''));
  // The cut falls inside a line, which is dropped, unless it is the last: dictation runs on without a break.
  const [cutLine = '', ...whole] = split(text.trimEnd().slice(-TAIL));
  const tail = whole.length > 0 ? whole : cutLine.replace(SENTENCE_END, '$&\n').split('\n').slice(1);
  const isFenceLeftOpen = head.filter((line) => line.startsWith('```')).length % 2 === 1;
  const isClosedInTail = tail.some((line) => line.startsWith('```'));
  return isFenceLeftOpen === isClosedInTail ? [...head, ...tail] : [...head, '```', ...tail];
}

/** Programs write whole sentences that give advice. People speak of themselves, ask, or skip the capital. */
const PERSONAL = /^[^A-Z]|[?？]$|\b(?:I|[Ww]e|us|[Mm]y|[Oo]ur|[Ll]et'?s)\b|[^ -~]/;
const PROGRAMS_ADVICE =
  /^(?:You (?:can|may|might|should|need|must|probably)|Did you mean|Consider|For more|To (?:fix|disable|silence|suppress|see|address)|(?:hint|help|note|tip):)/i;

/** The advice that ends a pasted error is the program's, though it reads like an order. */
export function withoutProgramsAdvice(text: string): string {
  const lines = text.split('\n');
  const first = lines.findIndex((line) => PASTED_LINE.test(line.trim()));
  if (first < 0) return text;
  const isPrograms = (line: string, index: number) =>
    PROGRAMS_ADVICE.test(line) ||
    (!PERSONAL.test(line) && line.endsWith('.') && isInsideOutput(lines, index));
  return lines.filter((line, index) => index <= first || !isPrograms(line.trim(), index)).join('\n');
}

/** No empty line parts it from the output above. People add the last line themselves, unless they spoke first. */
function isInsideOutput(lines: readonly string[], index: number): boolean {
  const above = lines[index - 1]?.trim() ?? '';
  const isStackFrame = /^at \S/.test(above);
  const isAnnounced = /[:：]\s*$/.test(lines[0] ?? '') && !PASTED_LINE.test(lines[0] ?? '');
  return PASTED_LINE.test(above) && (isStackFrame || isAnnounced || index < lines.length - 1);
}

const SHORTEST_DOCUMENT = 1500;
const DOCUMENT_START = /^(?:#{1,3} \S|<[a-z][\w-]{1,40}[ >])/gm;

/** A long text under several headings or tags was pasted. What the writer says comes before it. */
export function withoutDocument(text: string): string {
  if (text.length < SHORTEST_DOCUMENT) return text;
  const [first, , third] = text.slice(0, HEAD * 2).matchAll(DOCUMENT_START);
  return first && third ? text.slice(0, first.index) : text;
}
