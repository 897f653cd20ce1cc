import { describeOpenEnd } from '../../core/analysis/work/still-open';
import type { LastSession, LeftOff, OpenItem } from '../../core/pages/review/left-off';
import { oneLine } from '../../core/text/wording';
import type { Calendar } from '../../core/time/calendar';
import { readLeftOff, tickOffNamed } from '../../workflows/resume';
import { type Command, NO_SESSIONS } from '../shell/command';

const SHOWN_ENDS = 5;
const SHOWN_OF_ID = 6;

export const resume: Command = {
  name: 'resume',
  summary: 'Show where you left off in each project, and what is still open',
  options: {
    all: { help: `list every open end, not only the latest ${SHOWN_ENDS}` },
    done: { value: 'ID', help: 'tick an open end off; repeatable', repeatable: true },
    reopen: { value: 'ID', help: 'take a tick back; repeatable', repeatable: true },
  },
  async run(shell) {
    const projects = await shell.projects();
    if (shell.has('done')) await tickOffNamed(shell.workspace(), projects, shell.values('done'), true);
    if (shell.has('reopen')) await tickOffNamed(shell.workspace(), projects, shell.values('reopen'), false);

    const { calendar } = shell.readOnlyWorkspace;
    const found = await readLeftOff(shell.readOnlyWorkspace, projects);
    const most = shell.has('all') ? Infinity : SHOWN_ENDS;
    const ticked = shell.values('done').map((id) => `Ticked off ${id}. To take that back: --reopen ${id}`);
    const hint = found.some(({ open }) => open.length > 0) && 'Tick one off with questlog resume --done ID.';
    return {
      json: { projects: found.map((leftOff) => asJson(leftOff, calendar)) },
      text: [...found.map((leftOff) => describe(leftOff, calendar, most)), ticked.join('\n') || hint]
        .filter(Boolean)
        .join('\n\n'),
      failed: found.length < projects.length,
    };
  },
};

function describe({ project, last, open }: LeftOff, calendar: Calendar, most: number): string {
  if (!last) return `${project}: ${NO_SESSIONS}`;
  const describeEnd = (end: OpenItem) =>
    `[${end.id.slice(0, SHOWN_OF_ID)}] ${calendar.dayOf(end.time)} ${oneLine(describeOpenEnd(end))}`;
  return [
    `${project}: ${last.goal}`,
    `${calendar.dayOf(last.end)} ${calendar.clockOf(last.end)}${last.branch ? ` on ${last.branch}` : ''}`,
    lastWordsOf(last),
    ...open.slice(0, most).map(describeEnd),
    open.length > most && `and ${open.length - most} older; see them with --all`,
    open.length === 0 && 'Nothing is open.',
    last.command && `$ ${last.command}`,
  ]
    .filter(Boolean)
    .join('\n  ');
}

function lastWordsOf({ recap, asked }: LastSession): string | undefined {
  if (recap) return `The agent’s recap: “${oneLine(recap.text)}”`;
  return asked && `You said: “${oneLine(asked.text)}”`;
}

const asJson = ({ project, last, open }: LeftOff, { stampOf }: Calendar) => ({
  project,
  last: last ? { ...last, end: stampOf(last.end) } : null,
  open: open.map((end) => ({ ...end, time: stampOf(end.time) })),
});
