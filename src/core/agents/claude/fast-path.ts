// Most of a transcript is text that no session keeps: progress, thinking, files that were read, and a second
// copy of each result. This recognises the layouts in which Claude Code writes those records and parses only
// the part that matters. Any other line is left to the plain path, which gives the same session.
import { asObject, asText, type JsonObject, parseJson } from '../../text/json';
import { type Body, LINK, messageOf, replyOf, type SourceRecord, toRecord } from './record';

/** Node's Buffer, which turns bytes into text far faster than TextDecoder does. */
interface NativeBytes {
  toString(encoding: 'latin1' | 'utf8', start: number, end: number): string;
}

const isNative = (bytes: Uint8Array): bytes is Uint8Array & NativeBytes => 'readUInt8' in bytes;

const pattern = (template: TemplateStringsArray, ...parts: string[]): string =>
  String.raw(template, ...parts);

const ID = pattern`[\w.:-]+`;
const TEXT = pattern`"[^"\\]*(?:\\.[^"\\]*)*"`;
const optional = (name: string): string => `(?:,"${name}":"${ID}")?`;

/** Older versions write where the session runs before the message, and newer ones after it. */
const PLACE = pattern`(?:,"userType":"external"${optional('entrypoint')},("cwd":${TEXT},"sessionId":"${ID}","version":"${ID}"(?:,"gitBranch":${TEXT})?)${optional('slug')})?`;
const STAMP = `"uuid":"(${ID})","timestamp":"(${ID})"`;
const END = pattern`${optional('sourceToolAssistantUUID')}${PLACE}${optional('entrypoint')}\}\r?$`;

const HEAD = new RegExp(
  pattern`^\{"parentUuid":(?:null|"(${ID})"),"isSidechain":false${optional('promptId')}${PLACE},`,
);
const sticky = (source: string): RegExp => new RegExp(source, 'y');

const PROGRESS_START = '"type":"progress","data":{';
const PROGRESS_END = sticky(
  pattern`\},"(?:toolUseID":"${ID}","parentToolUseID|parentToolUseID":"${ID}","toolUseID)":"${ID}",` +
    pattern`(?:"timestamp":"${ID}",)?"uuid":"(${ID})"(?:,"timestamp":"(${ID})")?${END}`,
);

const REPLY_START = sticky(
  pattern`"message":\{(?:"model":"(${ID})",)?"id":"(${ID})","type":"message","role":"assistant",(?:"model":"(${ID})",)?"content":(?=\[)`,
);
const REPLY_END = sticky(pattern`\}${optional('requestId')},"type":"assistant",${STAMP}${END}`);
const THINKING = '[{"type":"thinking",';

const RESULT_START = '"type":"user","message":{"role":"user","content":';
const RESULT_STAMP = sticky(pattern`\}\]\},${STAMP},"toolUseResult":`);
const FILE_RESULT = sticky(pattern`\[\{"tool_use_id":"(${ID})","type":"tool_result","content":"`);
const RESULT_END = sticky(pattern`\}${END}`);

/** How the `toolUseResult` of each bulky tool starts and ends when it holds nothing that a session needs. */
const READ_DETAIL = { start: '{"type":"text","file":{', end: sticky(pattern`(?<="totalLines":\d+\})`) };
const IDLE_DETAILS = [
  READ_DETAIL,
  { start: '{"filePath":', end: sticky('(?<="(?:replaceAll|userModified)":(?:true|false))') },
  { start: '{"stdout":', end: sticky('(?<="(?:isImage|noOutputExpected)":false)') },
  { start: '{"mode":', end: sticky(pattern`(?<="(?:numLines|numFiles|appliedLimit)":\d+)`) },
  { start: '{"filenames":', end: sticky('(?<="truncated":(?:true|false))') },
];

const SNAPSHOT_START = '{"type":"file-history-snapshot",';
const SNAPSHOT_END = /\},"isSnapshotUpdate":(?:true|false)\}\r?$/;
const CLOSING_BRACE = 0x7d;
const NO_FIELDS: JsonObject = {};
const BOOKKEEPING = toRecord(NO_FIELDS);

/** A line whose layout is known. */
interface Recognised {
  readonly body: Body;
  /** The match whose first two groups are the uuid and the timestamp. */
  readonly stamp: RegExpExecArray;
  /** The match whose last group is the place, if it stands at the end. */
  readonly end: RegExpExecArray;
}

export class FastPath {
  /** The current line, a character to a byte, so that an index in it is an offset in `bytes`. */
  private line = '';
  private bytes: NativeBytes = { toString: () => '' };
  private start = 0;
  private placeSource = '';
  private place: JsonObject = {};

  /** Undefined when the line needs the plain path. */
  read(bytes: Uint8Array, start: number, end: number): SourceRecord | undefined {
    if (start === end || !isNative(bytes)) return undefined;
    this.bytes = bytes;
    this.start = start;
    const line = (this.line = this.bytes.toString('latin1', start, end));
    // Another key that ends so means a second record on the line, or a link that needs a full parse.
    if (line.includes('Uuid":', '{"parentUuid'.length)) return undefined;
    const head = HEAD.exec(line);
    if (!head) return this.isSnapshot() ? BOOKKEEPING : undefined;
    const from = head[0].length;
    const found = this.progress(from) ?? this.reply(from) ?? this.result(from);
    if (!found) return undefined;

    const { stamp } = found;
    const place = this.placeOf(found.end.at(-1) ?? head[2] ?? '');
    return {
      uuid: this.copy(stamp[1] ?? '', stamp.index),
      parent: head[1] ?? null,
      forkedFrom: '',
      timestamp: stamp[2],
      cwd: asText(place.cwd),
      branch: asText(place.gitBranch),
      isSidechain: false,
      body: found.body,
    };
  }

  private isSnapshot(): boolean {
    const { line } = this;
    return (
      line.startsWith(SNAPSHOT_START) && !line.includes('{"type"', 1) && SNAPSHOT_END.test(line.slice(-40))
    );
  }

  private progress(from: number): Recognised | undefined {
    const isIdle = this.line.startsWith(PROGRESS_START, from) && !this.line.includes('agent_progress"');
    const end = isIdle && this.match(PROGRESS_END, this.lastInnerBrace());
    return end ? { body: LINK, end, stamp: end } : undefined;
  }

  private reply(from: number): Recognised | undefined {
    const start = this.match(REPLY_START, from);
    const end = start && this.match(REPLY_END, this.lastInnerBrace());
    if (!start || !end) return undefined;
    const contentStart = from + start[0].length;
    const contentEnd = this.line.indexOf('}],"stop_reason":', contentStart) + 2;
    if (contentEnd < contentStart) return undefined;
    const isThinking = this.line.startsWith(THINKING, contentStart);
    const isOnlyThinking = isThinking && !this.holds('{"', contentStart + THINKING.length, contentEnd);
    const content = isOnlyThinking ? [] : this.parse(contentStart, contentEnd);
    if (!content) return undefined;
    const body = replyOf(this.copy(start[2] ?? '', from), start[3] ?? start[1] ?? '', content);
    return { body, end, stamp: end };
  }

  private result(from: number): Recognised | undefined {
    if (!this.line.startsWith(RESULT_START, from)) return undefined;
    const contentStart = from + RESULT_START.length;
    const stamp = this.match(RESULT_STAMP, this.line.indexOf('}]},"uuid":', contentStart));
    const end = stamp && this.match(RESULT_END, this.lastInnerBrace());
    if (!stamp || !end) return undefined;
    const detail = IDLE_DETAILS.find(({ start }) =>
      this.line.startsWith(start, stamp.index + stamp[0].length),
    );
    if (!detail || !this.match(detail.end, end.index)) return undefined;

    const contentEnd = stamp.index + 2;
    const isFile = detail === READ_DETAIL;
    const content = isFile ? this.fileResult(contentStart, contentEnd) : this.parse(contentStart, contentEnd);
    const body = messageOf(content, NO_FIELDS);
    // Whose words stand beside a result depends on fields that are not read here.
    return content && body.texts.length === 0 ? { body, end, stamp } : undefined;
  }

  /** The result of reading a file, without the file. */
  private fileResult(from: number, to: number): unknown {
    const start = this.match(FILE_RESULT, from);
    if (!start || this.holds('","', from + start[0].length, to)) return undefined;
    return [{ type: 'tool_result', tool_use_id: start[1] }];
  }

  /** Where the last object inside the record ends. Only plain fields follow it. */
  private lastInnerBrace(): number {
    const { line } = this;
    let index = line.length - (line.endsWith('\r') ? 3 : 2);
    while (index >= 0 && line.charCodeAt(index) !== CLOSING_BRACE) index--;
    return index;
  }

  private match(expression: RegExp, index: number): RegExpExecArray | null {
    expression.lastIndex = index;
    return index < 0 ? null : expression.exec(this.line);
  }

  private holds(text: string, from: number, to: number): boolean {
    return this.line.slice(from, to).includes(text);
  }

  private parse(from: number, to: number): unknown {
    return parseJson(this.bytes.toString('utf8', this.start + from, this.start + to));
  }

  /** A match is a view of its line, and keeping one would keep the whole line in memory. */
  private copy(match: string, searchFrom: number): string {
    const offset = this.start + this.line.indexOf(match, searchFrom);
    return this.bytes.toString('latin1', offset, offset + match.length);
  }

  /** Nearly every line repeats the place of the line before. */
  private placeOf(source: string): JsonObject {
    if (source !== this.placeSource) {
      const offset = this.start + this.line.indexOf(source);
      this.placeSource = source;
      this.place = asObject(parseJson(`{${this.bytes.toString('utf8', offset, offset + source.length)}}`));
    }
    return this.place;
  }
}
