// An error that reaches the default `onError`, or a warning, fails the test unless the test takes it.
import { reported, warnings } from './reports';

beforeEach(() => {
  globalThis.reportError = (error) => reported.push(error);
  console.warn = (message) => warnings.push(message);
});

afterEach(() => {
  expect({ reported: reported.splice(0), warnings: warnings.splice(0) }).toEqual({ reported: [], warnings: [] });
});
