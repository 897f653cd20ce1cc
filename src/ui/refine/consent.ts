import type { DeviceSettings } from '../../core/formats/settings';
import { DEFAULT_MODEL_COMMAND } from '../../core/refine/plan';
import { plural } from '../../core/text/wording';
import { billingCaution } from '../../workflows/model';
import { consentOf, withConsent } from '../../workflows/refine-first';
import { vaultLocation } from '../app/app-vault';
import type { Services } from '../app/services';
import { catchUpMode } from '../parts/catch-up-mode';
import { addButtons } from '../parts/controls';
import { notifyProblem, showMessage } from '../parts/messages';

export const WHAT_IS_SENT =
  'Your messages, excerpts of the agent’s replies, commands and errors, and the names of edited files and commits are sent, with secrets masked.';

export const consentFor = ({ app }: Services, device: DeviceSettings, slug: string) =>
  consentOf(device, vaultLocation(app).root, slug);

export async function setConsent({ app, settings }: Services, slug: string, isGiven: boolean): Promise<void> {
  const { machine } = await settings.read();
  await settings.changeDevice((device) =>
    withConsent(device, vaultLocation(app).root, slug, isGiven && machine.now()),
  );
}

/** For a user whose pages are written automatically, and who has not been asked about any project of the vault. */
export async function offerRefiningOnce(
  parent: HTMLElement,
  services: Services,
  slug: string,
): Promise<void> {
  const el = parent.createDiv();
  const device = await services.settings.readDevice().catch(() => undefined);
  if (!device || device.refining[vaultLocation(services.app).root]) return;
  if (catchUpMode(services, device) === 'everything') await offerRefining(el, services, slug);
}

/** Asks whether catch-up may refine the project's sessions, unless this device has answered. */
export async function offerRefining(parent: HTMLElement, services: Services, slug: string): Promise<void> {
  const el = parent.createDiv();
  const configuration = await services.settings.read().catch(() => undefined);
  if (!configuration || consentFor(services, configuration.device, slug) !== undefined) return;

  const { modelCommand, refiningLimit } = configuration.device;
  const command = modelCommand || DEFAULT_MODEL_COMMAND;
  const whom = modelCommand
    ? 'the command below, and from there to whoever runs its model'
    : 'Claude Code, and so to Anthropic';
  const offer = el.createDiv({
    cls: 'questlog-offer',
    text: `Catch-up can have your model read each finished session of ${slug} before its pages are written, up to ${plural(refiningLimit, 'session')} a day. ${WHAT_IS_SENT} They go to ${whom}. ${billingCaution(command, configuration.machine.environment) ?? ''}`,
  });
  offer.createEl('code', { cls: 'questlog-refine-command', text: command });

  const answer = (isGiven: boolean, reply: string) => () =>
    setConsent(services, slug, isGiven).then(() => {
      el.empty();
      showMessage(el, 'info', `${reply} You can change that in the settings.`);
    }, notifyProblem);
  addButtons(offer, [
    { label: 'Refine before writing', run: answer(true, 'Pages now wait for your model.') },
    { label: 'Only when I ask', run: answer(false, 'Nothing is sent unless you ask.') },
  ]);
}
