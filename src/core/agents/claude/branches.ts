import type { Rewind } from '../drafts';
import type { SourceRecord } from './record';

interface Prompt {
  readonly position: number;
  readonly timestamp: unknown;
  readonly text: string;
}

const ROOT = 0;
const UNKNOWN = -1;

/**
 * Follows parent links, to find repeated records and rewinds. Progress and parallel calls also fork the
 * graph, so only two prompts that answer the same message are a rewind. Links are resolved as records
 * arrive and never walked, so a cycle or a missing parent does no harm.
 */
export class Branches {
  readonly rewinds: Rewind[] = [];
  /** By uuid: the position of the record if it is a message, else of the nearest message above it. */
  private readonly anchors = new Map<string, number>();
  /** By anchor: the latest prompt that answered it. */
  private readonly prompts = new Map<number, Prompt>();
  private hasLinks = false;

  has(uuid: string): boolean {
    return this.anchors.has(uuid);
  }

  add(record: SourceRecord, position: number): void {
    if (record.uuid === '') return;
    const anchor = this.anchorAbove(record);
    const isMessage = isPartOfConversation(record);
    this.hasLinks ||= anchor > ROOT;
    this.anchors.set(record.uuid, isMessage ? position : anchor);
    // An abandoned branch that goes on was never abandoned: two terminals are sharing the session.
    const latest = this.rewinds.at(-1);
    if (isMessage && latest && anchor >= latest.from && anchor < latest.to) this.rewinds.pop();
  }

  /** False for a replay: the same prompt, logged again under another uuid. */
  addPrompt(record: SourceRecord, text: string, position: number): boolean {
    const anchor = this.anchorAbove(record);
    if (anchor === UNKNOWN) return true;
    const { timestamp } = record;
    const sibling = this.prompts.get(anchor);
    if (sibling?.text === text && timestamp !== undefined && sibling.timestamp === timestamp) return false;
    // Past the first exchange, or where nothing has a parent, a prompt without one is a broken link.
    const isBroken = anchor === ROOT && (this.prompts.size > 1 || !this.hasLinks);
    if (sibling && !isBroken) this.rewinds.push({ from: sibling.position, to: position });
    this.prompts.set(anchor, { position, timestamp, text });
    return true;
  }

  private anchorAbove({ parent }: SourceRecord): number {
    return parent === null ? ROOT : (this.anchors.get(parent) ?? UNKNOWN);
  }
}

function isPartOfConversation({ body }: SourceRecord): boolean {
  if (body.kind === 'message') return body.author !== 'machine' || body.results.length > 0;
  return body.kind === 'reply' || body.kind === 'compaction';
}
