import { useQuery } from '@tanstack/react-query';
import { api, bodyOf } from '../api/client';
import { CALLER_KEY } from '../api/queryClient';

export function useCaller() {
  return useQuery({
    queryKey: [CALLER_KEY],
    queryFn: () => bodyOf(api.GET('/api/v1/me')),
    staleTime: Infinity,
    // Otherwise a 401 would be asked again, and the token form cleared, on returning from wherever the token is kept.
    refetchOnWindowFocus: false,
    retryOnMount: false,
  });
}

/** Everyone sees everything, and only its owner or an admin is offered the buttons that change it. */
export function useMayChange(owner: string | null | undefined): boolean {
  const { data: caller } = useCaller();
  return caller !== undefined && (caller.admin || caller.owner === owner);
}
