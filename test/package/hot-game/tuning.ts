export const SIGHT = 100;
