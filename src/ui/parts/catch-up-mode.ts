import type { CatchUpMode, DeviceSettings } from '../../core/formats/settings';
import { vaultLocation } from '../app/app-vault';
import type { Services } from '../app/services';
import { addButtons } from './controls';
import { notifyProblem, showMessage } from './messages';

/** Undefined until the user has chosen, on this device and for this vault. */
export const catchUpMode = ({ app }: Services, device: DeviceSettings): CatchUpMode | undefined =>
  device.catchUp[vaultLocation(app).root];

export const setCatchUpMode = ({ app, settings }: Services, mode: CatchUpMode): Promise<void> =>
  settings.changeDevice((device) => ({
    ...device,
    catchUp: { ...device.catchUp, [vaultLocation(app).root]: mode },
  }));

const OFFER =
  'Claude Code deletes a transcript after 30 idle days. Questlog can keep each session in this vault as a quest file: your prompts and excerpts of the rest, with secrets masked.';

/** Asks whether to keep quest files automatically, unless this device has answered. */
export async function offerKeeping(parent: HTMLElement, services: Services): Promise<void> {
  const el = parent.createDiv();
  const device = await services.settings.readDevice().catch(() => undefined);
  if (!device || catchUpMode(services, device)) return;

  const answer = (mode: CatchUpMode, reply: string) => () =>
    setCatchUpMode(services, mode).then(() => {
      el.empty();
      showMessage(el, 'info', `${reply} You can change that in the settings.`);
    }, notifyProblem);
  addButtons(el.createDiv({ cls: 'questlog-offer', text: OFFER }), [
    { label: 'Keep sessions automatically', run: answer('quests', 'Sessions are kept automatically.') },
    { label: 'No thanks', run: answer('off', 'Sessions are kept only when you ask.') },
  ]);
}
