import { useMutation, useQuery } from '@tanstack/react-query';
import { api, bodyOf, yamlBody } from './client';
import { queryClient } from './queryClient';

const KEY = ['profiles'];
const byName = (name: string) => ({ params: { path: { name } } });
const refresh = () => void queryClient.invalidateQueries({ queryKey: KEY });

export function useProfiles() {
  return useQuery({ queryKey: KEY, queryFn: async () => (await bodyOf(api.GET('/api/v1/profiles'))).items });
}

export function useProfile(name: string) {
  return useQuery({
    queryKey: [...KEY, name],
    queryFn: () => bodyOf(api.GET('/api/v1/profiles/{name}', byName(name))),
  });
}

/** Unless told to replace, it fails with 412 if the name is taken. */
export function useSaveProfile(text: string) {
  return useMutation({
    mutationFn: ({ name, replace }: { name: string; replace: boolean }) =>
      bodyOf(
        api.PUT('/api/v1/profiles/{name}', {
          ...byName(name),
          ...yamlBody(text, replace ? {} : { 'If-None-Match': '*' }),
        }),
      ),
    onSuccess: refresh,
  });
}

export function useDeleteProfile(name: string) {
  return useMutation({
    mutationFn: () => bodyOf(api.DELETE('/api/v1/profiles/{name}', byName(name))),
    // The list first, so that the page does not fall back on the profile that has gone.
    onSuccess: () => queryClient.invalidateQueries({ queryKey: KEY, exact: true }),
  });
}
