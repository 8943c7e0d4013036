import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';

/** Takes a file that is dropped anywhere on the page, before the editor or the browser can.
 * `handed` is one that was dropped on another view, and passed on. */
export function useDrop(
  onFile: (file: File, all: File[]) => unknown,
  isActive = true,
  handed: File | null = null,
): void {
  const latest = useRef(onFile);
  latest.current = onFile;
  useEffect(() => void (handed && latest.current(handed, [handed])), [handed]);
  useLayoutEffect(() => {
    const controller = new AbortController();
    const take = (event: DragEvent): void => {
      if (!isActive || !event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      event.stopPropagation();
      const file = event.dataTransfer.files[0];
      if (event.type === 'drop' && file) latest.current(file, [...event.dataTransfer.files]);
    };
    for (const type of ['dragover', 'drop'] as const)
      addEventListener(type, take, { capture: true, signal: controller.signal });
    return () => controller.abort();
  }, [isActive]);
}
