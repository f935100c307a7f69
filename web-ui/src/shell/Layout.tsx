import { ActionIcon, Anchor, Container, Group, useComputedColorScheme, useMantineColorScheme } from '@mantine/core';
import { Moon, Sun } from 'lucide-react';
import { Link, NavLink, Outlet, ScrollRestoration } from 'react-router';
import { Account } from '../access/Account';
import { TokenGate } from '../access/TokenGate';

const WIDTH_PX = 1320;
const PAGES = {
  '/': 'Start',
  '/compose': 'Compose',
  '/experiments': 'Experiments',
  '/compare': 'Compare',
  '/measure': 'Measure',
  '/profiles': 'Profiles',
  '/workers': 'Workers',
};

function ThemeSwitch() {
  const { setColorScheme } = useMantineColorScheme();
  const other = useComputedColorScheme() === 'dark' ? 'light' : 'dark';
  return (
    <ActionIcon
      variant="subtle"
      color="gray"
      size="lg"
      aria-label={`Use the ${other} theme`}
      onClick={() => setColorScheme(other)}
    >
      {other === 'dark' ? <Moon size={18} /> : <Sun size={18} />}
    </ActionIcon>
  );
}

export function Layout() {
  return (
    <>
      <Anchor
        href="#content"
        className="skip-link"
        onClick={(event) => {
          // The fragment of Compose's URL holds the draft, so the link must not replace it.
          event.preventDefault();
          document.getElementById('content')?.focus();
        }}
      >
        Skip to the content
      </Anchor>
      <header className="top-bar">
        <Container size={WIDTH_PX}>
          <Group justify="space-between" gap="0 1.5rem">
            <Anchor component={Link} to="/" fw={650} c="inherit" underline="never" py={8}>
              <Group gap={8} component="span">
                <img src="/favicon.svg" alt="" width={26} height={26} />
                Fabricbench
              </Group>
            </Anchor>
            <nav aria-label="Main">
              {Object.entries(PAGES).map(([path, name]) => (
                <NavLink key={path} to={path}>
                  {name}
                </NavLink>
              ))}
            </nav>
            <Group gap={4}>
              <ThemeSwitch />
              <Account />
            </Group>
          </Group>
        </Container>
      </header>
      <Container component="main" id="content" tabIndex={-1} size={WIDTH_PX} py="lg">
        <TokenGate>
          <Outlet />
        </TokenGate>
      </Container>
      <ScrollRestoration />
    </>
  );
}
