import { useEffect, useState } from 'preact/hooks';

/** False while the page is in a background tab. */
export function useIsInFront(): boolean {
  const [isInFront, setInFront] = useState(!document.hidden);
  useEffect(() => {
    const update = (): void => setInFront(!document.hidden);
    document.addEventListener('visibilitychange', update);
    return () => document.removeEventListener('visibilitychange', update);
  }, []);
  return isInFront;
}
