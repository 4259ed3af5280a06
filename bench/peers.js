export * as bitecs from 'bitecs';
export * as koota from 'koota';
export * as miniplex from 'miniplex';
export * as xstate from 'xstate';
