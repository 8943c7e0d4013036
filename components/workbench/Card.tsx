import type { ComponentChildren, JSX } from 'preact';

interface Props {
  label: string;
  /** The label, unless given. */
  title?: ComponentChildren;
  /** Beside the title. */
  aside?: ComponentChildren;
  children: ComponentChildren;
}

export const Card = ({ label, title = label, aside, children }: Props): JSX.Element => (
  <section class="card" aria-label={label}>
    <div class="card-head row wrap">
      <h2 class="grow">{title}</h2>
      {typeof aside === 'string' ? <span class="muted small">{aside}</span> : aside}
    </div>
    {children}
  </section>
);
