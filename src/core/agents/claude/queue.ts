import type { Draft } from '../drafts';

/** What stands for a message in the queue. Machines queue their notices too, and those have no turn. */
interface Entry {
  readonly text: string;
  readonly turn: Draft | undefined;
  state: 'waiting' | 'dequeued' | 'absorbed';
}

/** A real queue holds a few messages. The bound keeps a log of nothing but enqueues linear. */
const MOST_ENTRIES = 200;

/**
 * Follows the messages typed while the agent worked, so that each counts once. Such a message is logged when
 * typed, and may come back as a user record, as an attachment, or not at all.
 */
export class Queue {
  private entries: Entry[] = [];
  private hasDequeued = false;

  enqueue(text: string, turn: Draft | undefined): void {
    this.entries.push({ text, turn, state: 'waiting' });
    if (this.entries.length > MOST_ENTRIES) this.entries.shift();
  }

  dequeue(): void {
    this.hasDequeued = true;
    const entry = this.entries.find(isWaiting);
    if (entry) entry.state = 'dequeued';
  }

  /** The running turn took a message in. Older builds do not say which. */
  remove(text: string | undefined): void {
    const entry = this.entries.find((one) => isWaiting(one) && (text === undefined || one.text === text));
    if (entry) entry.state = 'absorbed';
  }

  /** The user took the waiting messages back to edit them. `text` is empty where the log does not say which. */
  recall(text: string): Draft[] {
    return this.take((entry) => isWaiting(entry) && (text === '' || isPartOf(text, entry)));
  }

  /** The queued messages that a delivered text is made of. Several can be delivered as one. */
  deliver(text: string, as: 'record' | 'attachment'): Draft[] {
    // A "yes" that the agent took in an hour ago is not the "yes" that was typed just now.
    const acceptsAbsorbed = as === 'attachment' || this.hasDequeued;
    const open = this.entries.filter(
      (entry) => entry.turn && (acceptsAbsorbed || entry.state !== 'absorbed'),
    );
    const equal = open.filter((entry) => entry.text === text);
    const same = equal.find((entry) => entry.state !== 'absorbed') ?? equal.at(-1);
    if (same) return this.take((entry) => entry === same);
    const isLeaving = (entry: Entry) => entry.state === (as === 'record' ? 'dequeued' : 'absorbed');
    const parts = open.filter((entry) => (isLeaving(entry) || this.hasDequeued) && isPartOf(text, entry));
    return this.take((entry) => parts.includes(entry));
  }

  /** The queued messages that turn out to be a machine's, since it is a machine that delivers them. */
  takeAutomatic(text: string): Draft[] {
    const isWrapped = (entry: Entry) => entry.state === 'dequeued' && hasLines(text, entry.text);
    const found = this.entries.findLast((entry) => entry.turn && (entry.text === text || isWrapped(entry)));
    return this.take((entry) => entry === found);
  }

  /** Whatever was dequeued has been delivered by the time that the agent replies. */
  noteReply(): void {
    if (this.hasDequeued) this.take((entry) => entry.state === 'dequeued' && !entry.turn);
    this.hasDequeued = false;
  }

  private take(isTaken: (entry: Entry) => boolean): Draft[] {
    const taken = this.entries.filter(isTaken);
    this.entries = this.entries.filter((entry) => !taken.includes(entry));
    return taken.flatMap(({ turn }) => (turn ? [turn] : []));
  }
}

const isWaiting = (entry: Entry): boolean => entry.state === 'waiting';

/** Delivery may join messages by line, and puts pasted text in the place of its label. */
function isPartOf(delivered: string, { text, state }: Entry): boolean {
  const label = text.indexOf('[Pasted text');
  if (label >= 0 && state !== 'waiting') return delivered.startsWith(text.slice(0, label).trim());
  return hasLines(delivered, text);
}

const hasLines = (text: string, lines: string): boolean => `\n${text}\n`.includes(`\n${lines}\n`);
