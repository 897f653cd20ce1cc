/** The clickable marks of one picture: a single tab stop, arrow keys within, and a line that describes the current one. */
export interface Marks {
  readonly add: (parent: HTMLElement, description: string, open: (event: MouseEvent) => void) => HTMLElement;
}

export function marksIn(picture: HTMLElement, readout: HTMLElement, hint: string): Marks {
  const marks: HTMLElement[] = [];
  let tabStop: HTMLElement | undefined;
  const moveTabStop = (mark: HTMLElement) => {
    if (tabStop) tabStop.tabIndex = -1;
    mark.tabIndex = 0;
    tabStop = mark;
  };

  readout.setText(hint);
  picture.addEventListener('mouseleave', () => readout.setText(hint));
  picture.addEventListener('keydown', (event) => {
    const next = tabStop && neighbour(marks, tabStop, event.key);
    if (!next) return;
    event.preventDefault();
    next.focus();
  });

  return {
    add(parent, description, open) {
      // Not an aria-label: the app would show that as a tooltip over the neighbouring marks.
      const mark = parent.createEl('button', 'questlog-chart-mark');
      mark.createSpan({ cls: 'questlog-spoken', text: description });
      mark.addEventListener('click', open);
      mark.addEventListener('mouseenter', () => readout.setText(description));
      mark.addEventListener('focus', () => {
        moveTabStop(mark);
        readout.setText(description);
      });
      marks.push(mark);
      moveTabStop(mark);
      return mark;
    },
  };
}

function neighbour(
  marks: readonly HTMLElement[],
  current: HTMLElement,
  key: string,
): HTMLElement | undefined {
  const index = marks.indexOf(current);
  if (key === 'ArrowUp' || key === 'ArrowDown')
    return nearestAboveOrBelow(marks, current, key === 'ArrowUp' ? -1 : 1);
  const steps: Record<string, number> = {
    ArrowLeft: index - 1,
    ArrowRight: index + 1,
    Home: 0,
    End: marks.length - 1,
  };
  return marks[steps[key] ?? -1];
}

/** Staying in the column counts for more than staying close. */
function nearestAboveOrBelow(
  marks: readonly HTMLElement[],
  current: HTMLElement,
  direction: number,
): HTMLElement | undefined {
  const from = current.getBoundingClientRect();
  return marks
    .map((mark) => {
      const { x, y } = mark.getBoundingClientRect();
      return { mark, along: (y - from.y) * direction, across: Math.abs(x - from.x) };
    })
    .filter(({ along }) => along > from.height / 2)
    .sort((a, b) => a.along + 10 * a.across - (b.along + 10 * b.across))[0]?.mark;
}
