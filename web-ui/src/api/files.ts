import { api, bodyOf } from './client';

/** Stores a file on the server, and gives the id that any `file` key accepts. */
export async function uploadFile(file: File): Promise<string> {
  // The generated types call raw bytes a string.
  const request = { body: '', bodySerializer: () => file, headers: { 'Content-Type': 'application/octet-stream' } };
  return (await bodyOf(api.POST('/api/v1/files', request))).id;
}
