import { component } from '../support/components';

/** A component class, with its spec first as `define` has it. */
export const define = (name, spec = {}, methods = {}) => component(name, methods, spec);
