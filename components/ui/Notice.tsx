import type { ComponentChildren, JSX } from 'preact';
import { Icon, type IconName } from './Icon.tsx';

export type Tone = 'good' | 'bad' | 'warn' | 'accent' | 'plain';

const ICONS: Record<Tone, IconName> = {
  good: 'done',
  bad: 'warning',
  warn: 'warning',
  accent: 'info',
  plain: 'info',
};

interface Props {
  tone?: Tone;
  title?: string;
  children?: ComponentChildren;
}

export const Notice = ({
  tone = 'plain',
  title,
  children,
  isLive = tone === 'good',
}: Props & { isLive?: boolean }): JSX.Element => (
  <div class="notice" data-tone={tone} role={tone === 'bad' ? 'alert' : isLive ? 'status' : undefined}>
    <Icon name={ICONS[tone]} />
    <div class="grow">
      {title && <strong>{title}</strong>}
      {children}
    </div>
  </div>
);

export const Pill = ({ tone = 'plain', children }: Omit<Props, 'title'>): JSX.Element => (
  <span class="pill" data-tone={tone}>
    {children}
  </span>
);

export const Empty = ({ icon, title, children }: Omit<Props, 'tone'> & { icon: IconName }): JSX.Element => (
  <div class="empty">
    <Icon name={icon} />
    <h2>{title}</h2>
    {children}
  </div>
);
