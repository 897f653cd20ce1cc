import { asText } from '../../text/json';
import type { Message, SourceRecord, ToolUse } from './record';

/** A program opens by giving the model a role or a job. "You are right" does neither. */
const ROLE =
  /^(?:#{1,3} .{0,80}\s{1,4})?(?:You(?: are|'re) (?:an? |the |now |acting |[A-Z])|Your (?:only )?(?:task|job|role) is|Act as |あなたは|你是一|당신은)/;
/** Or it hands over a dialogue to work on, or asks for an answer that it can parse. */
const FOR_A_PARSER =
  /\n(?:User|Human): [^]{1,5000}?\n(?:Assistant|Claude): |\b(?:respond|reply|output|return) (?:with |in )?(?:only (?:with |in |valid |raw |an? ){0,3}JSON|(?:valid )?JSON only)\b/i;
/** claude-mem has a second session watch the user's, and quotes the user to it. */
const OBSERVER = /^(?:You are (?:a )?Claude-Mem|Hello memory agent|<observed_from_primary_session>)/;
const OBSERVER_FOLDER = /[\\/]\.claude-mem(?:[\\/]|$)/;
const SHORT_REMARK = /^[^<{[#\n-].{0,300}$/;
const SCHEDULING_TOOLS = new Set(['CronCreate', 'ScheduleWakeup']);

/**
 * Tells the prompts that a program sent from those of a person, where the record does not say. That a session ran
 * through the SDK is not enough, since editors and chat apps use it for what people type.
 */
export class Senders {
  private readonly scheduled = new Set<string>();
  private opener: 'person' | 'script' | 'observer' | undefined;

  noteCall({ tool, input }: ToolUse): void {
    if (SCHEDULING_TOOLS.has(tool)) this.scheduled.add(asText(input.prompt).trim());
  }

  /** The agent asked to be sent this very text. */
  isScheduled(text: string): boolean {
    return this.scheduled.has(text);
  }

  /** Takes every prompt, in order. */
  isProgram({ cwd }: SourceRecord, { author, entrypoint }: Message, text: string): boolean {
    const isUnsigned = author === 'human';
    if (isUnsigned && (OBSERVER.test(text) || OBSERVER_FOLDER.test(cwd))) this.opener ??= 'observer';
    const isThroughSdk = isUnsigned && entrypoint.startsWith('sdk');
    const isJob = isThroughSdk && (ROLE.test(text) || FOR_A_PARSER.test(text));
    this.opener ??= isJob ? 'script' : 'person';
    if (!isUnsigned) return false;
    if (this.opener === 'observer' || this.isScheduled(text)) return true;
    // People open with a role too, and then go on as people do.
    return this.opener === 'script' && isThroughSdk && (isJob || !SHORT_REMARK.test(text));
  }
}
