import type { JSX } from 'preact';
import { setLogin } from '../../lib/settings/settings.ts';
import { RemovableList } from './RemovableList.tsx';
import { Section, type SectionProps } from './Section.tsx';

export const LoginSites = ({ settings, update }: SectionProps): JSX.Element => (
  <Section
    title="Sites that use your login"
    hint={
      settings.loginSites.length > 0
        ? 'Requests to these, and to no other site, carry the login that your browser has for them.'
        : 'None. The popup offers this where robots.txt asks for a password.'
    }
  >
    <RemovableList
      update={update}
      entries={settings.loginSites.map((origin) => ({
        name: origin,
        remove: (latest) => setLogin(latest, origin, false),
        restore: (latest) => setLogin(latest, origin, true),
      }))}
    />
  </Section>
);
