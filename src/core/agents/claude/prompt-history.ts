import { withMasksCounted } from '../../session/masks';
import { timeSpanOf } from '../../session/times';
import type { Session, Turn } from '../../session/session';
import { hash } from '../../text/hash';
import { asObject, asText, type JsonObject } from '../../text/json';
import type { Masker } from '../../text/mask';
import { HOUR, timeOf } from '../../time/calendar';
import { contentOf, type UserText } from '../drafts';
import { parseTypedText } from './user-text';

export interface PromptSession {
  /** The project's folder, unmasked. */
  readonly cwd: string;
  readonly session: Session;
}

/** Early rows name no session. A pause this long in one folder is taken to start another. */
const SESSION_GAP = 3 * HOUR;
const INVENTED_SUFFIX = '-prompts';
const PASTE_LABEL = /\[Pasted text #(\d{1,6})(?: \+\d{1,9} lines)?\]/g;

export const isInventedId = (id: string): boolean => id.endsWith(INVENTED_SUFFIX);

/** Gathers the rows of history.jsonl, which outlive their transcripts, into sessions of prompts alone. */
export class PromptHistory {
  private readonly sessions = new Map<string, { readonly cwd: string; readonly turns: Turn[] }>();
  private readonly unnamed = new Map<string, { readonly id: string; readonly time: number }>();
  private readonly keys = new Set<string>();

  constructor(private readonly masker: Masker) {}

  add(row: JsonObject, line: number): void {
    const cwd = asText(row.project);
    const time = timeOf(row.timestamp);
    const parsed = userTextOf(row);
    if (!parsed || cwd === '' || time === 0) return;
    this.masker.learnHome(cwd);
    const id = asText(row.sessionId) || this.inventId(cwd, time);
    const key = `history:${hash(`${id} ${time} ${asText(row.display)}`)}`;
    if (this.keys.has(key)) return;
    this.keys.add(key);
    const { turns } = this.sessions.get(id) ?? this.begin(id, cwd);
    turns.push({
      id: `T${turns.length + 1}`,
      key,
      lines: [line],
      time,
      ...contentOf(parsed, 'prompt', this.masker),
    });
  }

  finish(): PromptSession[] {
    const spoken = [...this.sessions].filter(([, { turns }]) => turns.some(({ role }) => role === 'user'));
    return spoken.map(([id, { cwd, turns }]) => {
      const facts = { id, cwd: this.masker.mask(cwd), branches: [], models: [], ...timeSpanOf(turns) };
      return {
        cwd,
        session: withMasksCounted({ ...facts, agent: 'claude', origin: 'history', maskedSecrets: 0, turns }),
      };
    });
  }

  private begin(id: string, cwd: string): { turns: Turn[] } {
    const session = { cwd, turns: [] };
    this.sessions.set(id, session);
    return session;
  }

  private inventId(cwd: string, time: number): string {
    const last = this.unnamed.get(cwd);
    const id = last && time - last.time < SESSION_GAP ? last.id : hash(`${cwd} ${time}`) + INVENTED_SUFFIX;
    this.unnamed.set(cwd, { id, time });
    return id;
  }
}

/** A paste that was moved to the paste cache keeps its label. */
function userTextOf(row: JsonObject): UserText | undefined {
  const display = asText(row.display);
  if (display.startsWith('!')) return { kind: 'shell', text: display.slice(1).trim() };
  const text = display.replace(PASTE_LABEL, (label, number: string) => {
    const paste = asText(asObject(asObject(row.pastedContents)[number]).content);
    return paste === '' ? label : `<pasted_content>${paste}</pasted_content>`;
  });
  return parseTypedText([text]);
}
