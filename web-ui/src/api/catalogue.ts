import { useQuery } from '@tanstack/react-query';
import { api, bodyOf } from './client';

/** These change only with the gateway's release. */
const FIXED = { staleTime: Infinity };

export function useExamples() {
  return useQuery({
    ...FIXED,
    queryKey: ['examples'],
    queryFn: async () => (await bodyOf(api.GET('/api/v1/examples'))).items,
  });
}

export function useMetricDescriptions() {
  return useQuery({
    ...FIXED,
    queryKey: ['metrics'],
    queryFn: async () => (await bodyOf(api.GET('/api/v1/result-metrics'))).items,
  });
}

export function useSchema() {
  return useQuery({ ...FIXED, queryKey: ['schema'], queryFn: () => bodyOf(api.GET('/api/v1/schema')) });
}

export function useProfiles() {
  return useQuery({ queryKey: ['profiles'], queryFn: async () => (await bodyOf(api.GET('/api/v1/profiles'))).items });
}

export function useProfile(name: string) {
  return useQuery({
    queryKey: ['profiles', name],
    queryFn: () => bodyOf(api.GET('/api/v1/profiles/{name}', { params: { path: { name } } })),
  });
}

export function useWorkers() {
  return useQuery({ queryKey: ['workers'], queryFn: () => bodyOf(api.GET('/api/v1/workers')), refetchInterval: 3000 });
}
