// Short names for the types that `npm run types` generates from the gateway's OpenAPI document.
import type { components, operations } from '../../target/generated/api';

type Schemas = components['schemas'];

export type AnalysisSummary = Schemas['AnalysisSummary'];
export type Calibration = Schemas['Calibration'];
export type CalibrationResult = NonNullable<Calibration['result']>;
export type Cause = DiagnosisResult['causes'][number];
export type Description = Schemas['Description'];
export type Diagnosis = Schemas['Diagnosis'];
export type DiagnosisRequest = Schemas['DiagnosisRequest'];
export type DiagnosisResult = NonNullable<Diagnosis['result']>;
export type Example = Schemas['Example'];
export type Experiment = Schemas['Experiment'];
export type ExperimentFilters = NonNullable<operations['listExperiments']['parameters']['query']>;
export type ExperimentSummary = Schemas['ExperimentSummary'];
export type InputError = Schemas['InputError'];
export type Measurement = Schemas['Measurement'];
export type MeasurementHints = NonNullable<operations['createMeasurement']['parameters']['query']>;
export type MeasurementRow = Schemas['MeasurementRow'];
export type MeasurementSummary = Schemas['MeasurementSummary'];
export type MetricDescription = Schemas['ResultMetric'];
export type Point = Run['points'][number];
export type Problem = Schemas['Problem'];
export type Profile = Schemas['Profile'];
export type ProfileSummary = Schemas['ProfileSummary'];
export type ProfileValue = Schemas['ProfileValue'];
export type Reference = Schemas['Reference'];
export type Results = Schemas['Results'];
export type Run = Schemas['Run'];
export type RunCounts = Schemas['RunCounts'];
export type State = Schemas['State'];
export type Worker = Schemas['Worker'];
