import { dirname, join } from 'node:path';
import { Problem } from '../../core/problem';
import { pluginFolder } from '../../store/settings';
import type { Command } from '../shell/command';

const PLUGIN_FILES = ['main.js', 'manifest.json', 'styles.css'];

export const install: Command = {
  name: 'install',
  summary: 'Copy the plugin into a vault. Its settings stay as they are',
  options: {},
  async run(shell) {
    const { machine, vault } = shell.workspace();
    const folder = pluginFolder(vault);
    // The bundle is dist/questlog.cjs, and the plugin lies beside dist.
    const contents = await Promise.all(
      PLUGIN_FILES.map(async (name) => {
        const content = await machine.files.read(join(dirname(__dirname), name));
        if (!content) throw new Problem(`${name} is missing from this copy of Questlog. Run npm run build.`);
        return { name, content };
      }),
    );
    for (const { name, content } of contents) await machine.files.replace(join(folder, name), content);

    return {
      json: { folder, files: PLUGIN_FILES },
      text: `Installed Questlog in ${folder}\nIn Obsidian, open Settings → Community plugins and switch Questlog on.`,
    };
  },
};
