import { version } from '../../../manifest.json';
import { checkSetUp, describeChecks } from '../../workflows/doctor';
import type { Command } from '../shell/command';

export const doctor: Command = {
  name: 'doctor',
  summary: 'Check the set-up, and say how to mend what does not work. The report holds no text of a session',
  options: {},

  async run(shell) {
    const checks = await checkSetUp(shell.readOnlyWorkspace);
    return {
      json: { checks },
      text: `Questlog ${version}, Node ${process.versions.node}, ${process.platform}\n${describeChecks(checks)}`,
      failed: checks.some(({ status }) => status === 'fail'),
    };
  },
};
