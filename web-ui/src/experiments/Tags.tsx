import { Badge } from '@mantine/core';
import { Link } from 'react-router';

/** Each tag leads to the experiments that have it. */
export function Tags({ tags }: { tags: readonly string[] }) {
  return tags.map((tag) => (
    <Badge
      key={tag}
      component={Link}
      to={`/experiments?tag=${encodeURIComponent(tag)}`}
      color="gray"
      maw={200}
      style={{ cursor: 'pointer' }}
    >
      {tag}
    </Badge>
  ));
}
