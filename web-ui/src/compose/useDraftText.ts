import { useEffect, useState } from 'react';

const SAVE_MS = 300;

/**
 * The text being composed. Once changed it is kept in the URL's fragment, which no server sees, so that a reload, the
 * Back button or a shared link brings it back.
 */
export function useDraftText(original: string) {
  const [text, setText] = useState(() => new URLSearchParams(location.hash.slice(1)).get('text') ?? original);
  useEffect(() => {
    const { pathname, search } = location;
    const timer = setTimeout(() => {
      const fragment = text === original ? '' : `#${new URLSearchParams({ text })}`;
      // Not through the router, which would take each pause in the typing for a visit to a new page.
      if (location.pathname === pathname) history.replaceState(history.state, '', pathname + search + fragment);
    }, SAVE_MS);
    return () => clearTimeout(timer);
  }, [text, original]);
  return [text, setText] as const;
}
