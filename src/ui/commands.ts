import type { Plugin } from 'obsidian';
import type { Services } from './app/services';
import { pickFile } from './ask/file-picker';
import { openCatchUp } from './catch-up/catch-up-modal';
import { openDecisions } from './decisions/decisions-modal';
import { HOME_ICON, openHome } from './home/home-view';
import { openOverview } from './overview/overview-view';
import { showSidebar } from './parts/views';
import { pickProject } from './projects/project-chooser';
import { openLatestSession, sessionsOfOpenNote } from './quest/open-session';
import { pickSession } from './quest/session-picker';
import { openReconstruct } from './reconstruct/reconstruct-modal';
import { openRepairLinks } from './repair-links/repair-links-modal';
import { openCheckSetUp } from './settings/check-set-up';

/** The whole palette, and the ribbon's icon. */
export function registerCommands(plugin: Plugin, services: Services): void {
  const { app } = services;
  const add = (id: string, name: string, callback: () => unknown) =>
    plugin.addCommand({ id, name, callback });

  plugin.addRibbonIcon(HOME_ICON, 'Open Questlog', ({ detail }) => {
    // A double click would open two tabs.
    if (detail < 2) void openHome(app);
  });
  add('open-home', 'Open home', () => openHome(app));
  add('reconstruct', 'Reconstruct session notes', () => openReconstruct(services));
  add('decisions', 'Extract decisions', () => openDecisions(services));
  add('catch-up', 'Catch up', () => openCatchUp(services));
  add('repair-links', 'Repair links', () => openRepairLinks(services));
  add('check-set-up', 'Check set-up', () => openCheckSetUp(services));
  add('show-sessions', 'Show sessions', () => showSidebar(app));
  add('open-overview', 'Open project overview', () =>
    pickProject(services, (project) => openOverview(app, project)),
  );
  add('why', 'Show the story of a file', () => pickFile(services));
  add('open-session', 'Open a session', () => pickSession(services));
  add('open-latest-session', 'Open the latest session', () => openLatestSession(services));
  plugin.addCommand({
    id: 'open-sessions-of-note',
    name: 'Open the sessions of this note',
    checkCallback(isChecking) {
      const ids = sessionsOfOpenNote(app);
      if (!isChecking) pickSession(services, ids);
      return ids.length > 0;
    },
  });
}
