import { expect, test } from 'vitest';
import { bottleneckSentence } from './bottleneck';

const point = { utilisation_percent: { host_cpu: 12.34, bus: 98 }, packets_dropped: 1, packets_resent: 1500 };

test.each([
  ['bus', 'The bus between host and adapter is the bottleneck: it is busy 98.0% of the time.'],
  ['recovery', 'Recovery from lost or refused packets is the bottleneck: 1 packet dropped and 1,500 sent again.'],
  ['latency', 'Latency is the limit, not capacity: even the busiest resource (Bus) is in use only 98.0% of the time.'],
  ['later_resource', 'Later resource is the bottleneck.'],
])('%s', (bottleneck, sentence) => {
  expect(bottleneckSentence({ ...point, bottleneck })).toBe(sentence);
});

test('an idle fabric is not called busy when congestion control is the limit', () => {
  expect(bottleneckSentence({ bottleneck: 'fabric', utilisation_percent: { fabric: 0 } })).toMatch(/^Congestion is/);
});

test('a link that idles while a program computes is said to limit only its communication', () => {
  const step = { bottleneck: 'link', utilisation_percent: { link: 36 }, breakdown_us: { compute: 6, alltoall: 4 } };
  expect(bottleneckSentence(step)).toBe("A host's link limits the communication. Computing takes 60.0% of the time.");
});
