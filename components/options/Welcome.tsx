import type { JSX } from 'preact';
import { typedSite } from '../../lib/base/url/typed.ts';
import { Button } from '../ui/Button.tsx';
import { Form } from '../ui/Form.tsx';
import { Notice } from '../ui/Notice.tsx';
import { useTask } from '../ui/use-task.tsx';
import type { SectionProps } from './Section.tsx';

/** What is read and requested, the one button that allows it, and a first page to try. */
export function Welcome({
  settings,
  update,
  openPage,
}: SectionProps & { openPage(url: string): Promise<unknown> }): JSX.Element {
  const [consenting, trying] = [useTask(), useTask()];
  const { hasConsented, checkOnClick } = settings;
  return (
    <section class="card welcome stack loose" aria-label="Welcome">
      <h2>See at a glance whether a page can be indexed</h2>
      <ul class="stack">
        <li>
          <strong>It reads</strong> the address, headers, tags and text of the pages that you open.
        </li>
        <li>
          <strong>It requests</strong> each site’s robots.txt, and the page again when you click the icon,
          without cookies.
        </li>
        <li>
          <strong>It sends nothing</strong> to us or anyone else. All that it keeps stays in this browser.
        </li>
      </ul>
      {hasConsented ? (
        <Notice tone="good">
          {checkOnClick ? 'It works only when you click the icon.' : 'The badge is on.'}
        </Notice>
      ) : (
        <div class="row wrap">
          <Button
            look="primary"
            onClick={() => consenting.run(() => update(() => ({ hasConsented: true, checkOnClick: false })))}
          >
            Switch the badge on
          </Button>
          <span class="muted">Until then, it works only when you click the icon.</span>
        </div>
      )}
      {consenting.notice}
      <Form
        kind="row wrap controls"
        onSubmit={(field) => void trying.run(() => openPage(typedSite(field('page')).href).then(() => null))}
      >
        <label class="field grow">
          Try it on a page, then click the icon
          <input name="page" placeholder="example.com/shop" spellcheck={false} />
        </label>
        <Button look={hasConsented ? 'primary' : undefined}>Open the page</Button>
      </Form>
      {trying.notice}
    </section>
  );
}
