import { DETOUR_CLASSES, type DetourClass } from '../../core/analysis/detours/tree';
import { sumBy } from '../../core/collections';
import type { SessionDetours } from '../../core/pages/overview/overview';
import { dateOf } from '../../core/pages/review/period';
import { plural, withCommas } from '../../core/text/wording';
import type { Day } from '../../core/time/calendar';
import { glyphIcon } from '../../tree/parts/glyphs';
import { CLASS_NAMES } from '../../tree/parts/wording';
import { addBlank, addSection, shortDay } from '../parts/sections';
import { marksIn } from './marks';
import { addPager, openTurn, type Panel } from './panel';

const SESSIONS_SHOWN = 48;
const MOST_LABELS = 10;
const HINT = 'One column is one session. Choose a bar to open its tree at that detour.';

/** A row of bars for each class, on one scale, above a row for the length of the sessions. */
export function drawDetours(parent: HTMLElement, panel: Panel): void {
  const { sessions } = panel.overview;
  const total = sumBy(DETOUR_CLASSES, (name) => countOf(sessions, name));
  const summary = `${plural(total, 'detour')} in ${plural(sessions.length, 'session')}`;
  const { body, head } = addSection(parent, 'Detours', sessions.length > 0 ? summary : '');
  if (sessions.length === 0) {
    addBlank(
      body,
      'No transcript of this project was found. If it lived in another folder, add that in Questlog’s settings.',
    );
    return;
  }

  const stage = body.createDiv();
  addPager(head, stage, { items: sessions, size: SESSIONS_SHOWN, noun: 'sessions' }, (shown) =>
    drawChart(stage, shown, panel),
  );
}

const countOf = (sessions: readonly SessionDetours[], name: DetourClass): number =>
  sumBy(sessions, ({ detours }) => detours[name].length);

function drawChart(stage: HTMLElement, sessions: readonly SessionDetours[], panel: Panel): void {
  const chart = stage.createDiv('questlog-detour-chart');
  const marks = marksIn(chart, stage.createDiv('questlog-chart-foot').createDiv('questlog-readout'), HINT);
  chart.setCssProps({ '--sessions': String(sessions.length) });
  const most = Math.max(
    3,
    ...sessions.flatMap(({ detours }) => Object.values(detours).map(({ length }) => length)),
  );
  const longest = Math.max(1, ...sessions.map(({ turns }) => turns));

  for (const name of [...DETOUR_CLASSES, 'normal'] as const) {
    const row = chart.createDiv({ cls: 'questlog-chart-row', attr: { 'data-class': name } });
    drawLabel(row, name, sessions);
    sessions.forEach((session, index) => {
      const cell = row.createDiv('questlog-chart-cell');
      cell.toggleClass('is-new-day', session.day !== sessions[index - 1]?.day);
      const turns = name === 'normal' ? undefined : session.detours[name];
      if (turns?.length === 0) return;

      const figure = turns ? `${turns.length} × ${CLASS_NAMES[name]}` : plural(session.turns, 'turn');
      const description = `${figure} · ${shortDay(session.day, panel.today)} ${panel.calendar.clockOf(session.start)} · ${session.goal}`;
      const bar = marks.add(cell, description, (event) =>
        openTurn(panel, { session: session.id, turn: turns?.[0] }, event),
      );
      bar.setCssProps({ '--amount': String(turns ? turns.length / most : session.turns / longest) });
    });
  }
  drawAxis(chart.createDiv({ cls: 'questlog-chart-row mod-axis', attr: { 'aria-hidden': true } }), sessions);
  chart.scrollLeft = chart.scrollWidth;
}

function drawLabel(
  row: HTMLElement,
  name: DetourClass | 'normal',
  sessions: readonly SessionDetours[],
): void {
  const label = row.createDiv('questlog-chart-label');
  const count = name === 'normal' ? sumBy(sessions, ({ turns }) => turns) : countOf(sessions, name);
  glyphIcon(label, name);
  label.createSpan({ text: name === 'normal' ? 'all turns' : CLASS_NAMES[name] });
  label.createSpan({ cls: 'questlog-count', text: withCommas(count) });
}

/** Each label spans the sessions up to the next, and the style sheet hides one that does not fit. */
function drawAxis(row: HTMLElement, sessions: readonly SessionDetours[]): void {
  const room = Math.ceil(sessions.length / MOST_LABELS);
  const labels: { day: Day; span: number }[] = [];
  sessions.forEach(({ day }, index) => {
    const last = labels.at(-1);
    if (last && (last.span < room || day === sessions[index - 1]?.day)) last.span++;
    else labels.push({ day, span: 1 });
  });

  row.createDiv('questlog-chart-label');
  for (const { day, span } of labels) {
    const label = row.createDiv('questlog-axis-label');
    label.setCssProps({ '--span': String(span) });
    label.createSpan({ text: dateOf(day) });
  }
}
