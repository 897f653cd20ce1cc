import type { Menu, PaneType } from 'obsidian';
import type { Project } from '../../core/projects/project';
import type { Day } from '../../core/time/calendar';
import { keepSession, type SessionSummary } from '../../store/store';
import type { Services } from '../app/services';
import { openDecisions } from '../decisions/decisions-modal';
import { openOverview, OVERVIEW_ICON } from '../overview/overview-view';
import { addMenuItem } from '../parts/controls';
import { notifyProblem } from '../parts/messages';
import { editStoredProject } from '../projects/project-modal';
import { openSession } from '../quest/open-session';
import { askToForget } from '../quest/pane-shell';
import { openReconstruct } from '../reconstruct/reconstruct-modal';

export const openSummary = (
  { app }: Services,
  { slug }: Project,
  { id, questPath }: SessionSummary,
  where: PaneType | boolean,
) => openSession(app, { project: slug, session: id, questPath }, where);

export function fillProjectMenu(menu: Menu, services: Services, project: Project): void {
  addMenuItem(menu, OVERVIEW_ICON, {
    label: 'Open overview',
    run: () => openOverview(services.app, project),
  });
  addMenuItem(menu, 'scroll-text', {
    label: 'Reconstruct session notes…',
    run: () => openReconstruct(services, project),
  });
  addMenuItem(menu, 'signpost', { label: 'Extract decisions…', run: () => openDecisions(services, project) });
  menu.addSeparator();
  addMenuItem(menu, 'pencil', { label: 'Edit project…', run: () => editStoredProject(services, project) });
}

export function fillDayMenu(menu: Menu, services: Services, project: Project, day: Day): void {
  addMenuItem(menu, 'scroll-text', {
    label: 'Reconstruct this day…',
    run: () => openReconstruct(services, project, { range: { since: day, until: day } }),
  });
}

export function fillSessionMenu(
  menu: Menu,
  services: Services,
  project: Project,
  session: SessionSummary,
): void {
  const keep = () =>
    services.run((workspace) => keepSession(workspace, project, session.id)).catch(notifyProblem);
  addMenuItem(menu, 'file-plus', {
    label: 'Open in new tab',
    run: () => openSummary(services, project, session, 'tab'),
  });
  addMenuItem(menu, 'separator-vertical', {
    label: 'Open to the right',
    run: () => openSummary(services, project, session, 'split'),
  });
  menu.addSeparator();
  if (!session.isCurrent) addMenuItem(menu, 'circle-check', { label: 'Keep in the vault', run: keep });
  menu.addItem((item) =>
    item
      .setTitle('Forget session…')
      .setIcon('trash-2')
      .setWarning(true)
      .onClick(() => askToForget(services, project, session)),
  );
}
