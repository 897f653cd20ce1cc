import { describeLinks, NO_DEAD_LINKS, NOT_FOUND, type Repair } from '../../core/pages/link-repair';
import { planLinkRepairs, repairLinks as applyRepairs } from '../../workflows/link-repair';
import { type Command, DRY_RUN } from '../shell/command';

export const repairLinks: Command = {
  name: 'repair-links',
  summary: 'Point dead links at the session notes that were renumbered or renamed',
  options: { 'dry-run': DRY_RUN },
  async run(shell) {
    const workspace = shell.workspace();
    const isDryRun = shell.has('dry-run');
    const repairs: Repair[] = [];
    for (const project of await shell.projects()) {
      repairs.push(...(await (isDryRun ? planLinkRepairs : applyRepairs)(workspace, project)));
    }
    return { json: { repairs }, text: repairs.length > 0 ? describe(repairs, isDryRun) : NO_DEAD_LINKS };
  },
};

function describe(repairs: readonly Repair[], isDryRun: boolean): string {
  const found = repairs.filter(({ to }) => to);
  const lost = repairs.filter(({ to }) => !to);
  return [
    ...repairs.map((repair) => `${repair.from} (${describeLinks([repair])})\n  -> ${repair.to ?? NOT_FOUND}`),
    '',
    `${isDryRun ? 'Would repair' : 'Repaired'} ${describeLinks(found)}.`,
    ...(lost.length > 0 ? [`Still dead: ${describeLinks(lost)}.`] : []),
  ].join('\n');
}
