export const SIGHT = 100;
export const DEPTH = 3;
