import { FoglineError } from 'fogline';
import { expect } from 'vitest';

/** Expects a FoglineError with this code, and a message that matches. */
export function expectRefusal(call, code, message = /./) {
  let error;
  try {
    call();
  } catch (thrown) {
    error = thrown;
  }
  expect(error).toBeInstanceOf(FoglineError);
  expect(error).toMatchObject({ code, message: expect.stringMatching(message) });
}
