import { EntitiesError } from '../../src/core';

export const reported = [];
export const warnings = [];

/** Expects an `EntitiesError` of this code, with all these parts in its message. */
export function expectError(error, code, ...parts) {
  expect(error).toBeInstanceOf(EntitiesError);
  expect({ code: error.code, message: error.message }).toMatchObject({ code });
  for (const part of parts) expect(error.message).toContain(part);
  return error;
}

export function refusal(action, code, ...parts) {
  let error;
  try {
    action();
  } catch (thrown) {
    error = thrown;
  }
  return expectError(error, code, ...parts);
}

export function takeReport(code, ...parts) {
  return expectError(reported.shift(), code, ...parts);
}

export function boom() {
  throw new Error('boom');
}
