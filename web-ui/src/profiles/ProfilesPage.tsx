import { Grid, NavLink, Paper, Select } from '@mantine/core';
import { Link, useLocation, useNavigate, useParams } from 'react-router';
import { useProfiles } from '../api/catalogue';
import { sameName } from '../schema/branches';
import { Loaded } from '../shell/Loaded';
import { Page } from '../shell/Page';
import { ProfileDetail } from './ProfileDetail';

export function ProfilesPage() {
  const profiles = useProfiles();
  const navigate = useNavigate();
  const { search } = useLocation();
  const { name = profiles.data?.[0]?.name } = useParams();
  // The search goes along, so that one parameter can be looked up in profile after profile.
  const addressOf = (profile: string) => `/profiles/${encodeURIComponent(profile)}${search}`;
  return (
    <Page
      title="Profiles"
      lead="A profile describes one kind of system. Each value says where it comes from, and an experiment can override any of them."
    >
      <Loaded query={profiles}>
        {(items) => (
          <Grid>
            <Grid.Col span={{ base: 12, sm: 3 }}>
              <Select
                hiddenFrom="sm"
                aria-label="Profile"
                data={items.map((item) => item.name)}
                value={name}
                onChange={(chosen) => chosen && void navigate(addressOf(chosen))}
              />
              <Paper component="nav" aria-label="Profiles" visibleFrom="sm" p={6}>
                {items.map((item) => (
                  <NavLink
                    key={item.name}
                    component={Link}
                    to={addressOf(item.name)}
                    label={item.name}
                    description={item.description}
                    aria-current={sameName(item.name, name) ? 'page' : undefined}
                    noWrap
                    bdrs="sm"
                  />
                ))}
              </Paper>
            </Grid.Col>
            <Grid.Col span={{ base: 12, sm: 9 }}>{name && <ProfileDetail name={name} />}</Grid.Col>
          </Grid>
        )}
      </Loaded>
    </Page>
  );
}
