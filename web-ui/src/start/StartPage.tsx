import { Button, SimpleGrid, Text, Title } from '@mantine/core';
import { Link } from 'react-router';
import { useExamples } from '../api/catalogue';
import { Empty } from '../shell/Empty';
import { Loaded } from '../shell/Loaded';
import { Page } from '../shell/Page';
import { ExampleCard } from './ExampleCard';
import { Recent } from './Recent';
import { type Shelf, shelve } from './shelves';

function Gallery({ title, note, examples }: Shelf) {
  return (
    <>
      <div>
        <Title order={2} mt="md">
          {title}
        </Title>
        <Text size="sm" c="dimmed">
          {note}
        </Text>
      </div>
      <SimpleGrid cols={{ base: 1, sm: 2, lg: 3 }}>
        {examples.map((example) => (
          <ExampleCard key={example.id} example={example} />
        ))}
      </SimpleGrid>
    </>
  );
}

export function StartPage() {
  const examples = useExamples();
  const compose = (
    <Button component={Link} to="/compose" variant="default">
      Compose your own
    </Button>
  );
  return (
    <Page
      title="Start with a question"
      lead="Each example emulates an interconnect. Run one to see its chart and what limits it, then clone it and make it yours."
      actions={compose}
    >
      <Recent />
      <Loaded query={examples}>
        {(items) =>
          items.length === 0 ? (
            <Empty title="This gateway has no examples">An experiment needs only a profile and a workload.</Empty>
          ) : (
            shelve(items).map((shelf) => <Gallery key={shelf.title} {...shelf} />)
          )
        }
      </Loaded>
    </Page>
  );
}
