import { api, bodyOf, rawBody } from './client';

/** Stores a file on the server, and gives the id that any `file` key accepts. */
export async function uploadFile(file: File): Promise<string> {
  return (await bodyOf(api.POST('/api/v1/files', rawBody(file)))).id;
}
