// Short names for the types that `npm run types` generates from the gateway's OpenAPI document.
import type { components, operations } from '../../target/generated/api';

type Schemas = components['schemas'];

export type Description = Schemas['Description'];
export type Example = Schemas['Example'];
export type Experiment = Schemas['Experiment'];
export type ExperimentFilters = NonNullable<operations['listExperiments']['parameters']['query']>;
export type ExperimentSummary = Schemas['ExperimentSummary'];
export type InputError = Schemas['InputError'];
export type MetricDescription = Schemas['ResultMetric'];
export type Point = Run['points'][number];
export type Problem = Schemas['Problem'];
export type ProfileValue = Schemas['ProfileValue'];
export type Reference = Schemas['Reference'];
export type Results = Schemas['Results'];
export type Run = Schemas['Run'];
export type RunCounts = Schemas['RunCounts'];
export type State = Schemas['State'];
export type Worker = Schemas['Worker'];
