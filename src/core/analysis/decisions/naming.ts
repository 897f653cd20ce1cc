import { keywords } from '../../language/meaning';
import type { SessionCommit } from '../../session/session';
import type { Decision } from './decision';
import type { Finding } from './finding';

export type Name = Pick<Decision, 'title' | 'titleBy' | 'standsAlone'>;

export const standsAlone = (title: string): boolean => keywords(title).length >= 2 && !/[?？…]/.test(title);

/** The first title that stands alone: the lead's, another message's on the subject, or that of the one commit. */
export function nameOf(lead: Finding, subject: readonly Finding[], commits: readonly SessionCommit[]): Name {
  const nameIn = ({ title, choice }: Finding) => named(title, choice ? 'agent' : 'user');
  const committed = commits.length === 1 ? commits.map(({ subject }) => named(subject, 'commit')) : [];
  return [...[lead, ...subject].map(nameIn), ...committed].find((name) => name.standsAlone) ?? nameIn(lead);
}

const named = (title: string, titleBy: Name['titleBy']): Name => ({
  title,
  titleBy,
  standsAlone: standsAlone(title),
});
