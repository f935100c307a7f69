import { Button, Checkbox, Code, Paper, PasswordInput, Stack, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { hasStatus } from '../api/ApiError';
import { api, bodyOf } from '../api/client';
import { queryClient } from '../api/queryClient';
import { storeToken } from '../api/token';

export function TokenForm() {
  useDocumentTitle('Sign in · Fabricbench');
  const [typed, setTyped] = useState('');
  const [remember, setRemember] = useState(false);
  const signIn = useMutation({
    async mutationFn(token: string) {
      if (!/^[!-~]+$/.test(token)) throw new Error('A token has only ASCII letters, digits and signs, and no spaces.');
      await bodyOf(api.GET('/api/v1/me', { headers: { Authorization: `Bearer ${token}` } })).catch((error: Error) => {
        throw hasStatus(error, 401) ? new Error('The gateway does not accept this token.') : error;
      });
      storeToken(token, remember);
      await queryClient.resetQueries();
    },
  });
  return (
    <Paper
      component="form"
      maw={420}
      mx="auto"
      mt="10vh"
      p="xl"
      onSubmit={(event) => {
        event.preventDefault();
        signIn.mutate(typed.trim());
      }}
    >
      <Stack>
        <Title order={1}>Sign in</Title>
        <Text size="sm" c="dimmed">
          This gateway needs a token. Its administrator can make you one with <Code>fabricbench tokens</Code>.
        </Text>
        <PasswordInput
          label="Token"
          value={typed}
          onChange={(event) => setTyped(event.currentTarget.value)}
          error={signIn.error?.message}
          autoComplete="current-password"
          autoFocus
        />
        <Checkbox
          label="Remember it in this browser"
          checked={remember}
          onChange={(event) => setRemember(event.currentTarget.checked)}
        />
        <Button type="submit" loading={signIn.isPending} disabled={!typed.trim()}>
          Sign in
        </Button>
      </Stack>
    </Paper>
  );
}
