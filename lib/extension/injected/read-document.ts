// This function is copied into a page and runs there, so it may use only its own body.
import type { PageDocument, SeenContent } from '../../answers/page/page.ts';

export type SeenDocument = Omit<PageDocument, 'content'> & { content: SeenContent | null };

interface Scope {
  lastSeen?: string;
  lastTags?: { tags: string; url: string };
  hasOutlines?: boolean;
  chrome?: { runtime: { connect(info: object): void } };
}

/**
 * Reads the top document, and from then on notifies the worker whenever its tags or heading change. The
 * signal is an empty connection, so the page's process never sends the worker anything to act on.
 */
export function readDocument(portName: string, marks: string[], contentLength: number): SeenDocument {
  const MOST = 1000;
  const scope = globalThis as Scope;
  // On a large page these lists cost a fraction of what a selector does.
  function all<Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag,
    most = Number.POSITIVE_INFINITY,
    within: Document | Element = document,
  ): HTMLElementTagNameMap[Tag][] {
    const [list, found] = [within.getElementsByTagName(tag), [] as HTMLElementTagNameMap[Tag][]];
    // Asking for the length would walk the whole page.
    for (let next = list[0]; next && found.length < most; next = list[found.length]) found.push(next);
    return found;
  }
  const attribute = (element: Element, name: string): string =>
    (element.getAttribute(name) ?? '').slice(0, 4096);
  const withoutLogin = (url: string): string => url.replace(/^(\w+:\/\/)[^/]*@/, '$1');
  const tidied = (text: string | null | undefined): string => (text ?? '').replace(/\s+/g, ' ').trim();

  function readTags(): Pick<PageDocument, 'metas' | 'links' | 'tagsUrl'> {
    const metas = all('meta')
      .filter((meta) => meta.name && meta.hasAttribute('content'))
      .filter((meta, index) => index < MOST || /index|none|unavailable/i.test(meta.content))
      .map((meta) => ({ name: attribute(meta, 'name'), content: attribute(meta, 'content') }));
    const links = all('link')
      .filter(({ rel, hreflang }) => /canonical|license/i.test(rel) || (hreflang && /alternate/i.test(rel)))
      .filter(({ rel }, index) => index < MOST || /canonical/i.test(rel))
      .map((link) => ({
        rel: attribute(link, 'rel'),
        href: attribute(link, 'href'),
        type: attribute(link, 'type'),
        hreflang: attribute(link, 'hreflang'),
        media: attribute(link, 'media'),
        lang: attribute(link, 'lang'),
        inHead: link.closest('head') !== null,
      }));
    const tags = JSON.stringify([metas.filter(({ name }) => /bot/i.test(name)), links]);
    if (scope.lastTags?.tags !== tags) {
      const firstUrl = !scope.lastTags && performance.getEntriesByType('navigation')[0]?.name;
      scope.lastTags = { tags, url: withoutLogin(firstUrl || location.href) };
    }
    return { metas, links, tagsUrl: scope.lastTags.url };
  }

  const summaryOf = (tags: object): string =>
    JSON.stringify([
      tags,
      document.readyState === 'loading',
      document.getElementsByTagName('h1')[0]?.textContent?.slice(0, 200),
      // A count of unread messages is no news.
      document.title.replace(/\d/g, ''),
      scope.hasOutlines && [...document.links].map(({ href, rel }) => href + rel),
    ]);

  // Recording every change of a busy page is costly. So one change is awaited, and then comes a pause.
  function watch(pause: number): void {
    const observer = new MutationObserver(() => {
      observer.disconnect();
      setTimeout(() => {
        const start = performance.now();
        try {
          if (scope.lastSeen !== summaryOf(readTags())) scope.chrome?.runtime.connect({ name: portName });
        } catch {
          // The extension was updated or removed.
          return;
        }
        watch(Math.min(Math.max(200, 200 * (performance.now() - start)), 2000));
      }, pause);
    });
    observer.observe(document, {
      subtree: true,
      childList: true,
      characterData: true,
      attributeFilter: ['name', 'content', 'href', 'rel'],
    });
  }

  function mainText(root: Element): string {
    const AROUND = /^(?:a|script|style|noscript|template|nav|aside|dialog|select|textarea)$/;
    const INLINE = /^(?:abbr|[biqsu]|cite|code|em|font|mark|small|span|strong|su[bp]|time|wbr)$/;
    let [text, room] = ['', 2000];
    function add(parent: Node, isInMain: boolean, depth: number): void {
      for (
        let node = parent.firstChild;
        node && room > 0 && text.length < contentLength;
        node = node.nextSibling
      ) {
        if (node instanceof Text) text += node.data.slice(0, contentLength).replace(/\s+/g, ' ');
        if (!(node instanceof HTMLElement) || depth > 200 || !(node.firstChild || node.shadowRoot)) continue;
        room--;
        const tag = node.localName;
        const isAround =
          AROUND.test(tag) || node.role === 'dialog' || (!isInMain && /^(?:head|foot)er$/.test(tag));
        if (isAround || !(node.checkVisibility() || getComputedStyle(node).display === 'contents')) continue;
        const end = INLINE.test(tag) ? '' : '\n';
        if (!text.endsWith(end)) text += end;
        if (node.shadowRoot) add(node.shadowRoot, isInMain, depth + 1);
        add(node, isInMain || tag === 'article', depth + 1);
        if (!text.endsWith(end)) text += end;
      }
    }
    add(root, root !== document.body, 0);
    return text
      .replace(/ *\n\s*/g, '\n')
      .trim()
      .slice(0, contentLength);
  }

  function readContent(scripts: HTMLScriptElement[]): SeenContent | null {
    if (document.readyState === 'loading' || !document.contentType.includes('html') || !document.body)
      return null;
    const main = document.getElementsByTagName('main')[0];
    const text = (main && mainText(main)) || mainText(document.body);
    const isShort = text.length < contentLength / 2;
    // Languages without spaces have about a word to each character.
    const wordsIn = (some: string): number =>
      some.match(/[\u3040-\u9fff]|[\u0e00-\u17ff]{1,5}|[^\s\u0e00-\u17ff\u3040-\u9fff]+/g)?.length ?? 0;
    const markup =
      isShort && document.getElementsByTagName('*').length < MOST ? document.documentElement.outerHTML : '';
    const heading = document.getElementsByTagName('h1')[0];
    const MEDIA = 'audio, canvas, embed, frame, iframe, img, input, object, svg, video';
    return {
      title: tidied(document.title).slice(0, 300),
      heading: heading?.checkVisibility() ? tidied(heading.textContent).slice(0, 300) : '',
      text,
      words: wordsIn(text),
      linkedWords: isShort
        ? wordsIn(
            all('a', 100, main ?? document.body)
              .map((link) => link.textContent)
              .join(' '),
          )
        : 0,
      blank:
        !text && !tidied(document.body.textContent) && !document.querySelector(MEDIA) && scripts.length === 0
          ? 'page'
          : null,
      hasScript: scripts.some(({ type }) => /^$|script|module/i.test(type)),
      hasPasswordField:
        isShort && all('input').some((input) => input.type === 'password' && input.checkVisibility()),
      firewallMarks: marks.filter((mark) => markup.includes(mark)),
    };
  }

  function offersSignOut(): boolean {
    const SIGN_OUT = /(?:log|sign)[-_ ]?(?:out|off)(?![\w-])|abmelden|d[eé]connexion|cerrar[-_ ]sesi[oó]n/i;
    const says = ({ textContent }: Element): boolean => textContent.length < 30 && SIGN_OUT.test(textContent);
    return (
      document.body?.classList.contains('logged-in') ||
      all('form').some((form) => SIGN_OUT.test(attribute(form, 'action'))) ||
      all('a', MOST).some((link) => SIGN_OUT.test(attribute(link, 'href')) || says(link)) ||
      all('button', MOST).some(says)
    );
  }

  if (scope.lastSeen === undefined) watch(200);
  const tags = readTags();
  scope.lastSeen = summaryOf(tags);
  const scripts = all('script');
  const ofType = (type: string): HTMLScriptElement[] =>
    scripts.filter((script) => script.type.toLowerCase() === type);
  const kinds: Record<string, 'script' | 'data'> = {
    script: 'script',
    fetch: 'data',
    xmlhttprequest: 'data',
  };
  const resources = new Map<string, PageDocument['resources'][number]['kind'] | undefined>([
    ...(performance.getEntriesByType('resource') as PerformanceResourceTiming[]).map(
      ({ name, initiatorType }) => [name, kinds[initiatorType]] as const,
    ),
    ...scripts.map(({ src }) => [src, 'script'] as const),
    ...all('link').flatMap(({ rel, href }) =>
      /\bstylesheet\b/i.test(rel) ? [[href, 'style'] as const] : [],
    ),
  ]);
  return {
    url: location.href,
    baseUrl: withoutLogin(document.baseURI),
    ...tags,
    refresh:
      all('meta')
        .find(({ httpEquiv }) => httpEquiv.toLowerCase() === 'refresh')
        ?.content.slice(0, 4096) ?? null,
    resources: [...resources]
      .flatMap(([url, kind]) =>
        kind && url.startsWith('http') && url.length <= 8192 ? [{ url: withoutLogin(url), kind }] : [],
      )
      .slice(0, MOST),
    content: readContent(scripts),
    ...(offersSignOut() && { isSignedIn: true }),
    hasInlineRsl: ofType('application/rsl+xml').length > 0,
    jsonLd: ofType('application/ld+json')
      .map(({ text }) => text)
      .filter((text) => text.length < 1e6 && text.includes('isAccessibleForFree')),
  };
}
